/** "Worth a look": the flagged passages, by kind, in the taxonomy's order of gravity. */

/** @import { Flag, Passage } from "../shared/types.js" */
/** @import { Terms } from "./terms.js" */

import { t, worded } from "../shared/i18n.js";
import { button, h, icon } from "./dom.js";
import { citation } from "./terms.js";

const SHOWN_AT_FIRST = 5;

/**
 * @param {Terms} terms
 * @param {(passage: Passage) => void} show
 */
export function flagsSection(terms, show) {
  const flags = terms.report.clauses.flatMap(({ flags }, clause) => flags.map((flag) => ({ ...flag, clause })));
  const byKind = Map.groupBy(flags, ({ id }) => id);

  /** @param {(Flag & Passage)[]} places */
  const placeButtons = (places) =>
    places.map(({ clause, start, end }, index) =>
      button(
        { class: "place", title: t("showPassage") },
        () => show({ clause, start, end }),
        citation(terms, clause) || (places.length > 1 ? t("placeNumber", index + 1) : t("showPassage")),
        icon("arrow"),
      ),
    );

  const items = terms.taxonomy.flags.flatMap(({ id, name, reason }) => {
    const places = byKind.get(id);
    if (!places) return [];
    const statutes = [...new Set(places.flatMap(({ statute }) => statute ?? []))].join(", ");
    return h(
      "li",
      { class: "flag", "data-flag": id },
      h("h3", {}, icon("flag"), worded(name)),
      h("div", { class: "places" }, ...firstFew(placeButtons(places))),
      h("p", {}, worded(reason), " ", statutes && h("span", { class: "statute" }, `(${statutes})`)),
    );
  });

  const section = h(
    "section",
    { class: "worth-a-look" },
    h("h2", {}, t("worthALook")),
    items.length > 0 && h("ul", { class: "flags" }, ...firstFew(items, "li")),
    h("p", { class: "note" }, items.length === 0 && `${t("nothingFlagged")} `, t("notAdvice")),
  );
  return { section, count: items.length };
}

/**
 * The first few elements, and a button that turns into the rest.
 * @param {HTMLElement[]} elements
 * @param {"li" | "span"} wrapper
 */
function firstFew(elements, wrapper = "span") {
  const rest = elements.slice(SHOWN_AT_FIRST);
  if (!rest.length) return elements;
  const reveal = () => {
    more.replaceWith(...rest);
    (rest[0].querySelector("button") ?? rest[0]).focus();
  };
  const more = h(wrapper, {}, button({ class: "link more" }, reveal, t("more", rest.length)));
  return [...elements.slice(0, SHOWN_AT_FIRST), more];
}
