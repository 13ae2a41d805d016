/** Brings a passage into sight: opens what hides it, and scrolls to it. */

import { freeSpace, keepClear } from "../sidebar/page-narrowing.js";
import { lineage } from "../text/tree.js";
import { isHidden } from "../text/visibility.js";
import { closeModalsBeside, openPanel } from "./panels.js";

/** @typedef {() => Range | undefined} Locate Asked again and again, because opening may render the text anew. */

const SETTLING_MS = 1_200;
const GLANCE_MS = 60;

let latest = 0;

/** @param {Range | undefined} range @returns {range is Range} */
function isShown(range) {
  if (!range?.getClientRects().length) return false;
  return !lineage(range.startContainer).some((element) => element.matches("details:not([open])") || isHidden(element));
}

/** Brings the start of `range` to the upper quarter of each box that scrolls around it. @param {Range} range */
function scrollTo(range) {
  keepClear(); // a modal may just have opened under the sidebar
  const elements = lineage(range.startContainer);
  // Only the browser can scroll the pages around this frame.
  if (window !== top) elements[0]?.scrollIntoView({ block: "center", behavior: "instant" });
  for (const element of elements) {
    const { overflowY, position } = getComputedStyle(element);
    const isPage = element === document.scrollingElement;
    const box = isPage ? new DOMRect(0, 0, 0, freeSpace().height) : element.getBoundingClientRect();
    const line = range.getBoundingClientRect();
    const isCutOff = overflowY === "hidden" && (line.top < box.top || line.bottom > box.bottom);
    if (isPage || isCutOff || /auto|scroll/.test(overflowY)) {
      const distance = line.top - box.top - box.height / 4;
      element.scrollBy({ top: distance / element.currentCSSZoom, behavior: "instant" });
    }
    if (position === "fixed") return;
  }
  clearHeader(range, elements);
}

/** A header that stays may reach below the upper quarter. @param {Range} range @param {Element[]} elements Around it. */
function clearHeader(range, elements) {
  const { left, top, height } = range.getClientRects()[0] ?? new DOMRect();
  const cover = lineage(document.elementFromPoint(left + 1, top + 1) ?? document.body).find(
    (element) => /fixed|sticky/.test(getComputedStyle(element).position) && !elements.includes(element),
  );
  const below = (cover?.getBoundingClientRect().bottom ?? 0) + height;
  if (cover && below < freeSpace().height - height) scrollBy({ top: top - below, behavior: "instant" });
}

/** Where the layout puts it, however far anything is scrolled. @param {Range} range */
function placeOf(range) {
  const scrolled = lineage(range.startContainer).reduce((sum, box) => sum + box.scrollTop * box.currentCSSZoom, 0);
  return range.getBoundingClientRect().top + scrolled;
}

/** The page may still be narrowing, or a panel sliding open. @param {Locate} locate @param {number} turn */
async function follow(locate, turn) {
  let place = Number.POSITIVE_INFINITY;
  for (let waited = 0; waited < SETTLING_MS && turn === latest; waited += GLANCE_MS) {
    const range = locate();
    if (range && Math.abs(placeOf(range) - place) > 2) {
      scrollTo(range);
      place = placeOf(range);
    }
    await new Promise((resolve) => setTimeout(resolve, GLANCE_MS));
  }
}

/**
 * @param {Locate} locate
 * @param {Element} [link] The one that leads to this document. It may open the outermost closed panel.
 * @returns {Promise<boolean>} False if the passage cannot be shown in this page.
 */
export async function reveal(locate, link) {
  const turn = ++latest;
  const range = locate();
  if (!range) return false;
  const elements = lineage(range.startContainer).reverse();
  const outermost = elements.find(isHidden);
  const isDone = () => turn !== latest || isShown(locate());
  closeModalsBeside(elements);
  for (const element of elements) {
    if (!isDone()) await openPanel(element, element === outermost ? link : undefined, isDone);
  }
  follow(locate, turn);
  return isDone();
}
