/** Shows one state after another. The sidebar and the server's start page both hold one. */

/** @import { Requests } from "../shared/messages.js" */
/** @import { ViewAction, ViewState } from "../shared/types.js" */

/** @template {keyof Requests} T @typedef {{[Name in T]: (body: Requests[Name][0]) => Promise<Requests[Name][1]>}} Asking */
/** @typedef {Asking<"question" | "suggestions" | "copy"> & Partial<Asking<"revisit">>} Server */

import { counted } from "../shared/i18n.js";
import { h } from "./dom.js";
import { emptyChoice } from "./filter.js";
import { stepOf } from "./keys.js";
import { notice } from "./notices.js";
import { createResults } from "./results.js";

/**
 * @param {(action: ViewAction) => void} onAction
 * @param {Server} server
 */
export function createPanel(onAction, server) {
  const content = h("div", { class: "panel-content" });
  const announcement = h("p", { class: "visually-hidden", role: "status" });
  let choice = emptyChoice();
  /** @type {string[]} */
  let addresses = [];
  /** @type {ReturnType<typeof createResults> | null} */
  let results = null;

  /**
   * A page that redraws itself, or whose documents arrive one by one, keeps the shopper's choice, place and focus.
   * @param {import("./terms.js").Terms} terms
   */
  function showResults(terms) {
    const next = terms.sources.map(({ url }) => url);
    const samePage = next.some((url) => url !== "" && addresses.includes(url));
    addresses = next;
    if (!samePage) choice = emptyChoice();
    const scrolled = samePage && results ? results.overview.scrollTop : 0;
    const focused = document.hasFocus() && content.contains(document.activeElement) ? document.activeElement?.id : "";
    results = createResults(terms, choice, onAction, server, scrolled);
    content.replaceChildren(results.element);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    announcement.textContent = counted("clauses", terms.report.clauses.length);
  }

  return {
    element: h("div", { class: "panel" }, content, announcement),
    results: () => results,

    /** @param {KeyboardEvent} event */
    onKey(event) {
      const direction = stepOf(event);
      if (!direction || !results) return;
      event.preventDefault();
      results.step(direction);
    },

    /** @param {ViewState} state */
    render(state) {
      if (state.status === "ready") return showResults(state);
      results = null;
      content.replaceChildren(notice(state, onAction));
      announcement.textContent = content.querySelector("h2")?.textContent ?? "";
    },
  };
}
