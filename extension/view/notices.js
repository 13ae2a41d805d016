/** Every state but a finished report. Each has its own picture, colour and way out. */

/** @import { ViewAction, ViewState } from "../shared/types.js" */
/** @import { Child, IconName } from "./dom.js" */

import { t, worded } from "../shared/i18n.js";
import { DEFAULTS } from "../shared/settings.js";
import { documentsSection, isIncomplete } from "./documents.js";
import { button, h, icon } from "./dom.js";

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
    case "offline":
      return layout(
        "power",
        "offline",
        h("p", {}, t("offlineAbout")),
        command(withPort("klausel serve", state.port)),
        h("p", {}, t("offlineRecovers")),
        action("retry", "retry"),
        h("p", { class: "note" }, t("autostart"), " ", h("code", {}, withPort("klausel autostart on", state.port))),
      );
    case "port_taken":
      return layout("failed", "portTaken", h("p", {}, t("portTakenAbout", state.port)), action("retry", "retry"));
    case "outdated":
      return layout(
        "update",
        `outdated_${state.which}`,
        h("p", {}, t(`outdatedAbout_${state.which}`)),
        command(state.which === "server" ? "klausel serve" : "klausel extension"),
        action("retry", "retry"),
      );
    case "no_permission":
      return layout(
        "lock",
        "noPermission",
        h("p", {}, t("noPermissionAbout")),
        action("grant_permission", "grant", "button primary"),
      );
    case "failed":
      return layout(
        "failed",
        "failed",
        h("p", {}, t("failedAbout")),
        h("p", { class: "note" }, state.error),
        action("retry", "retry", "button primary"),
      );
    case "no_terms": {
      const { documents, reason, taxonomy } = state;
      const isReading = documents.some(({ status }) => status === "reading");
      if (isReading) return layout("spinner", "loading", documentsSection(state, onAction));
      if (isIncomplete(state)) return layout("search", "notRead", documentsSection(state, onAction));
      if (reason !== "not_terms") return layout("search", "notRead", h("p", {}, worded(taxonomy.reasons[reason])));
      return layout("search", "noTerms", h("p", {}, t("noTermsAbout")), action("force", "force"));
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

/**
 * @param {string} line
 * @param {number} port
 */
function withPort(line, port) {
  return port === DEFAULTS.port ? line : `${line} --port ${port}`;
}

/** @param {string} line */
function command(line) {
  return h("code", { class: "command" }, line);
}
