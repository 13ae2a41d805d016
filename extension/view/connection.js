/** On the welcome and settings pages: whether the server or the built-in engine reads, or else what to do. */

import { hasEngine } from "../shared/engine.js";
import { t } from "../shared/i18n.js";
import { ask, HOSTS } from "../shared/messages.js";
import { h } from "./dom.js";
import { notice, noticeLayout } from "./notices.js";

const RECHECK_MS = 2_000;

/** @param {...import("./dom.js").Child} content */
const ready = (...content) => noticeLayout("connected", "check", t("connected"), ...content);

/**
 * @param {HTMLElement} root
 * @returns {() => Promise<void>} Checks again at once.
 */
export function watchConnection(root) {
  let shown = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {number} port */
  const demoLink = (port) =>
    h("a", { class: "button primary", href: `http://127.0.0.1:${port}${t("demoPath")}` }, t("demo"));

  /** @param {import("../shared/types.js").ViewAction} action */
  async function onAction({ type }) {
    if (type === "grant_permission") await chrome.permissions.request(HOSTS);
    await check();
  }

  async function check() {
    const permitted = await chrome.permissions.contains(HOSTS);
    const state = permitted ? await ask("connection", {}) : /** @type {const} */ ({ status: "no_permission" });
    clearTimeout(timer);
    if (!document.hidden) timer = setTimeout(check, RECHECK_MS);
    // Drawing the same again would undo a selection of the command.
    if (JSON.stringify(state) === shown) return;
    shown = JSON.stringify(state);
    root.dataset.status = state.status;
    if (state.status === "connected")
      root.replaceChildren(ready(h("p", {}, t("connectedAbout", state.version)), demoLink(state.port)));
    else if (state.status === "no_permission" || !hasEngine()) root.replaceChildren(notice(state, onAction));
    else {
      const unused = state.status === "outdated" && h("p", { class: "note" }, t("builtInBesideOutdated"));
      root.replaceChildren(ready(h("p", {}, t("builtIn")), unused));
    }
  }

  root.replaceChildren(noticeLayout("loading", "spinner", t("checking")));
  document.addEventListener("visibilitychange", check);
  check();
  return check;
}
