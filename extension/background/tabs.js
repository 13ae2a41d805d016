/** Reaching the content scripts, and opening tabs. */

import { isWebAddress } from "../shared/download.js";
import { HOSTS, TOP_FRAME } from "../shared/messages.js";

/** @import { Notice, Quote, Requests } from "../shared/messages.js" */

const LOADING_ATTEMPTS = 100;
const LOADING_PAUSE_MS = 200;
const QUOTED_WORDS = 6;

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

/** The toolbar button. Where no page can be read, a page of ours says why. @param {chrome.tabs.Tab} tab */
export async function readTab({ id }) {
  if (id === undefined) return;
  if (!(await listens(id))) await inject(id);
  if (await listens(id)) await chrome.tabs.sendMessage(id, { type: "read", body: { force: false } });
  else await openPage({ page: (await chrome.permissions.contains(HOSTS)) ? "locked" : "welcome" });
}

/** Webmail shows each mail in a frame. A page that never answers is taken for a mailbox. @param {number} tabId */
export async function isMailbox(tabId) {
  return (await onceLoaded(tabId, { type: "isMailbox", body: {} })) !== false;
}

/** @param {number} tabId @param {Notice} notice To its top frame. */
async function onceLoaded(tabId, notice) {
  for (let attempt = 0; attempt < LOADING_ATTEMPTS && !(await listens(tabId)); attempt++) {
    await new Promise((resolve) => setTimeout(resolve, LOADING_PAUSE_MS));
  }
  return notify(tabId, TOP_FRAME, notice);
}

/** No script of ours runs in a PDF viewer. Firefox's takes `search`, and Chromium's a text fragment. @param {Quote} quote */
function pdfFragment({ text, start, end }) {
  const [line] = [...text]
    .slice(start, end)
    .join("")
    .replace(/^\P{L}+/u, "")
    .split("\n");
  const words = encodeURIComponent(line.split(" ").slice(0, QUOTED_WORDS).join(" ")).replaceAll("-", "%2D");
  return `#search=${words}&phrase=true:~:text=${words}`;
}

/** @param {Requests["openClause"][0]} request @param {chrome.tabs.Tab} opener */
export async function openClause({ url: address, quote, force, isPdf }, opener) {
  if (!isWebAddress(address)) return;
  const url = isPdf ? address.split("#")[0] + pdfFragment(quote) : address;
  const { id } = await chrome.tabs.create({ url, windowId: opener.windowId, index: opener.index + 1 });
  if (id !== undefined && !isPdf) await onceLoaded(id, { type: "find", body: { quote, force } });
}
