/** A comparison: the facts and flags that changed, and then the passages by topic. */

/** @import { Change, Comparison } from "../shared/comparison.js" */
/** @import { Passage, Taxonomy } from "../shared/types.js" */
/** @import { Child } from "./dom.js" */

import { counted, t, worded } from "../shared/i18n.js";
import { button, h, icon, tinted } from "./dom.js";
import { nameIn } from "./terms.js";

const OPEN_UP_TO = 3; // passages

/**
 * @param {Comparison} comparison
 * @param {Taxonomy} taxonomy
 * @param {{language?: string | null, show?: (passage: Passage) => void}} options `show` leads into the new text.
 */
export function changesView({ caveats, facts, flags, changes }, taxonomy, { language, show }) {
  /** @param {Passage | null | undefined} passage @param {...Child} content */
  const title = (passage, ...content) =>
    show && passage
      ? button(
          { class: "change-title", title: t("showPassage") },
          () => show(passage),
          h("span", {}, ...content),
          icon("arrow"),
        )
      : h("p", { class: "change-title" }, h("span", {}, ...content));
  /** @param {"del" | "ins" | "span"} tag @param {string} sentence */
  const quoted = (tag, sentence) => h("p", { class: "change-text", lang: language }, h(tag, {}, sentence));

  const factItems = facts.map((fact) => {
    const isQuoted = taxonomy.facts.find(({ id }) => id === fact.id)?.quoted;
    const sentences = (/** @type {"old" | "new"} */ side) =>
      fact[side]
        .filter(({ limited }) => limited || isQuoted)
        .map(({ sentence }) => quoted(side === "old" ? "del" : "ins", sentence));
    const place = fact.new.find((stated) => stated.place)?.place;
    const name = `${nameIn(taxonomy.facts, fact.id)}: `;
    const heading = title(place, name, h("strong", {}, worded(fact.display)));
    return h("li", { "data-changed-fact": fact.id }, heading, ...sentences("old"), ...sentences("new"));
  });
  const flagItems = flags.map(({ id, kind, display, sentence, place }) =>
    h(
      "li",
      { "data-changed-flag": id },
      title(kind === "added" ? place : null, icon("flag"), " ", h("strong", {}, worded(display))),
      quoted("span", sentence),
    ),
  );

  /** @param {Change} change */
  function passage({ kind, display, pieces, marks, new: after }) {
    const words = pieces.map((piece) => (piece.kind === "same" ? piece.text : h(TAGS[piece.kind], {}, piece.text)));
    const place = marks[0] ?? (after && { clause: after.clause, start: 0, end: 1 });
    const text = h("p", { class: "change-text", lang: language }, ...words);
    return h("li", { "data-change": kind }, title(place, worded(display)), text);
  }

  const topics = () =>
    [...Map.groupBy(changes, ({ topic }) => topic)].map(([id, own]) => {
      const group = taxonomy.groups.find(({ topics }) => topics.some((topic) => topic.id === id));
      const heading = h("h3", {}, nameIn(group?.topics ?? [], id));
      return tinted(
        h("div", { class: "changed-topic" }, heading, h("ul", {}, ...own.map(passage))),
        group?.colour ?? "gray",
      );
    });
  const passages = h("details", {}, h("summary", {}, counted("changedPassages", changes.length)));
  passages.addEventListener("toggle", () => passages.append(...topics()), { once: true });
  passages.open = !show || changes.length <= OPEN_UP_TO;

  return h(
    "div",
    { class: "changes" },
    ...caveats.map((caveat) => h("p", { class: "caveat" }, worded(caveat))),
    facts.length + flags.length > 0 && h("ul", {}, ...factItems, ...flagItems),
    changes.length > 0 && passages,
  );
}

const TAGS = /** @type {const} */ ({ removed: "del", added: "ins" });
