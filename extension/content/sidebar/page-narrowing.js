/**
 * Makes room for the sidebar, so that it covers nothing. A margin on the root moves most of a page. Containers of a
 * fixed width are then made to give way; a layout that cannot is scaled down; and what is wider than the window anyway
 * can be scrolled clear.
 */

import { lineage, parentOf } from "../text/tree.js";
import { findOverhang } from "./overhang.js";
import { findPositioned, movePinned, releasePinned } from "./pinned.js";
import { Restyling } from "./restyling.js";
import { Sheet } from "./shadow-hosts.js";

/** @typedef {ReturnType<typeof findPositioned>} Positioned */
/** @typedef {{right: number, bottom: number}} Taken The pixels that the sidebar takes at one edge of the window. */
/** @typedef {Taken & {width: number, height: number}} Space With those that it leaves. */

const MARGIN_PX = 8;
const MOST_STEPS = 8;
const WHILE_OPEN = ':root:has([data-klausel="sidebar"])';
const UNTOUCHED = { holdsAbsolutes: false, zoom: 1, scrollRoom: 0 };

const sheet = new Sheet();
const narrowed = new Restyling();
/** @type {Taken} */
let taken = { right: 0, bottom: 0 };
let measures = UNTOUCHED;

/** The part of the window that the sidebar leaves. @returns {Space} */
export function freeSpace() {
  const width = visualViewport ? visualViewport.width * visualViewport.scale : innerWidth;
  return { ...taken, width: width - taken.right, height: innerHeight - taken.bottom };
}

/** @param {Taken} space */
export function takeSpace(space) {
  keepingPlace(() => {
    taken = space;
    narrowed.undo();
    releasePinned();
    sheet.applyTo(document);
    apply(UNTOUCHED);
  });
}

/** Call it whenever the page may have put something new under the sidebar. */
export function keepClear() {
  if (!(taken.right || taken.bottom) || !document.body) return;
  keepingPlace(() => {
    const positioned = findPositioned(freeSpace());
    movePinned(positioned.pinned, freeSpace());
    const { body } = document;
    if (taken.right) fitWidth(positioned);
    else apply({ scrollRoom: body.getBoundingClientRect().top + scrollY + body.scrollHeight });
  });
}

/** @param {Positioned} positioned */
function fitWidth(positioned) {
  const space = freeSpace();
  if (!measures.holdsAbsolutes && positioned.absolute.some(escapes)) apply({ holdsAbsolutes: true });
  const { nodes, reach } = findOverhang(positioned, space);
  if (!reach || Math.abs(reach - measures.scrollRoom) < 1) return;

  const around = new Set(nodes.flatMap((node) => lineage(node).reverse()));
  const yielding = [...around].filter((element) => giveWay(element, space));
  if (!findOverhang(positioned, space).reach) return;

  // A rigid layout is better small than squeezed.
  if (reach <= space.width + space.right + 1) narrowed.undo(yielding);
  if (!scaleToFit(positioned, space)) apply({ scrollRoom: findOverhang(positioned, space).reach });
}

/**
 * No further than would bring the window's whole width into the space.
 * @param {Positioned} positioned
 * @param {Space} space
 * @returns {boolean} Whether that helps. If not, the scale stays as it was.
 */
function scaleToFit(positioned, space) {
  const room = space.width - MARGIN_PX;
  const before = measures.zoom;
  const scale = (/** @type {number} */ zoom) => {
    releasePinned();
    apply({ zoom });
    movePinned(positioned.pinned, space);
  };
  // What is placed in percent moves as the page is scaled, so one step may not be enough.
  for (let step = 0; step < MOST_STEPS; step++) {
    const { reach } = findOverhang(positioned, space);
    if (!reach) return true;
    const zoom = (measures.zoom * room) / reach;
    if (zoom < room / (space.width + space.right + 1)) break;
    scale(zoom);
  }
  if (measures.zoom !== before) scale(before);
  return false;
}

/** Whether it is placed by the window rather than by the page, and lies under the sidebar. @param {Element} element */
function escapes(element) {
  if (!(element instanceof HTMLElement) || getComputedStyle(element).position !== "absolute") return false;
  const { body } = document;
  const isByWindow =
    element === body || (element.offsetParent === body && getComputedStyle(body).position === "static");
  return isByWindow && element.getBoundingClientRect().right > freeSpace().width + 1;
}

/** Narrows a container that is wider than its parent. @param {Element} element @param {Space} space @returns Whether it did. */
function giveWay(element, space) {
  const box = element.getBoundingClientRect();
  const parent = lineage(parentOf(element) ?? element).find(({ clientWidth }) => clientWidth > 0);
  const fits = box.right + scrollX <= space.width + 1 || box.width <= (parent?.getBoundingClientRect().width ?? 0) + 1;
  if (fits || narrowed.has(element) || getComputedStyle(element).position === "fixed") return false;
  // A band of 100vw that is centred on the page sticks out at both ends.
  const bleed = Math.max(0, -box.left - scrollX) / element.currentCSSZoom;
  const maxWidth = bleed ? `${space.width / element.currentCSSZoom}px` : "100%";
  narrowed.add(element, { maxWidth, minWidth: 0, boxSizing: "border-box" });
  if (bleed) narrowed.add(element, { marginLeft: `${bleed}px`, composite: "add" });
  return true;
}

/** @param {Partial<typeof UNTOUCHED>} changes */
function apply(changes) {
  measures = { ...measures, ...changes };
  sheet.write(`@media screen { ${taken.right ? rulesBeside() : taken.bottom ? rulesAbove() : ""} }`);
}

function rulesBeside() {
  const { holdsAbsolutes, zoom, scrollRoom } = measures;
  // A frameset and the browser's PDF viewer fill the window whatever the margin.
  const viewer = document.contentType === "application/pdf" ? "height: 100vh; contain: layout;" : "";
  return `${WHILE_OPEN} {
      margin-right: ${taken.right}px !important; width: auto !important; min-width: 0 !important;
      transition: none !important; ${holdsAbsolutes ? "position: relative !important; min-height: 100%;" : ""}
    }
    ${WHILE_OPEN} > body { ${viewer} ${zoom < 1 ? `zoom: ${zoom} !important;` : ""} }
    ${WHILE_OPEN} > frameset { scale: ${1 - taken.right / innerWidth}; transform-origin: 0 0; }
    ${scrollRoom ? spacer(`top: 0; left: ${scrollRoom}px; width: ${taken.right + MARGIN_PX}px; height: 1px`) : ""}`;
}

function rulesAbove() {
  return spacer(`left: 0; top: ${measures.scrollRoom}px; width: 1px; height: ${taken.bottom}px`);
}

/** Lets the page's end be scrolled out from under the sidebar. @param {string} place */
function spacer(place) {
  return `${WHILE_OPEN}::after { content: ""; position: absolute; ${place}; }`;
}

/** The lines break anew, and the shopper would lose the one that they were reading. @param {() => void} change */
function keepingPlace(change) {
  const caret = scrollY > 0 && document.caretPositionFromPoint(freeSpace().width / 2, innerHeight / 3);
  const topOf = () => (caret && caret.offsetNode instanceof Text && caret.getClientRect()?.top) || 0;
  const before = topOf();
  change();
  const moved = topOf() - before;
  if (Math.abs(moved) > 1) scrollBy({ top: moved, behavior: "instant" });
}
