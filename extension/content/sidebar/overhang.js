/** Finds the text, pictures and controls that reach past the narrowed page's right edge. */

import { lineage } from "../text/tree.js";

/** @import { Space } from "./page-narrowing.js" */

const SOLID = "img:not([alt='']), video, canvas, iframe, embed, object, input, select, textarea, button";
const SHOWN = { opacityProperty: true, visibilityProperty: true };

/**
 * It enters only boxes that overflow, so a page that fits costs next to nothing.
 * @param {{pinned: Element[], absolute: Element[]}} positioned These show in no overflow of their parents.
 * @param {Space} space
 * @returns {{nodes: Node[], reach: number}} `reach` counts from the page's left edge, and is 0 if all fits.
 */
export function findOverhang({ pinned, absolute }, space) {
  const windowWidth = space.width + space.right;
  /** @param {Element} element @param {number} scrolled */
  const overflows = (element, scrolled) =>
    element.getBoundingClientRect().right + scrolled > space.width + 1 || element.scrollWidth > element.clientWidth + 1;
  const strays = absolute.filter((element) => overflows(element, scrollX));
  const aroundStrays = new Set(strays.flatMap(lineage));
  /** @type {Node[]} */
  const nodes = [];
  let reach = 0;

  /** Not what is pinned, nor a closed menu that waits just beyond the edge. @param {Element} element */
  function takesPart(element) {
    const { display, position } = getComputedStyle(element);
    if (display === "none" || position === "fixed") return false;
    const left = position === "absolute" ? element.getBoundingClientRect().left + scrollX : 0;
    return ![space.width, windowWidth].some((edge) => Math.abs(left - edge) < 2);
  }

  /**
   * @param {Element} element
   * @param {number} scrolled How far it has moved with the page.
   * @param {boolean} isClipped If so, what ends outside the window could never be seen whole.
   */
  function search(element, scrolled, isClipped) {
    /** @param {Node} node @param {DOMRect} rect */
    const note = (node, { right }) => {
      if (right + scrolled <= space.width + 1 || (isClipped && right > windowWidth + 1)) return;
      if (!element.checkVisibility(SHOWN)) return;
      nodes.push(node);
      reach = Math.max(reach, right + scrolled);
    };
    const box = element.getBoundingClientRect();
    const clips = getComputedStyle(element).overflowX !== "visible";
    // A low box that clips is a carousel or a table that scrolls; a tall one is the page itself.
    const isLow = box.height < innerHeight / 2 && element !== document.body;
    if (element.matches(SOLID) || (clips && isLow)) return note(element, box);
    if (element.clientWidth > 0 && !overflows(element, scrolled) && !aroundStrays.has(element)) return;
    for (const node of [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes]) {
      if (node instanceof Element && takesPart(node)) search(node, scrolled, isClipped || clips);
      if (!(node instanceof Text) || !node.data.trim()) continue;
      const range = new Range();
      range.selectNode(node);
      note(node, range.getBoundingClientRect());
    }
  }

  search(document.body, scrollX, false);
  for (const element of pinned) if (element.getBoundingClientRect().left < space.width - 1) search(element, 0, true);
  return { nodes, reach };
}
