/** Every state but a finished report. Each has its own picture, colour and way out. */

/** @import { ViewAction, ViewState } from "../shared/types.js" */
/** @import { Child, IconName } from "./dom.js" */

import { t, worded } from "../shared/i18n.js";
import { documentsSection, isIncomplete } from "./documents.js";
import { button, h, icon } from "./dom.js";
import { describeProblem } from "./problems.js";

const PICTURES = /** @type {const} */ ({
  offline: "power",
  port_taken: "blocked",
  outdated: "update",
  no_permission: "lock",
  failed: "failed",
});

/**
 * @param {Exclude<ViewState, {status: "ready"}>} state
 * @param {(action: ViewAction) => void} onAction
 */
export function notice(state, onAction) {
  /**
   * @param {IconName} picture
   * @param {string} title
   * @param {...Child} content
   */
  const layout = (picture, title, ...content) => noticeLayout(state.status, picture, t(title), ...content);
  /**
   * @param {"retry" | "force" | "grant_permission"} type
   * @param {string} label
   */
  const action = (type, label, look = "button") => button({ class: look }, () => onAction({ type }), t(label));

  switch (state.status) {
    case "loading":
      return layout("spinner", "loading");
    case "no_terms": {
      const { documents, reason, taxonomy } = state;
      const isReading = documents.some(({ status }) => status === "reading");
      if (isReading) return layout("spinner", "loading", documentsSection(state, onAction));
      if (isIncomplete(state)) return layout("search", "notRead", documentsSection(state, onAction));
      if (reason !== "not_terms") return layout("search", "notRead", h("p", {}, worded(taxonomy.reasons[reason])));
      return layout("search", "noTerms", h("p", {}, t("noTermsAbout")), action("force", "force"));
    }
    default: {
      const { status } = state;
      const { title, advice, aside } = describeProblem(state);
      return noticeLayout(
        status,
        PICTURES[status],
        title,
        ...advice,
        status === "offline" && h("p", {}, t("offlineRecovers")),
        status === "no_permission" ? action("grant_permission", "grant", "button primary") : action("retry", "retry"),
        aside,
      );
    }
  }
}

/**
 * @param {string} status
 * @param {IconName} picture
 * @param {string} title
 * @param {...Child} content
 */
export function noticeLayout(status, picture, title, ...content) {
  return h(
    "div",
    { class: `notice ${status}` },
    h("div", { class: "badge" }, icon(picture)),
    h("h2", {}, title),
    ...content,
  );
}
