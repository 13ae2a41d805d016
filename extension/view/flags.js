/** "Worth a look": the flagged passages, by kind, in the taxonomy's order of weight. */

/** @import { Passage } from "../shared/types.js" */
/** @import { Terms } from "./terms.js" */

import { t, worded } from "../shared/i18n.js";
import { isIncomplete } from "./documents.js";
import { button, h, icon } from "./dom.js";
import { citation, placeLabel } from "./places.js";
import { audienceOf, reasonFor } from "./terms.js";

const SHOWN_AT_FIRST = 3;

/**
 * @param {Terms} terms
 * @param {(passage: Passage) => void} show
 */
export function flagsSection(terms, show) {
  const cards = flagCards(terms, show);
  const nothing = cards.length === 0 && `${t(isIncomplete(terms) ? "nothingFlaggedSoFar" : "nothingFlagged")} `;
  const section = h(
    "section",
    { class: "worth-a-look" },
    h("h2", {}, t("worthALook")),
    cards.length > 0 && h("ul", { class: "flags" }, ...firstFew(cards, "li")),
    h("p", { class: "note" }, nothing, t("notAdvice")),
  );
  return { section, count: cards.length };
}

/**
 * One for each kind. In it, the places that have the same reason stand together.
 * @param {Terms} terms
 * @param {(passage: Passage) => void} show
 * @param {string[]} [only] Kinds.
 */
export function flagCards(terms, show, only) {
  const { report, taxonomy } = terms;
  const flags = report.clauses.flatMap((clause, index) =>
    clause.flags.map((flag) => ({
      ...flag,
      clause: index,
      reason: reasonFor(flag, taxonomy),
      for: audienceOf(clause),
    })),
  );
  const byKind = Map.groupBy(flags, ({ id }) => id);

  /** @param {typeof flags} alike */
  function explanation(alike) {
    const [{ reason, statute, for: audience }] = alike;
    // The rows of a table have one place, and the first leads to them all.
    const cited = Map.groupBy(alike, ({ clause }) => citation(terms, clause) || clause);
    const places = [...cited.values()].map(([{ clause, start, end }]) =>
      button({ title: t("showPassage") }, () => show({ clause, start, end }), placeLabel(terms, clause)),
    );
    return h(
      "div",
      {},
      h(
        "p",
        {},
        audience && h("span", { class: "reservation" }, `${audience}: `),
        `${reason} `,
        statute && h("span", { class: "statute" }, `(${statute})`),
      ),
      h("div", { class: "places" }, ...firstFew(places, "span")),
    );
  }

  return taxonomy.flags.flatMap(({ id, name }) => {
    const own = byKind.get(id);
    if (!own || (only && !only.includes(id))) return [];
    const reasons = Map.groupBy(own, (flag) => [flag.reason, flag.statute, flag.for].join("\n"));
    const explanations = firstFew([...reasons.values()].map(explanation), "div");
    return h("li", { class: "flag", "data-flag": id }, h("h3", {}, icon("flag"), worded(name)), ...explanations);
  });
}

/**
 * The first few elements, and a button that turns into the rest.
 * @param {HTMLElement[]} elements
 * @param {"li" | "div" | "span"} wrapper
 */
function firstFew(elements, wrapper) {
  const rest = elements.slice(SHOWN_AT_FIRST);
  if (!rest.length) return elements;
  const reveal = () => {
    more.replaceWith(...rest);
    (rest[0].querySelector("button") ?? rest[0]).focus();
  };
  const more = h(wrapper, {}, button({ class: "link more" }, reveal, t("more", rest.length)));
  return [...elements.slice(0, SHOWN_AT_FIRST), more];
}
