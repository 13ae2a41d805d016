/** A part of a page, which is all that is ever sent of it. */

/**
 * @typedef {object} Part
 * @property {Element} root
 * @property {Set<Node>} leftOut What lies in `root` and does not belong to the part.
 * @property {"page" | "modal" | "box" | "fine_print"} form
 * @property {NamedKind | null} kind What it calls itself.
 * @property {string} title
 */

/** @typedef {Line & {legal: Set<string>}} LegalLine With the legal words that it has as a sentence. */
/** @typedef {Pick<Part, "root" | "leftOut"> & {lines: LegalLine[]}} Excerpt */

import { lineage, parentOf } from "./tree.js";

export const FEW_WORDS = 3; // different legal ones
export const MANY_WORDS = 5; // what it takes where nothing else marks a text as terms
const SHORTEST_TEXT = 250;
const LONGEST_DETAILS = 200;
const IBAN = /\b[A-Z]{2}\d\d(?: ?[\dA-Z*]{4}){3}/;
const OPENING_LINES = 3; // a title may follow the label of a close button

/** @param {Element} root @returns {LegalLine[]} */
export function legalLinesIn(root) {
  return Array.from(klauselLines.linesIn(root), (line) =>
    Object.assign(line, { legal: klauselWords.legalWordsIn(line.isProse ? line.text : "") }),
  );
}

/** How many different legal words some lines have. @param {LegalLine[]} lines */
export function legalWordCount(lines) {
  return new Set(lines.flatMap((line) => [...line.legal])).size;
}

/** @param {Line[]} lines */
export function lengthOf(lines) {
  return lines.reduce((sum, line) => sum + line.text.length, 0);
}

export const NUMBERED = /^(?:§|\(?\d{1,2}[.)]|[IVX]{1,4}\.)/;

/** @param {Line} line */
export function isHeading({ block, text }) {
  return /^(h\d|dt|summary)$/.test(block.localName) || NUMBERED.test(text);
}

/** The label above the shopper's own address or order. @param {Line} line */
export function isOrderDetails({ text, isProse, block }) {
  return !isProse && klauselWords.pattern("orderDetails").test(text) && !block.closest("nav, footer");
}

/** A greeting by name, or the number of an order or an account. @param {Line} line */
export function isOwnDetails({ text }) {
  return klauselWords.pattern("ownDetails").test(text.slice(0, LONGEST_DETAILS));
}

/** Outside whole terms, an account's number is the shopper's. @param {Line} line */
export function namesShopper(line) {
  return isOwnDetails(line) || IBAN.test(line.text);
}

/** The order's own: terms under their title may have the seller's address and a form, but not this. @param {Line} line */
export function isOfOrder(line) {
  return isOrderDetails(line) || line.fields.some((field) => field.matches("[type=checkbox]"));
}

/** @param {Line} line */
export function mayBePersonal(line) {
  return isOfOrder(line) || isOwnDetails(line) || line.fields.length > 0 || line.block.closest("address") !== null;
}

/** @param {LegalLine[]} lines @param {number} words How many legal words it takes. */
export function isText(lines, words) {
  return legalWordCount(lines) >= words && lengthOf(lines) >= SHORTEST_TEXT;
}

/** @param {LegalLine[]} lines */
export function titleIn(lines) {
  return lines.slice(0, OPENING_LINES).find(klauselLines.kindOf);
}

/** @param {Element} element */
export function isModal(element) {
  return element.matches(klauselGate.DIALOGS) || getComputedStyle(element).position === "fixed";
}

/** "Stand: Juni 2022" stands above or below the terms, and is no sentence. @param {Line | undefined} line */
export function mayBeDate(line) {
  return line !== undefined && !line.isProse && /\b20\d\d\W{0,2}$/.test(line.text) && line.text.length < 60;
}

/**
 * All that lies in `root` before a node, or after it.
 * @param {Node} node
 * @param {Element} root
 * @param {"before" | "after"} side
 */
export function beside(node, root, side) {
  const nodes = [];
  for (let inner = node, outer = parentOf(inner); outer && inner !== root; inner = outer, outer = parentOf(inner)) {
    const siblings = klauselLines.childrenOf(outer);
    const index = siblings.indexOf(inner);
    nodes.push(side === "before" ? siblings.slice(0, index) : siblings.slice(index + 1));
  }
  return nodes.flat();
}

/** Exactly these consecutive lines. @param {Line[]} lines @returns {Pick<Part, "root" | "leftOut">} */
export function spanning(lines) {
  const [first, last] = [lines[0], lines[lines.length - 1]];
  const aroundLast = lineage(last.block);
  const root = lineage(first.block).find((element) => aroundLast.includes(element)) ?? first.block;
  const before = beside(first.nodes[0] ?? first.block, root, "before");
  return { root, leftOut: new Set([...before, ...beside(last.nodes.at(-1) ?? last.block, root, "after")]) };
}
