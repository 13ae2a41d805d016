/** On a page that presents itself as terms: all from their title on, without the greeting, cart and menus around them. */

import {
  beside,
  FEW_WORDS,
  isHeading,
  isOrderDetails,
  isOwnDetails,
  legalLinesIn,
  legalWordCount,
  lengthOf,
  MANY_WORDS,
  mayBeDate,
  namesShopper,
  spanning,
} from "./parts.js";
import { isInside, lineage } from "./tree.js";

/** @import { LegalLine, Part } from "./parts.js" */

const LANDMARKS = "nav, aside, footer, [role=navigation], [role=complementary], [role=contentinfo], [role=log]";
const PAGE_HEADER = ":is(header, [role=banner]):not(:is(main, article, section, details, [role=main]) *)";
const PAGE_FOOTER = ":is(footer, [role=contentinfo], #footer, .footer):not(:is(main, article, section, blockquote) *)";
const WIDGET =
  /(?:^|[^a-z])(?:footer|drawer|(?:mini-?)?cart|offcanvas|sidebar|cookies?|newsletter|account|chat)(?![a-z])/i;
const SHORTEST_FOREIGN_TEXT = 1_500;

/** @param {Element} element */
function isFurniture(element) {
  const isWidget =
    element.childElementCount > 0 && element.localName !== "p" && WIDGET.test(`${element.id} ${element.classList}`);
  const isPinned = element.parentElement?.localName === "body" && getComputedStyle(element).position === "fixed";
  return isWidget || isPinned || element.matches(`${LANDMARKS}, ${PAGE_HEADER}`);
}

/**
 * For each line, the outermost menu, widget or modal that it is in. What holds the terms is none, whatever it is called.
 * @param {LegalLine[]} lines
 * @param {Element} scope
 */
function furnitureAround(lines, scope) {
  /** @type {Map<Element, Element[]>} */
  const candidatesAround = new Map([[scope, []]]);
  /** @param {Element} element @returns {Element[]} Outermost first. */
  const candidates = (element) => {
    const known = candidatesAround.get(element);
    if (known) return known;
    const outer = lineage(element)[1] ? candidates(lineage(element)[1]) : [];
    const all = isFurniture(element) || element.matches(klauselGate.DIALOGS) ? [...outer, element] : outer;
    candidatesAround.set(element, all);
    return all;
  };
  const held = Map.groupBy(
    lines.flatMap((line) => candidates(line.block).map((element) => ({ element, line }))),
    ({ element }) => element,
  );
  const weightOf = (/** @type {LegalLine[]} */ some) => lengthOf(some.filter((line) => line.legal.size > 0));
  const half = weightOf(lines) / 2;
  for (const [element, entries] of held) {
    const inside = entries.map(({ line }) => line);
    const isText = legalWordCount(inside) >= MANY_WORDS && !element.matches(klauselGate.DIALOGS);
    if (isText || (half > 0 ? weightOf(inside) > half : lengthOf(inside) > lengthOf(lines) / 2)) held.delete(element);
  }
  return lines.map((line) => candidates(line.block).find((element) => held.has(element)));
}

/** A checkout that nobody recognised may have "AGB" for its first heading. @param {LegalLine} line */
function asksForOrder(line) {
  const hasCheckbox = line.fields.some((field) => field.matches("[type=checkbox]"));
  return isOrderDetails(line) || (hasCheckbox && klauselWords.pattern("assent").test(line.text));
}

/** Or it has a button such as "Continue". @param {Element} scope */
function leadsOnward(scope) {
  const labels = [...scope.querySelectorAll("button, input[type=submit]")].map(klauselLines.labelOf);
  return labels.some((label) => klauselWords.pattern("onwardButton").test(label));
}

/** Their title, before which a banner may have had a legal word. @param {LegalLine[]} lines @param {LegalLine[]} legal */
function titleOf(lines, legal) {
  const solid = legal.find((_, index) => legalWordCount(legal.slice(0, index + 1)) >= FEW_WORDS) ?? legal[0];
  const titlesBefore = (/** @type {LegalLine} */ line) =>
    lines.slice(0, lines.indexOf(line) + 1).filter(klauselLines.kindOf);
  const lesser = titlesBefore(legal[0]);
  return titlesBefore(solid).find(({ block }) => block.localName === "h1") ?? lesser.find(isHeading) ?? lesser.at(-1);
}

/**
 * The first and the last line of the terms. Where the page's name is in doubt, only sentences and headings count.
 * @param {LegalLine[]} lines
 * @param {LegalLine[]} legal
 * @param {LegalLine | undefined} title
 * @param {boolean} isSure
 * @param {(index: number) => boolean} isFooter
 */
