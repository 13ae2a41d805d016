/** Finds terms amid other things, as on a checkout, so that the shopper's name and address around them stay behind. */

import {
  isHeading,
  isOrderDetails,
  legalLinesIn,
  legalWordCount,
  lengthOf,
  mayBeDate,
  NUMBERED,
  spanning,
} from "./parts.js";
import { isInside, lineage } from "./tree.js";

/** @import { LegalLine, Part } from "./parts.js" */

const FEW_WORDS = 3;
const MANY_WORDS = 5; // what it takes where nothing else marks the text as terms
const SHORTEST_TEXT = 250;
const OPENING_LINES = 3; // a title may follow the label of a close button
const MOSTLY = 0.75;

/** @param {LegalLine[]} lines @param {number} words */
const isText = (lines, words) => legalWordCount(lines) >= words && lengthOf(lines) >= SHORTEST_TEXT;
/** @param {Element} element */
const isModal = (element) => element.matches(klauselGate.DIALOGS) || getComputedStyle(element).position === "fixed";
/** The order's own: terms under their title may have the seller's address and a form, but not this. @param {LegalLine} line */
const isOfOrder = (line) => isOrderDetails(line) || line.fields.some((field) => field.matches("[type=checkbox]"));
/** @param {LegalLine} line */
const mayBePersonal = (line) => isOfOrder(line) || line.fields.length > 0 || line.block.closest("address") !== null;

/** A modal, or a box that scrolls or is still closed. @param {Element} element */
function isBox(element) {
  const { overflowY, display } = getComputedStyle(element);
  const isApart = element.matches("details, textarea") || display === "none" || /auto|scroll/.test(overflowY);
  return (isApart || isModal(element)) && !element.matches("html, body");
}

/** The lines of an element, given one of them. @param {LegalLine[]} lines @param {number} index @param {Element} element */
function linesOf(lines, index, element) {
  let [first, end] = [index, index + 1];
  while (first > 0 && isInside(lines[first - 1].block, element)) first--;
  while (end < lines.length && isInside(lines[end].block, element)) end++;
  // The fields before its first line may lie outside it.
  const fields = lines[first].fields.filter((field) => isInside(field, element));
  return [{ ...lines[first], fields }, ...lines.slice(first + 1, end)];
}

/** @param {LegalLine[]} lines @param {Part["form"]} form @param {Pick<Part, "root" | "leftOut">} place @returns {Part} */
function partOf(lines, form, place) {
  const title = lines.slice(0, OPENING_LINES).find(klauselLines.kindOf);
  const kind = title ? klauselLines.kindOf(title) : null;
  return { ...place, form, kind, title: title && !title.isProse ? title.text : "" };
}

/** Whether all that a box holds is one text. @param {Element} box @param {LegalLine[]} lines */
function isOneText(box, lines) {
  const legal = lines.filter((line) => line.legal.size > 0);
  /** @param {LegalLine} line @param {(element: Element) => boolean} test */
  const innerAround = ({ block }, test) => lineage(block).slice(0, lineage(block).indexOf(box)).findLast(test);
  const dialogs = new Set(legal.map((line) => innerAround(line, (element) => element.matches(klauselGate.DIALOGS))));
  if (!isText(lines, FEW_WORDS) || (dialogs.size > 1 && !dialogs.has(undefined))) return false;
  const isNamed = lines.slice(0, OPENING_LINES).some(klauselLines.kindOf);
  if (isNamed && box.matches(klauselGate.DIALOGS)) return !lines.some(isOrderDetails) || isText(lines, 2 * MANY_WORDS);
  if (isNamed) return !lines.some(isOfOrder);
  const inner = innerAround(legal[0], isBox);
  if (inner && legal.every(({ block }) => isInside(block, inner))) return false;
  const flow = lines.filter((line) => line.isProse || isHeading(line));
  return !lines.some(mayBePersonal) && lengthOf(flow) >= MOSTLY * lengthOf(lines);
}

