/** Finds terms amid other things, as on a checkout, so that the shopper's name and address around them stay behind. */

import {
  FEW_WORDS,
  isHeading,
  isModal,
  isOfOrder,
  isText,
  legalLinesIn,
  legalWordCount,
  MANY_WORDS,
  mayBeDate,
  mayBePersonal,
  NUMBERED,
  namesShopper,
  spanning,
  titleIn,
} from "./parts.js";
import { termsInBoxes } from "./terms-in-boxes.js";
import { isInside, lineage } from "./tree.js";

/** @import { Excerpt, LegalLine, Part } from "./parts.js" */

/** Terms under their title, up to the order's next field. @param {LegalLine[]} lines @param {number} index Of the title. */
function titledText(lines, index) {
  const end = lines.findIndex((line, at) => at > index && (isOfOrder(line) || line.block.closest("footer") !== null));
  const following = lines.slice(index, end < 0 ? undefined : end);
  for (const element of lineage(lines[index].block).slice(1)) {
    const inside = following.filter(({ block }) => isInside(block, element));
    if (!isText(inside, FEW_WORDS)) continue;
    const firstLegal = inside.findIndex((line) => line.legal.size > 0);
    const isFlow = inside.slice(1, firstLegal).every((line) => line.isProse || isHeading(line) || mayBeDate(line));
    if (!isFlow && !isHeading(inside[0])) return null; // a mere label, with the order's review below it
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
  const leadsIn = (/** @type {LegalLine} */ line) => continues(line) || (isHeading(line) && !mayBePersonal(line));
  const goesOn = (/** @type {number} */ at) =>
    continues(lines[at]) || (continues(lines[at + 1]) && isHeading(lines[at]));
  let first = index;
  while (first > 0 && leadsIn(lines[first - 1])) first--;
  while (goesOn(last + 1)) last++;
  return lines.slice(first, last + 1);
}

/** @param {Excerpt} excerpt @param {boolean} isSetApart @returns {Part} */
function partOf({ lines, root, leftOut }, isSetApart) {
  const title = titleIn(lines);
  const isDocument = isSetApart || title !== undefined || isText(lines, 2 * MANY_WORDS);
  const form = lineage(root).some(isModal) ? "modal" : isDocument ? "box" : "fine_print";
  return {
    root,
    leftOut,
    form,
    kind: title ? klauselLines.kindOf(title) : null,
    title: title?.isProse ? "" : (title?.text ?? ""),
  };
}

/** @param {Element} root @param {Element[]} orderButtons @returns {Part[]} */
export function termsAmid(root, orderButtons = []) {
  const all = legalLinesIn(root);
  if (!isText(all, FEW_WORDS)) return [];
  const boxes = termsInBoxes(all, root, orderButtons);
  const parts = boxes.map((box) => partOf(box, true));
  const taken = new Set(boxes.flatMap(({ lines }) => lines));
  const loose = all.filter((line) => !taken.has(line));
  for (let index = 0; index < loose.length; index++) {
    const titled = klauselLines.kindOf(loose[index]) && titledText(loose, index);
    const lines = titled || (loose[index].legal.size > 0 ? finePrint(loose, index) : []);
    const isMandate = lines.some(namesShopper) && !isText(lines, 2 * MANY_WORDS);
    if (!titled && (!isText(lines, MANY_WORDS) || isMandate)) continue;
    const { root, leftOut } = spanning(lines);
    for (const { nodes, block } of taken) for (const node of nodes.length > 0 ? nodes : [block]) leftOut.add(node);
    parts.push(partOf({ lines, root, leftOut }, false));
    index = loose.indexOf(lines[lines.length - 1]);
  }
  return parts;
}
