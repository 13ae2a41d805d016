/** Bars, modals and chat bubbles keep to the window whatever the page's margin, so each is moved by itself. */

import { Restyling } from "./restyling.js";

/** @import { Space } from "./page-narrowing.js" */

const OFF_CENTRE_PX = 36;

const moved = new Restyling();

/** The elements that keep to the window, and those that are placed absolutely; outermost first. @param {Space} space */
export function findPositioned(space) {
  /** @type {{pinned: Element[], absolute: Element[]}} */
  const found = { pinned: [], absolute: [] };
  /** @param {Element | ShadowRoot} parent */
  function search(parent) {
    for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
      const style = getComputedStyle(element);
      if (style.display === "none") continue;
      if (style.position === "fixed" || (space.bottom && keepsToFoot(element, style))) found.pinned.push(element);
      else if (style.position === "absolute") found.absolute.push(element);
      if (element.shadowRoot) search(element.shadowRoot);
      search(element);
    }
  }
  search(document.documentElement);
  return found;
}

/** A sticky bar, or the frame of a page that scrolls only inside. @param {Element} element @param {CSSStyleDeclaration} style */
function keepsToFoot(element, style) {
  if (style.position === "sticky") return style.bottom !== "auto";
  const isFrame = style.overflowY !== "visible" || style.display === "flex" || style.display === "grid";
  if (!isFrame) return false;
  return moved.has(element) || (element.clientHeight === innerHeight && element.scrollHeight <= innerHeight);
}

/** @param {Element[]} pinned @param {Space} space */
export function movePinned(pinned, space) {
  const still = new Set(pinned);
  moved.undo(moved.elements().filter((element) => !still.has(element)));
  for (const element of pinned) {
    if (!isCovered(element, space)) continue;
    moved.undo([element]); // it may have grown, or slid out of the window
    if (isCovered(element, space)) moveClear(element, space);
  }
}

export function releasePinned() {
  moved.undo();
}

/** A closed drawer waits outside the window. @param {Element} element @param {Space} space */
function isCovered(element, { width, height, right, bottom }) {
  const box = element.getBoundingClientRect();
  if (right) return box.right > width + 1 && box.left < width + right - 1;
  return box.bottom > height + 1 && box.top < height + bottom - 1;
}

/** @param {Element} element @param {Space} space */
function moveClear(element, { width, height, right, bottom }) {
  const length = (/** @type {number} */ pixels) => `${pixels / element.currentCSSZoom}px`;
  if (getComputedStyle(element).position === "sticky") {
    return moved.add(element, { bottom: length(bottom), composite: "add" });
  }
  let box = element.getBoundingClientRect();
  if (right ? box.width > width : box.height > height) {
    const bounds = right ? { maxWidth: length(width), minWidth: 0 } : { maxHeight: length(height), minHeight: 0 };
    moved.add(element, { ...bounds, boxSizing: "border-box" });
    box = element.getBoundingClientRect();
  }
  const shift = right ? shiftOf(box.left, box.right, width, right) : shiftOf(box.top, box.bottom, height, bottom);
  if (shift > 1) moved.add(element, { translate: right ? length(-shift) : `0 ${length(-shift)}`, composite: "add" });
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
  const keepsToEdge = overlap > 1 && free + lost - end < start - OFF_CENTRE_PX;
  return keepsToEdge ? Math.max(overlap, Math.min(start, lost)) : overlap;
}