function extentOf(lines, legal, title, isSure, isFooter) {
  const [firstLegal, lastLegal] = [legal[0], legal[legal.length - 1]].map((line) => lines.indexOf(line));
  const { root } = spanning(legal);
  const isEnclosed = isSure && root !== root.ownerDocument.body;
  /** @param {LegalLine} line */
  const leadsIn = (line) => (isEnclosed && isInside(line.block, root)) || isHeading(line) || line.isProse;
  let first = title ? lines.indexOf(title) : firstLegal;
  while (!title && first > 0 && leadsIn(lines[first - 1])) first--;

  const main = lineage(lines[lastLegal].block).find((element) => element.matches("main, [role=main]"));
  const end = lines.findIndex(
    (line, index) =>
      index > lastLegal && ((main && !isInside(line.block, main)) || isFooter(index) || asksForOrder(line)),
  );
  let last = (end < 0 ? lines.length : end) - 1;
  while (!isSure && !lines[last].isProse && !isHeading(lines[last]) && !mayBeDate(lines[last])) last--;
  return { first: first - Number(mayBeDate(lines[first - 1])), last, lastLegal };
}

/**
 * What follows the terms' own element without a sentence, and stands beside it, is closed, or is the shopper's.
 * @param {LegalLine[]} following
 * @param {Element} root
 */
function panelsAmong(following, root) {
  const around = lineage(root);
  const panels = Map.groupBy(
    following.filter(({ block }) => !isInside(block, root)),
    ({ block }) => lineage(block).findLast((element) => !around.includes(element)),
  );
  return [...panels].flatMap(([panel, lines]) => {
    if (!panel || lines.some((line) => line.isProse || mayBeDate(line))) return [];
    const isOwn = lines.some((line) => isOwnDetails(line) || klauselWords.pattern("account").test(line.text));
    return isOwn || panel.getBoundingClientRect().top < root.getBoundingClientRect().bottom - 1 ? panel : [];
  });
}

/** @param {Presentation} presentation @returns {Part | "mixed" | null} "mixed" if the page holds more than terms. */
export function termsOfPage({ scope, kind, isPlain }) {
  const lines = legalLinesIn(scope);
  const furniture = furnitureAround(lines, scope);
  const content = lines.filter((_, index) => !furniture[index]);
  const isForeign = kind === "foreign";
  const legal = content.filter((line) => (isForeign ? line.isProse : line.legal.size > 0));
  const words = legalWordCount(legal);
  if (isForeign ? lengthOf(legal) < SHORTEST_FOREIGN_TEXT : words < (isPlain ? 1 : FEW_WORDS)) return null;
  // A return, a ticket or a mail may be called "Returns" or "Refund policy", and have a legal word or two.
  // On a page that is plainly called terms, though, an account's number is the seller's.
  if (words < MANY_WORDS && content.some(isPlain && kind === "terms" ? isOwnDetails : namesShopper)) return null;
  const isPage = scope === scope.ownerDocument.body;
  const isSure = isPlain || !isPage || !(content.some(asksForOrder) || leadsOnward(scope));
  if (legal.some(({ block }) => block.localName === "textarea")) return "mixed";
  if (!isSure && words < 2 * MANY_WORDS && content.some(asksForOrder)) return "mixed";

  const title = titleOf(lines, legal);
  const { first, last, lastLegal } = extentOf(
    lines,
    legal,
    title,
    isSure,
    (index) => furniture[index]?.matches(PAGE_FOOTER) ?? false,
  );
  // Amid the terms, a menu or a note is the server's to judge.
  const omitted = furniture.filter((element, index) => index > lastLegal || element?.matches(klauselGate.DIALOGS));
  // Between the title and the text, an account's page has the shopper's details. A policy gives its address later.
  const lead = lines.slice(first + 1, lines.indexOf(legal[0]));
  const opening = lead.slice(
    0,
    [...lead, legal[0]].findIndex((line) => line.isProse),
  );
  const hasAddress = opening.some(
    (line) => content.includes(line) && klauselGate.DETAILS.test(line.text) && !mayBeDate(line),
  );
  if (words < MANY_WORDS && kind !== "terms" && !isForeign && hasAddress) return null;
  const details = lead.some(isOwnDetails)
    ? lead.filter((line) => isOwnDetails(line) || !(line.isProse || isHeading(line) || mayBeDate(line)))
    : [];
  const leftOut = new Set([
    ...details.flatMap(({ nodes }) => nodes),
    ...panelsAmong(lines.slice(lastLegal + 1, last + 1), spanning([lines[first], lines[lastLegal]]).root),
    ...beside(lines[first].nodes[0] ?? lines[first].block, scope, "before"),
    ...beside(lines[last].nodes.at(-1) ?? lines[last].block, scope, "after"),
    ...omitted.flatMap((element) => (element && !isInside(lines[first].block, element) ? element : [])),
  ]);
  const name = isPage ? scope.ownerDocument.title : (title?.text ?? "");
  return { root: scope, leftOut, kind, form: isPage ? "page" : "modal", title: name };
}
