/** The bar above the overview. It leads to the sections that a long list of facts pushes out of sight. */

import { t } from "../shared/i18n.js";
import { button, h, iconButton } from "./dom.js";

const MARGIN_PX = 12;

/**
 * @param {HTMLElement} overview What scrolls.
 * @param {{name: string, section: HTMLElement, count?: number}[]} targets
 * @param {() => void} onKeepCopy
 */
export function jumpBar(overview, targets, onKeepCopy) {
  const jumps = targets.map(({ name, section, count }) => {
    section.tabIndex = -1;
    const jump = () => {
      overview.scrollTop = section.offsetTop - MARGIN_PX;
      section.focus({ preventScroll: true });
    };
    return button({ class: "jump" }, jump, name, Boolean(count) && h("span", { class: "pill" }, String(count)));
  });
  return h(
    "nav",
    { class: "jumps", "aria-label": t("sections") },
    ...jumps,
    iconButton("save", t("keepCopy"), onKeepCopy),
  );
}
