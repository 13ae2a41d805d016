/** Reaching the content scripts, and opening tabs. */

import { isWebAddress } from "../shared/download.js";
import { HOSTS, TOP_FRAME } from "../shared/messages.js";

/** @import { Notice, Requests } from "../shared/messages.js" */

const LOADING_ATTEMPTS = 100;
const LOADING_PAUSE_MS = 200;

/** @param {number} tabId @param {number} frameId @param {Notice} notice @returns {Promise<unknown>} Null if none listens. */
export function notify(tabId, frameId, notice) {
  return chrome.tabs.sendMessage(tabId, notice, { frameId }).catch(() => null);
}

/** @param {number} tabId */
async function listens(tabId) {
  return (await notify(tabId, TOP_FRAME, { type: "alive", body: {} })) === true;
}

/** Browsers refuse this on their own pages, and where the permission is withheld. @param {number} tabId */
async function inject(tabId) {
  const files = chrome.runtime.getManifest().content_scripts?.[0].js ?? [];
  await chrome.scripting.executeScript({ target: { tabId, allFrames: true }, files }).catch(() => {});
}

/** Chromium leaves the tabs that were open at an install or update without a working content script. */
export async function adoptOpenTabs() {
  const tabs = await chrome.tabs.query({ url: HOSTS.origins, discarded: false });
  await Promise.all(tabs.map((tab) => tab.id !== undefined && inject(tab.id)));
}

/** The settings offer the asking site for "never on these sites". @param {Requests["openPage"][0]} request */
export async function openPage({ page, site }) {
  await chrome.tabs.create({ url: chrome.runtime.getURL(`${page}/index.html${site ? `#${site}` : ""}`) });
}

/** The toolbar button. Where no page can be read, the first-run page says what Klausel needs. @param {chrome.tabs.Tab} tab */
export async function readTab({ id }) {
  if (id === undefined) return;
  if (!(await listens(id))) await inject(id);
  if (await listens(id)) await chrome.tabs.sendMessage(id, { type: "read", body: { force: false } });
  else await openPage({ page: "welcome" });
}

/** @param {Requests["openClause"][0]} request @param {chrome.tabs.Tab} opener */
export async function openClause({ url, quote, force }, opener) {
  if (!isWebAddress(url)) return;
  const { id } = await chrome.tabs.create({ url, windowId: opener.windowId, index: opener.index + 1 });
  if (id === undefined) return;
  for (let attempt = 0; attempt < LOADING_ATTEMPTS && !(await listens(id)); attempt++) {
    await new Promise((resolve) => setTimeout(resolve, LOADING_PAUSE_MS));
  }
  await notify(id, TOP_FRAME, { type: "find", body: { quote, force } });
}
