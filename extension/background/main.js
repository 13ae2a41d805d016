/** The background answers requests and keeps no state: the browser may stop it at any moment. */

import { NOTICEABLE_MS } from "../shared/engine.js";
import { HOSTS } from "../shared/messages.js";
import { loadSettings, readsUnasked, upgradeSettings } from "../shared/settings.js";
import { deleteCopy } from "./copy-store.js";
import { downloadForeign } from "./foreign.js";
import { keepCopy, keptCopies, keptCopy, revisit, withDigest } from "./my-terms.js";
import { analyze, postJson, warmUp } from "./python.js";
import { connection } from "./server.js";
import { adoptOpenTabs, isMailbox, notify, openClause, openPage, readTab } from "./tabs.js";

/** @import { Requests } from "../shared/messages.js" */
/** @typedef {chrome.runtime.MessageSender & {tab: chrome.tabs.Tab & {id: number}}} Sender Ours all run in tabs. */

/** @type {{[T in keyof Requests]: (body: Requests[T][0], sender: Sender) => Promise<Requests[T][1]>}} */
const handlers = {
  connection,
  taxonomy: (_, { tab }) => withBadge(postJson("/v1/taxonomy", {}), tab.id),
  analyze: (body, { tab }) => withBadge(withDigest(body, analyze(body)), tab.id),
  links: (clues, { tab }) => withBadge(postJson("/v1/links", clues), tab.id),
  merge: (body) => postJson("/v1/merge", body),
  compare: (body) => postJson("/v1/compare", body),
  question: (body) => postJson("/v1/ask", body),
  suggestions: (body) => postJson("/v1/suggestions", body),
  copy: (body, { tab }) => keepCopy(body, tab.incognito),
  revisit: (body, { tab }) => revisit(body, tab.incognito),
  keptCopies,
  keptCopy,
  deleteCopy: ({ id }) => deleteCopy(id).then(() => ({ status: "ok", value: null })),
  download: (body, { origin }) => downloadForeign(body, origin ?? "null"),
  readsUnasked: (_, sender) => mayRead(sender),
  hint: async ({ shown }, sender) => showHint(sender.tab.id, shown && (await isAllowed(sender))),
  openClause: (body, { tab }) => openClause(body, tab),
  openPage,
  relay: ({ frame, type, body }, { tab, frameId }) => notify(tab.id, frame, { type, body, from: frameId }),
};

/** Whether the settings let a frame be read without a click. @param {Sender} sender */
async function isAllowed({ tab, url }) {
  const settings = await loadSettings();
  return [tab.url, url].every((address) => readsUnasked(settings, address ?? ""));
}

/** A frame asks as soon as it sees terms or a cart, which gives the engine a head start. @param {Sender} sender */
async function mayRead(sender) {
  const isWelcome = (await isAllowed(sender)) && !(sender.frameId && (await isMailbox(sender.tab.id)));
  if (isWelcome) warmUp();
  return isWelcome;
}

/** @param {number} tabId @param {boolean} shown */
async function showHint(tabId, shown) {
  const title = chrome.i18n.getMessage(shown ? "mayHoldTerms" : "actionTitle");
  await Promise.all([
    chrome.action.setBadgeText({ tabId, text: shown ? "§" : "" }),
    chrome.action.setTitle({ tabId, title }),
  ]);
}

/**
 * A checkout shows no sidebar unasked, so there the badge is the only sign of a wait or an outage.
 * @template {{status: string}} T
 * @param {Promise<T>} request
 * @param {number} tabId
 */
async function withBadge(request, tabId) {
  const show = (/** @type {string} */ text) => chrome.action.setBadgeText({ tabId, text }).catch(() => {}); // the tab may be gone
  const waiting = setTimeout(show, NOTICEABLE_MS, "…");
  const outcome = await request;
  clearTimeout(waiting);
  show(outcome.status === "ok" ? "" : "!");
  return outcome;
}

/** Without its permission no content script runs that could say so. */
async function showPermission() {
  await chrome.action.setBadgeText({ text: (await chrome.permissions.contains(HOSTS)) ? "" : "!" });
}

chrome.runtime.onMessage.addListener(({ type, body }, sender, respond) => {
  const handler = handlers[/** @type {keyof Requests} */ (type)];
  handler(body, /** @type {Sender} */ (sender)).then(respond, (error) =>
    respond({ status: "failed", error: String(error) }),
  );
  return true;
});

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await upgradeSettings();
  if (reason === "install") await openPage({ page: "welcome" });
  await Promise.all([showPermission(), adoptOpenTabs(), warmUp()]); // the first start is the slow one
});
chrome.runtime.onStartup.addListener(showPermission);
chrome.permissions.onAdded.addListener(() => Promise.all([showPermission(), adoptOpenTabs()]));
chrome.permissions.onRemoved.addListener(showPermission);
chrome.action.onClicked.addListener(readTab);
