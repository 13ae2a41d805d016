/** An answer: the shop's best sentences, and the key facts and flags that bear on the question. */

/** @import { Answer, Passage } from "../shared/types.js" */
/** @import { Terms } from "./terms.js" */

import { counted, t } from "../shared/i18n.js";
import { isIncomplete } from "./documents.js";
import { button, h } from "./dom.js";
import { factList } from "./facts.js";
import { flagCards } from "./flags.js";
import { placeLabel, quotation } from "./places.js";
import { audienceOf } from "./terms.js";

const SHOWN = 3;

/**
 * @param {Terms} terms
 * @param {Answer} answer
 * @param {(passage: Passage) => void} show
 * @param {() => void} onNextPlace Of those where the word stands.
 */
export function describeAnswer(terms, { sure, matches, exact, facts, flags }, show, onNextPlace) {
  const { report } = terms;
  const isFound = sure || exact.length > 0;
  const best = (sure || exact.length === 0 ? matches : exact).slice(0, SHOWN);
  const stated = report.facts.filter(({ id }) => sure && facts.includes(id));
  const flagged = sure ? flagCards(terms, show, flags) : [];

  const items = best.map((passage) => {
    const clause = report.clauses[passage.clause];
    const around = clause.sentences.filter(({ start, end }) => start < passage.end && passage.start < end);
    const sentences = { ...passage, start: around[0]?.start ?? passage.start, end: around.at(-1)?.end ?? passage.end };
    const isForBusiness = clause.business_only || around.some((sentence) => sentence.business_only);
    const reservation = isForBusiness ? t("businessOnly") : audienceOf(clause);
    return h(
      "li",
      {},
      button(
        { class: "sentence-found", title: t("showPassage") },
        () => show(passage),
        quotation(terms, sentences),
        reservation && h("span", { class: "reservation" }, reservation),
        placeLabel(terms, passage.clause),
      ),
    );
  });

  const silence = t(isIncomplete(terms) ? "unansweredSoFar" : "unanswered");
  return {
    /** What the arrows step through. */
    stops: exact.length > 0 ? exact : best,
    /** What is shown at once: never a passage that is only near. */
    first: isFound ? best[0] : undefined,
    parts: [
      !isFound && h("p", { class: "unanswered", role: "status" }, silence),
      stated.length > 0 && h("div", { class: "card facts" }, factList(terms, stated, show)),
      items.length > 0 && h("h2", {}, t(isFound ? "termsSay" : "nearest")),
      items.length > 0 && h("ul", { class: isFound ? "card found" : "card found nearest" }, ...items),
      exact.length > 0 && button({ class: "link more exact" }, onNextPlace, counted("exact", exact.length)),
      flagged.length > 0 && h("ul", { class: "flags" }, ...flagged),
    ].filter((part) => part !== false),
  };
}
