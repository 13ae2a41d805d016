/** A switch for each kind of sentence that occurs in the terms: "Your part", "The shop may" and so on. */

/** @import { Choice, Outcome } from "./filter.js" */
/** @import { Terms } from "./terms.js" */

import { t, worded } from "../shared/i18n.js";
import { button, h, icon } from "./dom.js";

/**
 * @param {Terms} terms
 * @param {Choice} choice Changed in place.
 * @param {() => void} onChange
 */
export function createLabelChips({ report, taxonomy }, choice, onChange) {
  const present = new Set(report.clauses.flatMap(({ sentences }) => sentences.map(({ label }) => label)));
  for (const id of choice.labels) if (!present.has(id)) choice.labels.delete(id);

  const chips = taxonomy.labels
    .filter(({ id }) => present.has(id))
    .map(({ id, name }) => {
      const toggle = () => {
        if (!choice.labels.delete(id)) choice.labels.add(id);
        onChange();
      };
      const count = h("span", { class: "count" });
      const chip = button(
        { class: "chip", id: `label-${id}`, "data-label": id },
        toggle,
        icon("check"),
        worded(name),
        count,
      );
      return { id, chip, count };
    });

  return {
    element: h(
      "section",
      { class: "labels", hidden: chips.length === 0 },
      h("h2", {}, t("whoDoesWhat")),
      h("div", { class: "chips" }, ...chips.map(({ chip }) => chip)),
    ),

    /** @param {Outcome} outcome */
    update({ labelCounts }) {
      for (const { id, chip, count } of chips) {
        chip.setAttribute("aria-pressed", String(choice.labels.has(id)));
        chip.classList.toggle("empty", !labelCounts.has(id));
        count.textContent = String(labelCounts.get(id) ?? 0);
      }
    },
  };
}
