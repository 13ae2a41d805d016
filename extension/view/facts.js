/** "At a glance": the key facts in their groups, each one click from the sentence that states it. */

/** @import { Fact, FactGroup, Passage } from "../shared/types.js" */
/** @import { Terms } from "./terms.js" */

import { t, worded } from "../shared/i18n.js";
import { isIncomplete } from "./documents.js";
import { button, h, icon } from "./dom.js";
import { placeLabel, quotation } from "./places.js";
import { audienceOf, nameIn } from "./terms.js";

/**
 * @param {Terms} terms
 * @param {Map<string, boolean>} opened The groups that the shopper has opened or folded. Changed in place.
 * @param {(passage: Passage) => void} show
 */
export function createFacts(terms, opened, show) {
  const { report, taxonomy } = terms;

  /** @param {FactGroup} group */
  function draw({ id, missing }) {
    const kinds = taxonomy.facts.filter(({ group }) => group === id);
    const facts = kinds.flatMap((kind) => report.facts.filter((fact) => fact.id === kind.id));
    const name = nameIn(taxonomy.fact_groups, id);
    const values = facts.filter((fact) => !isQuoted(terms, fact)).map((fact) => shortly(terms, fact));
    const summary = h(
      "summary",
      {},
      h("h3", {}, name),
      h("span", { class: "preview" }, values.join(" · ")),
      icon("down"),
    );
    const notFound = missing.map((fact) => nameIn(taxonomy.facts, fact)).join(" · ");
    const details = h(
      "details",
      { "data-group": id, open: opened.get(id) ?? true },
      summary,
      facts.length > 0 && factList(terms, facts, show),
      notFound && h("p", { class: "not-found" }, t(isIncomplete(terms) ? "notFoundSoFar" : "notFound", notFound)),
    );
    summary.addEventListener("click", () => opened.set(id, !details.open));
    return { id, details };
  }

  const groups = report.fact_groups.map(draw);

  return {
    element: h(
      "section",
      { class: "glance" },
      h("h2", { class: groups.length > 0 && "visually-hidden" }, t("glance")),
      groups.length > 0
        ? h("div", { class: "card facts" }, ...groups.map(({ details }) => details))
        : h("p", { class: "note" }, t("noFacts")),
    ),

    /** Folds groups from the last one up, but never the first. @param {() => boolean} fits */
    foldUntil(fits) {
      for (const { id, details } of groups.slice(1).reverse()) if (!opened.has(id) && !fits()) details.open = false;
    },
  };
}

/**
 * @param {Terms} terms
 * @param {Fact[]} facts
 * @param {(passage: Passage) => void} show
 */
export function factList(terms, facts, show) {
  /**
   * @param {Fact} fact
   * @param {string} name
   * @param {string} look
   */
  function row(fact, name, look) {
    const { clause, start, end, display, limited } = fact;
    const quoted = isQuoted(terms, fact);
    const reservation = audienceOf(terms.report.clauses[clause]) || (limited && t("limited"));
    return button(
      { class: quoted ? `${look} quoted` : look, title: t("showPassage") },
      () => show({ clause, start, end }),
      h("span", { class: "fact-name" }, name),
      " ",
      !quoted && h("strong", {}, worded(display)),
      " ",
      reservation && h("span", { class: "reservation" }, reservation),
      placeLabel(terms, clause),
      (quoted || limited) && quotation(terms, fact),
    );
  }

  const items = facts.map((fact) =>
    h(
      "li",
      { "data-fact": fact.id },
      row(fact, nameIn(terms.taxonomy.facts, fact.id), "fact"),
      ...fact.conflicts.map((other) => row(other, t("conflict"), "fact conflict")),
    ),
  );
  return h("ul", { class: "fact-list" }, ...items);
}

/** Whether its sentence is all its answer. @param {Terms} terms @param {Fact} fact */
function isQuoted({ taxonomy }, { id, value }) {
  return value === true && Boolean(taxonomy.facts.find((kind) => kind.id === id)?.quoted);
}

/** For a folded group. A value that would mislead without its sentence is left out. @param {Terms} terms @param {Fact} fact */
function shortly({ taxonomy, report }, { id, display, limited, conflicts, clause }) {
  const name = nameIn(taxonomy.facts, id);
  const isPlain = !limited && conflicts.length === 0 && !audienceOf(report.clauses[clause]);
  return isPlain ? `${name}: ${worded(display)}` : name;
}
