/**
 * The clauses' full text. It stands in for the page when the terms are not on it: at a checkout, or pasted.
 * Elsewhere it waits at the end of the tab order, since a keyboard cannot click a highlight.
 */

/** @import { Passage, ViewAction } from "../shared/types.js" */
/** @import { Terms } from "./terms.js" */

import { isWebAddress } from "../shared/download.js";
import { t } from "../shared/i18n.js";
import { clauseCard, sentencesIn } from "./clause-card.js";
import { button, h, icon } from "./dom.js";
import { createLongList } from "./long-list.js";
import { sourceName, sourceOf } from "./terms.js";

const MARGIN_PX = 8;

/**
 * @param {Terms} terms
 * @param {(action: ViewAction) => void} onAction
 */
export function createReader(terms, onAction) {
  const { clauses, language } = terms.report;
  const standsIn = terms.sources.some(({ kind }) => kind !== "page");
  const text = h("div", { class: "reader-text", role: "region", "aria-label": t("fullText"), tabindex: 0 });
  const opener = button({ class: "reader-opener" }, () => setOpen(!isOpen()), icon("lines"), t("fullText"), icon("up"));
  const element = h("section", { class: standsIn ? "reader" : "reader spare" }, h("h2", {}, opener), text);
  const list = createLongList(text);
  /** @type {number[]} The clauses that the filter leaves. */
  let left = [];

  const isOpen = () => element.classList.contains("open");

  /** @param {boolean} open */
  function setOpen(open) {
    element.classList.toggle("open", open);
    opener.setAttribute("aria-expanded", String(open));
  }

  /**
   * A clause, under the headings that it does not share with the one before it.
   * @param {number} place In `left`.
   * @param {Passage[]} matches
   */
  function entry(place, matches) {
    const clause = left[place];
    const previous = left[place - 1];
    const source = sourceOf(terms, clause);
    const opensSource = place === 0 || source !== sourceOf(terms, previous);
    const { text } = clauses[clause];
    const headings = /** @type {const} */ (["part", "heading"])
      .filter((level) => clauses[clause][level] && (opensSource || clauses[clause][level] !== clauses[previous][level]))
      .map((level) => h("h4", { lang: language }, clauses[clause][level]));
    const open = () => onAction({ type: "open", passage: { clause, start: 0, end: [...text].length } });
    return h(
      "div",
      {},
      opensSource && h("h3", {}, sourceName(source)),
      ...headings,
      clauseCard(terms, clause, matches, source.kind !== "page" && isWebAddress(source.url) ? open : null),
    );
  }

  setOpen(false);

  return {
    element,
    isOpen,

    /**
     * Leaves only the clauses that match, and marks the sentences if the matches are sentences.
     * @param {Passage[] | null} matches
     * @param {boolean} bySentence
     */
    filter(matches, bySentence) {
      const byClause = Map.groupBy(matches ?? [], ({ clause }) => clause);
      left = [...(matches ? byClause : clauses).keys()];
      list.replace(left.length, (place) => entry(place, (bySentence && byClause.get(left[place])) || []));
    },

    /** @param {Passage} passage One that the filter leaves. */
    show(passage) {
      setOpen(true);
      for (const earlier of text.querySelectorAll(".current")) earlier.classList.remove("current");
      const clause = clauses[passage.clause];
      const item = list.item(left.indexOf(passage.clause));
      const whole = passage.start === 0 && passage.end === [...clause.text].length;
      const sentences = whole ? [] : sentencesIn(item, clause, passage);
      for (const marked of [item.lastElementChild, ...sentences]) marked?.classList.add("current");
      // The whole entry with its heading, unless the sentence would then be out of sight.
      const view = text.getBoundingClientRect();
      const toEntry = item.getBoundingClientRect().top - view.top - MARGIN_PX;
      const sentence = sentences[0]?.getBoundingClientRect();
      const toSentence =
        sentence && Math.min(sentence.top - view.top - MARGIN_PX, sentence.bottom - view.bottom + MARGIN_PX);
      text.scrollTop += Math.max(toEntry, toSentence ?? toEntry);
    },
  };
}