/** Terms under their title, up to the order's next field. @param {LegalLine[]} lines @param {number} index Of the title. */
function titledText(lines, index) {
  const end = lines.findIndex((line, at) => at > index && (isOfOrder(line) || line.block.closest("footer") !== null));
  const following = lines.slice(index, end < 0 ? undefined : end);
  for (const element of lineage(lines[index].block).slice(1)) {
    const inside = following.filter(({ block }) => isInside(block, element));
    if (!isText(inside, FEW_WORDS)) continue;
    // A mere link or label, with the order's review between it and some other text.
    const firstLegal = inside.findIndex((line) => line.legal.size > 0);
    if (
      !inside.slice(1, firstLegal).every((line) => line.isProse || isHeading(line) || mayBeDate(line)) &&
      !isHeading(inside[0])
    )
      return null;
    const last = inside.findLastIndex((line) => line.isProse);
    return inside.slice(0, last + 1 + Number(mayBeDate(inside[last + 1])));
  }
  return null;
}

/** Legal sentences that follow each other, with what stands between them. @param {LegalLine[]} lines @param {number} index Of the first. */
function finePrint(lines, index) {
  const holder = lines[index].block.parentElement?.parentElement ?? lines[index].block;
  let last = index;
  for (let at = index + 1; at < lines.length && !mayBePersonal(lines[at]) && isInside(lines[at].block, holder); at++) {
    const isLabel = !lines[at].isProse && !isHeading(lines[at]) && lines[at].block.localName !== "li";
    // An address takes a line of its own; inside a numbered text it is the seller's.
    if (isLabel && !lines.slice(Math.max(0, index - 1), at).some(({ text }) => NUMBERED.test(text))) break;
    if (lines[at].legal.size > 0 || (lines[at].isProse && NUMBERED.test(lines[at].text))) last = at;
  }
  // Whole terms, unlike fine print, may open and close with sentences that have no legal word.
  const isLong = legalWordCount(lines.slice(index, last + 1)) >= 2 * MANY_WORDS;
  /** @param {LegalLine | undefined} line */
  const continues = (line) =>
    isLong &&
    line?.isProse &&
    !mayBePersonal(line) &&
    line.block.localName === lines[index].block.localName &&
    isInside(line.block, holder);
  let first = index;
  while (
    first > 0 &&
    (continues(lines[first - 1]) || (isHeading(lines[first - 1]) && !mayBePersonal(lines[first - 1])))
  )
    first--;
  while (continues(lines[last + 1]) || (lines[last + 1] && isHeading(lines[last + 1]) && continues(lines[last + 2])))
    last++;
  return lines.slice(first, last + 1);
}

/** @param {Element} root @param {Element[]} orderButtons @returns {Part[]} */
export function termsAmid(root, orderButtons = []) {
  const all = legalLinesIn(root);
  if (!isText(all, FEW_WORDS)) return [];
  /** @type {Part[]} */
  const parts = [];
  /** @type {Set<Element>} */
  const tried = new Set();
  const isTaken = (/** @type {LegalLine} */ line) => parts.some((part) => isInside(line.block, part.root));
  all.forEach((line, index) => {
    if (line.legal.size === 0 || isTaken(line)) return;
    for (const box of lineage(line.block).reverse()) {
      if (tried.has(box) || !isInside(box, root)) continue;
      tried.add(box);
      if (!isBox(box) || orderButtons.some((button) => isInside(button, box))) continue;
      const lines = linesOf(all, index, box);
      if (!isOneText(box, lines)) continue;
      parts.push(partOf(lines, lineage(box).some(isModal) ? "modal" : "box", { root: box, leftOut: new Set() }));
      break;
    }
  });

  const boxes = parts.map((part) => part.root);
  const loose = all.filter((line) => !isTaken(line));
  for (let index = 0; index < loose.length; index++) {
    const titled = klauselLines.kindOf(loose[index]) && titledText(loose, index);
    const lines = titled || (loose[index].legal.size > 0 ? finePrint(loose, index) : []);
    if (!titled && !isText(lines, MANY_WORDS)) continue;
    const { root, leftOut } = spanning(lines);
    const form = lineage(root).some(isModal) ? "modal" : titled ? "box" : "fine_print";
    parts.push(partOf(lines, form, { root, leftOut: new Set([...leftOut, ...boxes]) }));
    index = loose.indexOf(lines[lines.length - 1]);
  }
  return parts;
}
