/** What the shopper has chosen. It is kept in `storage.local`, so the list of sites is never synced anywhere. */

import { browserCountry, isCountryCode } from "./countries.js";

/**
 * @typedef {object} Settings
 * @property {number} port Where the server listens on 127.0.0.1.
 * @property {boolean} automatic Whether pages are read without a click on the toolbar button.
 * @property {string[]} neverOn Host names, each with its subdomains, that are read only on that click.
 * @property {boolean} collapsed
 * @property {string | null} country Where the shopper lives, as an ISO code; null if they do not say. New in format 2.
 */

const FORMAT = 2;

/** @type {Readonly<Settings>} */
export const DEFAULTS = { port: 8437, automatic: true, neverOn: [], collapsed: false, country: null };

/** @param {unknown} port @returns {port is number} */
export function isPort(port) {
  return typeof port === "number" && Number.isInteger(port) && port >= 1 && port <= 65535;
}

/** Values that this version cannot use give way to the defaults. @returns {Promise<Settings>} */
export async function loadSettings() {
  const { port, automatic, neverOn, collapsed, country } = await chrome.storage.local.get(Object.keys(DEFAULTS));
  return {
    port: isPort(port) ? port : DEFAULTS.port,
    automatic: typeof automatic === "boolean" ? automatic : DEFAULTS.automatic,
    neverOn: Array.isArray(neverOn) ? neverOn.filter((site) => typeof site === "string") : [],
    collapsed: typeof collapsed === "boolean" ? collapsed : DEFAULTS.collapsed,
    country: country === null || isCountryCode(country) ? country : browserCountry(),
  };
}

/** At an install or update. Storing the browser's country keeps it from changing with the clock on a holiday. */
export async function upgradeSettings() {
  const { country } = await chrome.storage.local.get("country");
  if (country === undefined) await saveSettings({ country: browserCountry() });
}

/** Each setting has its own key, so two tabs that save at once lose nothing. @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set({ ...changes, format: FORMAT });
}

/** The entry of `neverOn` for a typed host name or address; null if it is neither, as "amazon" is. @param {string} typed */
export function siteOf(typed) {
  const address = typed.includes("://") ? typed.trim() : `http://${typed.trim()}`;
  const host = (URL.parse(address)?.hostname ?? "").replace(/^(www|\*|%2A)?\.|\.$/gi, "");
  // `URL` takes a bare number for an IP address.
  return /^([\w-]+(\.[\w-]+)+|localhost|\[.+\])$/.test(host) && !host.startsWith("0.") ? host : null;
}

/** @param {Settings} settings @param {string} url */
export function readsUnasked(settings, url) {
  const host = `.${URL.parse(url)?.hostname}`;
  return settings.automatic && !settings.neverOn.some((site) => host.endsWith(`.${site}`));
}
