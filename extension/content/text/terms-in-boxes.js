/** Terms that a page sets apart: in a modal, in a box that scrolls or is closed, or over the panels of an accordion. */

import {
  FEW_WORDS,
  isHeading,
  isModal,
  isOfOrder,
  isOrderDetails,
  isText,
  lengthOf,
  MANY_WORDS,
  mayBePersonal,
  spanning,
  titleIn,
} from "./parts.js";
import { isInside, lineage } from "./tree.js";
import { isHidden } from "./visibility.js";

/** @import { LegalLine, Excerpt } from "./parts.js" */

const MOSTLY = 0.75;
const FEWEST_PANELS = 3;

/** @param {Element} element */
function isBox(element) {
  const isApart = element.matches("details, textarea") || /auto|scroll/.test(getComputedStyle(element).overflowY);
  return (isApart || isHidden(element) || isModal(element)) && !element.matches("html, body");
}

/** Whether all that a box holds is one text. @param {Element} box @param {LegalLine[]} inside */
function isOneText(box, [first, ...rest]) {
  // The fields before its first line may lie outside it.
  const lines = [{ ...first, fields: first.fields.filter((field) => isInside(field, box)) }, ...rest];
  const legal = lines.filter((line) => line.legal.size > 0);
  /** @param {LegalLine} line @param {(element: Element) => boolean} test */
  const innerAround = ({ block }, test) => lineage(block).slice(0, lineage(block).indexOf(box)).findLast(test);
  const dialogs = new Set(legal.map((line) => innerAround(line, (element) => element.matches(klauselGate.DIALOGS))));
  if (!isText(lines, FEW_WORDS) || (dialogs.size > 1 && !dialogs.has(undefined))) return false;
  if (titleIn(lines)) {
    const isLong = isText(lines, 2 * MANY_WORDS);
    return box.matches(klauselGate.DIALOGS) ? isLong || !lines.some(isOrderDetails) : !lines.some(isOfOrder);
  }
  const inner = innerAround(legal[0], isBox);
  if (inner && legal.every(({ block }) => isInside(block, inner))) return false;
  const flow = lines.filter((line) => line.isProse || isHeading(line));
  return !lines.some(mayBePersonal) && lengthOf(flow) >= MOSTLY * lengthOf(lines);
}

/** The lines of the accordion that a box is one panel of, if its panels are the sections of one text. @param {Element} box @param {LegalLine[]} all */
function accordionOf(box, all) {
  const shapeOf = (/** @type {Element} */ { localName, classList }) => `${localName}.${classList[0]}`;
  for (const item of lineage(box).slice(0, 3)) {
    const alike = [...(item.parentElement?.children ?? [])].filter((sibling) => shapeOf(sibling) === shapeOf(item));
    const panels = alike.map((panel) => all.filter(({ block }) => panel.contains(block)));
    const sections = panels.filter((lines) => lines.some((line) => line.isProse));
    const isClosed = (/** @type {Element} */ panel) => [panel, ...panel.children].some(isBox);
    if (sections.length < FEWEST_PANELS || alike.filter(isClosed).length < FEWEST_PANELS - 1) continue;
    const titles = sections.map(titleIn).filter((title) => title && klauselLines.kindOf(title) === "terms");
    const start = all.indexOf(sections[0][0]);
    const end = all.indexOf(/** @type {LegalLine} */ (sections[sections.length - 1].at(-1))) + 1;
    const lines = all.slice(start - Number(start > 0 && isHeading(all[start - 1])), end);
    // Otherwise they are several sellers' terms, or the steps of the checkout.
    return titles.length < 2 && isText(lines, MANY_WORDS) && !lines.slice(1).some(isOfOrder) ? lines : null;
  }
  return null;
}

/** @param {LegalLine[]} all @param {Element} root @param {Element[]} orderButtons @returns {Excerpt[]} */
export function termsInBoxes(all, root, orderButtons) {
  /** @type {Excerpt[]} */
  const found = [];
  /** @type {Set<Element>} */
  const tried = new Set();
  for (const line of all) {
    if (line.legal.size === 0 || found.at(-1)?.lines.includes(line)) continue;
    for (const box of lineage(line.block).reverse()) {
      if (tried.has(box) || !isInside(box, root)) continue;
      tried.add(box);
      if (!isBox(box) || orderButtons.some((button) => isInside(button, box))) continue;
      const accordion = isModal(box) ? null : accordionOf(box, all);
      const lines = accordion ?? all.filter(({ block }) => isInside(block, box));
      if (!accordion && !isOneText(box, lines)) continue;
      found.push({ lines, ...(accordion ? spanning(lines) : { root: box, leftOut: new Set() }) });
      break;
    }
  }
  return found;
}
