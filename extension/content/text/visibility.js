/** Whether text is there to be seen, or waits in a closed panel or modal. */

import { lineage } from "./anchors.js";

/** @import { Anchors } from "./anchors.js" */

const SAMPLES = 12;
const PANELS_OF_AN_ACCORDION = 3;

/** @param {Element} element */
export function isHidden(element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility !== "visible" || style.contentVisibility === "hidden") return true;
  // Opacity alone is no sign: pages fade their text in.
  if (style.opacity === "0" && style.pointerEvents === "none") return true;
  const clips = style.overflowY !== "visible" && !/^(inline|contents)$/.test(style.display);
  return clips && element.clientHeight < 4 && !element.matches("html, body");
}

/** The elements in which some of the clauses start, evenly spread. @param {Anchors} anchors */
export function samplesOf({ ranges }) {
  const step = Math.ceil(ranges.length / SAMPLES);
  return ranges.flatMap(([range], index) => (index % step === 0 && range?.startContainer.parentElement) || []);
}

/** True if a clause can be seen, or if the clauses are spread over the panels of an accordion. @param {Anchors} anchors */
export function isOnShow(anchors) {
  const panels = new Set();
  for (const sample of samplesOf(anchors)) {
    const panel = lineage(sample).findLast((element) => element.matches("details:not([open])") || isHidden(element));
    if (!panel) return true;
    panels.add(panel);
  }
  return panels.size >= PANELS_OF_AN_ACCORDION;
}
