/** What leads to a passage: its place as a reader would cite it, and the shop's own words there. */

/** @import { Passage } from "../shared/types.js" */
/** @import { Terms } from "./terms.js" */

import { t } from "../shared/i18n.js";
import { h, icon } from "./dom.js";
import { sourceName, sourceOf, wordsOf } from "./terms.js";

/**
 * "§ 6.1", or among several documents "Terms, § 6.1".
 * @param {Terms} terms
 * @param {number} clause
 */
export function citation(terms, clause) {
  const { sources, report } = terms;
  const place = report.clauses[clause].citation.replace(/^(§ ?)?(?=\d[\d.]*( ?\(?\w+\))*$)|^§ /, "§\u00a0");
  if (sources.length === 1) return place;
  const source = sourceOf(terms, clause);
  const isAlone = source.kind !== "pasted" && sources.filter(({ kind }) => kind === source.kind).length === 1;
  const name = isAlone ? t(`source_${source.kind}`) : sourceName(source);
  return place.startsWith(name) ? place : [name, place].filter(Boolean).join(", ");
}

/**
 * @param {Terms} terms
 * @param {number} clause
 */
export function placeLabel(terms, clause) {
  return h("span", { class: "place" }, h("span", {}, citation(terms, clause) || t("showPassage")), icon("arrow"));
}

/**
 * @param {Terms} terms
 * @param {Passage} passage
 */
export function quotation(terms, passage) {
  return h("q", { lang: terms.report.language }, wordsOf(terms, passage));
}
