/** "At a glance": the key facts, each one click from the sentence that states it. */

/** @import { Fact, Passage } from "../shared/types.js" */
/** @import { Terms } from "./terms.js" */

import { t, worded } from "../shared/i18n.js";
import { button, h, icon } from "./dom.js";
import { citation } from "./terms.js";

/**
 * @param {Terms} terms
 * @param {(passage: Passage) => void} show
 */
export function factsSection(terms, show) {
  const cited = (/** @type {string} */ place) => place && h("span", { class: "citation" }, place);
  /**
   * @param {Fact} fact
   * @param {string} name
   * @param {string} kind
   */
  const row = ({ clause, start, end, display }, name, kind) =>
    button(
      { class: kind, title: t("showPassage") },
      () => show({ clause, start, end }),
      h("span", { class: "fact-name" }, name),
      h("strong", { class: "fact-value" }, worded(display)),
      h("span", { class: "place" }, cited(citation(terms, clause)), icon("arrow")),
    );

  const list = h("ul", { class: "card facts" });
  const missing = [];
  for (const { id, name } of terms.taxonomy.facts) {
    const fact = terms.report.facts.find((candidate) => candidate.id === id);
    if (!fact) {
      missing.push(worded(name));
      continue;
    }
    const conflicts = fact.conflicts.map((other) => row(other, t("conflict"), "fact conflict"));
    list.append(h("li", { "data-fact": id }, row(fact, worded(name), "fact"), ...conflicts));
  }

  return h(
    "section",
    { class: "glance" },
    h("h2", {}, t("glance")),
    list.hasChildNodes() && list,
    missing.length > 0 && h("p", { class: "note not-found" }, t("notFound", missing.join(" · "))),
  );
}
