/**
 * Makes room for the sidebar, so that it covers no text and no button. A margin on the root moves most of a page.
 * What ignores it is restyled by finished animations, which need no change to the page's elements.
 */

import { lineage } from "../text/anchors.js";
import { Sheet } from "./shadow-hosts.js";

/** @typedef {{right: number, bottom: number}} Taken The pixels that the sidebar takes at one edge of the window. */

const PROBE_STEP = 36;
const SMALLEST_ZOOM = 0.6;
const WHILE_OPEN = ':root:has([data-klausel="sidebar"])';

const sheet = new Sheet();
/** @type {Taken} */
let taken = { right: 0, bottom: 0 };
/** @type {Map<Element, Animation[]>} */
const moved = new Map();
/** @type {WeakSet<Element>} Those that were as wide as the window despite the margin. */
const windowWide = new WeakSet();
let rules = "";
let zoom = 1;

/** The part of the window that the sidebar leaves. */
export function freeSpace() {
  return { width: (visualViewport?.width ?? innerWidth) - taken.right, height: innerHeight - taken.bottom };
}

/** @param {Taken} space */
export function takeSpace(space) {
  taken = space;
  zoom = 1;
  for (const element of moved.keys()) putBack(element);
  sheet.write("").applyTo(document);
  rules = space.right ? rulesBeside(space.right) : space.bottom ? rulesAbove(space.bottom) : "";
  sheet.write(`@media screen { ${rules} }`);
}

/** A frameset and the browser's PDF viewer fill the window whatever the margin. @param {number} width */
function rulesBeside(width) {
  const viewer = document.contentType === "application/pdf" ? "height: 100vh; contain: layout;" : "";
  return `${WHILE_OPEN} { margin-right: ${width}px !important; width: auto !important; min-width: 0 !important; }
    ${WHILE_OPEN} > body { ${viewer} }
    ${WHILE_OPEN} > frameset { scale: ${1 - width / innerWidth}; transform-origin: 0 0; }`;
}

/** Lets the end of the page be scrolled out from under the sidebar. @param {number} height */
function rulesAbove(height) {
  const end = document.documentElement.scrollHeight;
  return `${WHILE_OPEN}::after { content: ""; position: absolute; top: ${end}px; width: 1px; height: ${height}px; }`;
}

/** Call it whenever the page may have put something new under the sidebar. @param {Element[]} essentials */
export function keepClear(essentials) {
  if (!rules) return;
  for (const element of moved.keys()) if (!ignoresMargin(element)) putBack(element);
  const suspects = new Set([...probe(), ...essentials].flatMap((element) => lineage(element).reverse()));
  for (const element of suspects) if (!moved.has(element) && ignoresMargin(element)) moveClear(element);
  if (taken.right) shrinkToFit(essentials);
}

/** The elements under the sidebar. */
function probe() {
  const { width, height } = freeSpace();
  const columns = taken.right ? [width + 2, width + taken.right / 2, width + taken.right - PROBE_STEP] : [width / 2];
  const elements = [];
  for (let y = innerHeight - PROBE_STEP / 3; y > (taken.right ? 0 : height); y -= PROBE_STEP) {
    for (const x of columns) elements.push(...document.elementsFromPoint(x, y));
  }
  return new Set(elements);
}

/** @param {Element} element */
function ignoresMargin(element) {
  const { position } = getComputedStyle(element);
  if (position === "fixed" || !taken.right) return position === "fixed";
  const { left, right } = element.getBoundingClientRect();
  if (Math.abs(left) < 1 && Math.abs(right - innerWidth) < 1 && zoom === 1) windowWide.add(element);
  if (position !== "absolute" || windowWide.has(element)) return windowWide.has(element);
  const isBodyStatic = getComputedStyle(document.body).position === "static";
  return isBodyStatic && /** @type {HTMLElement} */ (element).offsetParent === document.body;
}

/** @param {Element} element */
function moveClear(element) {
  const { width, height } = freeSpace();
  /** @type {Animation[]} */
  const animations = [];
  const restyle = (/** @type {Keyframe} */ style) => animations.push(element.animate([style], { fill: "forwards" }));
  let box = element.getBoundingClientRect();
  if (taken.right ? box.width > width : box.height > height) {
    const bounds = taken.right
      ? { maxWidth: `${width / zoom}px`, minWidth: 0 }
      : { maxHeight: `${height}px`, minHeight: 0 };
    restyle({ ...bounds, boxSizing: "border-box" });
    box = element.getBoundingClientRect();
  }
  const shift = taken.right
    ? shiftOf(box.left, box.right, width, taken.right)
    : shiftOf(box.top, box.bottom, height, taken.bottom);
  if (shift > 1) restyle({ translate: taken.right ? `${-shift / zoom}px` : `0 ${-shift}px`, composite: "add" });
  if (animations.length > 0) moved.set(element, animations);
}

/**
 * What keeps to the sidebar's edge moves as if the window had shrunk, so that a banner does not land on the bar below it.
 * @param {number} start Of the element, along the axis on which the sidebar takes room.
 * @param {number} end
 * @param {number} free
 * @param {number} lost
 */
function shiftOf(start, end, free, lost) {
  const overlap = Math.min(end - free, lost);
  const keepsToEdge = overlap > 1 && free + lost - end < start - PROBE_STEP;
  return keepsToEdge ? Math.max(overlap, Math.min(start, lost)) : overlap;
}

/** @param {Element} element */
function putBack(element) {
  for (const animation of moved.get(element) ?? []) animation.cancel();
  moved.delete(element);
}

/** A layout of fixed width cannot give way, so it is scaled down. @param {Element[]} essentials */
function shrinkToFit(essentials) {
  const { width } = freeSpace();
  const needed = Math.max(...essentials.map((element) => element.getBoundingClientRect().right + scrollX));
  if (needed <= width + 1 || needed > innerWidth || zoom < 1) return;
  zoom = Math.max(SMALLEST_ZOOM, (width - PROBE_STEP / 3) / needed);
  sheet.write(`@media screen { ${rules} ${WHILE_OPEN} > body { zoom: ${zoom} !important; } }`);
}
