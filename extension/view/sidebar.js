/** The sidebar: a panel under a title bar, which collapses to a narrow rail. */

/** @import { ViewAction, ViewState } from "../shared/types.js" */

import { counted, t, uiLanguage } from "../shared/i18n.js";
import { button, h, icon, iconButton } from "./dom.js";
import { createPanel } from "./panel.js";

/**
 * @param {HTMLElement} root
 * @param {(action: ViewAction) => void} onAction
 * @param {import("./panel.js").Server} server
 */
export function mountSidebar(root, onAction, server) {
  document.documentElement.lang = uiLanguage();
  document.title = t("sidebarTitle");

  const logo = () => h("img", { class: "logo", src: new URL("../icons/icon.svg", import.meta.url).href, alt: "" });
  const panel = createPanel(onAction, server);
  const summary = h("p", { class: "summary" });
  const collapser = iconButton("collapse", t("collapse"), () => toggle(true));
  const rail = button(
    { class: "rail", "aria-label": t("expand"), title: t("expand") },
    () => toggle(false),
    logo(),
    icon("expand"),
    h("span", {}, t("extName")),
  );
  const header = h(
    "header",
    {},
    logo(),
    h("h1", {}, t("extName")),
    iconButton("archive", t("myTerms"), () => onAction({ type: "my_terms" })),
    iconButton("settings", t("options"), () => onAction({ type: "options" })),
    collapser,
    iconButton("close", t("close"), () => onAction({ type: "close" })),
    summary,
    rail,
  );
  const element = h("div", { class: "sidebar" }, header, h("main", {}, panel.element));
  root.replaceChildren(element);
  // On the root, since the focus rests there when the shortcut has just opened the sidebar.
  root.onkeydown = (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) onAction({ type: "leave" });
    else panel.onKey(event);
  };

  /** @param {boolean} collapsed */
  function setCollapsed(collapsed) {
    element.classList.toggle("collapsed", collapsed);
  }

  /** @param {boolean} collapsed */
  function toggle(collapsed) {
    setCollapsed(collapsed);
    (collapsed ? rail : collapser).focus();
    onAction({ type: "collapse", collapsed });
  }

  return {
    setCollapsed,

    /** @param {ViewState} state */
    render(state) {
      element.dataset.status = state.status;
      const clauses = state.status === "ready" && counted("clauses", state.report.clauses.length);
      summary.textContent = clauses ? t("staysHere", clauses) : t("nothingLeaves");
      panel.render(state);
    },

    /** @param {number} clause The one that the shopper clicked in the page. */
    select: (clause) => panel.results()?.select(clause),

    /** @param {1 | -1} direction */
    step: (direction) => panel.results()?.step(direction),

    /** @param {string} topic */
    filterByTopic: (topic) => panel.results()?.filterByTopic(topic),

    /** @param {string} label */
    filterByLabel: (label) => panel.results()?.filterByLabel(label),
  };
}
