/** The settings page. Each change is saved at once. */

import { t, translateDocument } from "../shared/i18n.js";
import { readableHost } from "../shared/punycode.js";
import { DEFAULTS, isPort, loadSettings, saveSettings, siteOf } from "../shared/settings.js";
import { watchConnection } from "../view/connection.js";
import { countryOptions } from "../view/country-options.js";
import { byId, h, iconButton } from "../view/dom.js";

const CONFIRMATION_MS = 2_000;
const LOWEST_USUAL_PORT = 1024;

translateDocument();
const country = byId("country", HTMLSelectElement);
const automatic = byId("automatic", HTMLInputElement);
const onClick = byId("on-click", HTMLInputElement);
const site = byId("site", HTMLInputElement);
const port = byId("port", HTMLInputElement);
const saved = byId("saved", HTMLElement);
const checkConnection = watchConnection(byId("connection", HTMLElement));
/** @type {ReturnType<typeof setTimeout> | undefined} */
let confirmation;
let portBefore = DEFAULTS.port;

async function showSettings() {
  const settings = await loadSettings();
  country.value = settings.country ?? "";
  (settings.automatic ? automatic : onClick).checked = true;
  if (document.activeElement !== port && port.ariaInvalid !== "true") port.valueAsNumber = portBefore = settings.port;
  const items = settings.neverOn.map((host) =>
    h(
      "li",
      {},
      readableHost(host),
      !siteOf(host) && h("span", { class: "note" }, t("siteIncomplete")),
      iconButton("close", t("remove", readableHost(host)), () => removeSite(host)),
    ),
  );
  byId("sites", HTMLElement).replaceChildren(...items);
}

/** @param {Parameters<typeof saveSettings>[0]} changes */
async function save(changes) {
  await saveSettings(changes);
  saved.textContent = t("saved");
  clearTimeout(confirmation);
  confirmation = setTimeout(() => saved.replaceChildren(), CONFIRMATION_MS);
}

/**
 * @param {HTMLInputElement} input
 * @param {boolean} valid
 */
function showValidity(input, valid) {
  input.setAttribute("aria-invalid", String(!valid));
  byId(`${input.id}-error`, HTMLElement).textContent = valid ? "" : t(`${input.id}Invalid`);
}

/** @param {string} host */
async function removeSite(host) {
  const { neverOn } = await loadSettings();
  site.focus();
  await save({ neverOn: neverOn.filter((other) => other !== host) });
}

byId("add-site", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  const host = siteOf(site.value);
  showValidity(site, host !== null);
  if (!host) return;
  site.value = "";
  const { neverOn } = await loadSettings();
  await save({ neverOn: [...new Set([...neverOn, host])].sort() });
});

// Closing the tab fires no "change", so the port is saved while it is typed. Its first digits are no port yet.
port.addEventListener("input", () => {
  const typed = port.valueAsNumber;
  saveSettings({ port: isPort(typed) && typed >= LOWEST_USUAL_PORT ? typed : portBefore });
});
port.addEventListener("change", async () => {
  showValidity(port, isPort(port.valueAsNumber));
  if (!isPort(port.valueAsNumber)) return;
  portBefore = port.valueAsNumber;
  await save({ port: portBefore });
  await checkConnection();
});

country.append(...countryOptions());
country.addEventListener("change", () => save({ country: country.value || null }));
for (const radio of [automatic, onClick])
  radio.addEventListener("change", () => save({ automatic: automatic.checked }));
chrome.storage.local.onChanged.addListener(showSettings);
site.value = readableHost(siteOf(location.hash.slice(1)) ?? "");
showSettings();
