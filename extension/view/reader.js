/**
 * The clauses' full text. It stands in for the page when the terms are not on it: at a checkout, or pasted.
 * Elsewhere it waits at the end of the tab order, since a keyboard cannot click a highlight.
 */

/** @import { Clause, Passage, Source, ViewAction } from "../shared/types.js" */
/** @import { Branch, Terms } from "./terms.js" */
/** @typedef {{item: HTMLElement, sentences: {start: number, end: number, span: HTMLElement}[]}} Card */

import { isWebAddress } from "../shared/download.js";
import { t, uiLanguage, worded } from "../shared/i18n.js";
import { button, h, icon, iconButton, tinted } from "./dom.js";
import { branchesOf, nameIn, slicer } from "./terms.js";

/**
 * @param {Terms} terms
 * @param {(action: ViewAction) => void} onAction
 */
export function createReader({ report, taxonomy, sources }, onAction) {
  /** @type {Card[]} */
  const cards = [];
  /** @type {{element: HTMLElement, first: number, count: number}[]} Sources and headed runs of clauses. */
  const parts = [];
  /** @type {HTMLElement[]} */
  let marked = [];
  /** @type {HTMLElement[]} */
  let current = [];

  /** @param {Clause} clause */
  function clauseText(clause) {
    const slice = slicer(clause.text);
    const paragraph = h("p", { class: "clause-text", lang: report.language });
    // The number of an <ol> item is not part of its text.
    if (!clause.text.includes(clause.number)) paragraph.append(h("span", { class: "number" }, `${clause.number} `));
    let done = 0;
    const sentences = clause.sentences.map(({ start, end, label, business_only }) => {
      const name = business_only ? t("businessOnly") : label && nameIn(taxonomy.labels, label);
      const tag = name && !clause.business_only && h("span", { class: "tag", lang: uiLanguage() }, name);
      const span = h("span", { class: business_only ? "sentence business" : "sentence" }, slice(start, end));
      paragraph.append(slice(done, start), span, ...(tag ? [" ", tag] : []));
      done = end;
      return { start, end, span };
    });
    paragraph.append(slice(done));
    return { paragraph, sentences };
  }

  /**
   * @param {number} index
   * @param {Source} source
   */
  function addCard(index, source) {
    const clause = report.clauses[index];
    const { paragraph, sentences } = clauseText(clause);
    const open = () => onAction({ type: "open", passage: { clause: index, start: 0, end: [...clause.text].length } });
    const item = h(
      "article",
      { class: clause.business_only ? "clause business" : "clause", "data-clause": index },
      h(
        "div",
        { class: "clause-topics" },
        ...topicTags(branchesOf(clause, taxonomy)),
        clause.unsure && h("span", { class: "tag", title: t("unsureAbout") }, t("unsure")),
        clause.business_only && h("span", { class: "tag", title: t("businessOnlyAbout") }, t("businessOnly")),
        source.kind !== "page" && isWebAddress(source.url) && iconButton("external", t("openInPage"), open),
      ),
      paragraph,
      ...[...new Set(clause.flags.map(({ id }) => id))].map((id) =>
        h("p", { class: "clause-flag" }, icon("flag"), `${t("worthALook")}: ${nameIn(taxonomy.flags, id)}`),
      ),
    );
    cards[index] = { item, sentences };
    return tinted(item, taxonomy.groups.find(({ id }) => id === clause.group)?.colour ?? "gray");
  }

  /** @param {Source} source */
  function sourcePart(source) {
    const element = h("div", {}, h("h3", { class: "source" }, source.title || t(`source_${source.kind}`)));
    parts.push({ element, first: source.first, count: source.count });
    let run;
    for (let index = source.first; index < source.first + source.count; index++) {
      const { heading } = report.clauses[index];
      if (!run || heading !== report.clauses[run.first].heading) {
        run = {
          element: h("div", { class: "run" }, heading && h("h4", { lang: report.language }, heading)),
          first: index,
          count: 0,
        };
        parts.push(run);
        element.append(run.element);
      }
      run.element.append(addCard(index, source));
      run.count++;
    }
    return element;
  }

  /** @param {Passage} passage */
  function sentencesIn({ clause, start, end }) {
    return cards[clause].sentences
      .filter((sentence) => sentence.start < end && start < sentence.end)
      .map(({ span }) => span);
  }

  const text = h("div", { class: "reader-text", role: "region", "aria-label": t("fullText"), tabindex: 0 });
  const opener = button({ class: "reader-opener" }, () => setOpen(!isOpen()), icon("lines"), t("fullText"), icon("up"));
  const standsIn = sources.some(({ kind }) => kind !== "page");
  const element = h("section", { class: standsIn ? "reader" : "reader spare" }, h("h2", {}, opener), text);
  /** @type {Parameters<typeof filter>} */
  let lastFilter = [null, false];

  function fill() {
    if (cards.length) return;
    text.append(...sources.map(sourcePart));
    filter(...lastFilter);
  }

  /** @param {boolean} open */
  function setOpen(open) {
    if (open) fill();
    element.classList.toggle("open", open);
    opener.setAttribute("aria-expanded", String(open));
  }
  const isOpen = () => element.classList.contains("open");

  /**
   * Leaves only the clauses that match, and marks the sentences if the matches are sentences.
   * @param {Passage[] | null} matches
   * @param {boolean} bySentence
   */
  function filter(matches, bySentence) {
    lastFilter = [matches, bySentence];
    if (!cards.length) return;
    const kept = matches && new Set(matches.map(({ clause }) => clause));
    cards.forEach(({ item }, index) => {
      item.hidden = kept !== null && !kept.has(index);
    });
    for (const part of parts)
      part.element.hidden = cards.slice(part.first, part.first + part.count).every(({ item }) => item.hidden);
    current = moveClass("current", current, []);
    marked = moveClass("match", marked, bySentence && matches ? matches.flatMap(sentencesIn) : []);
  }

  setOpen(false);
  if (standsIn) fill();

  return {
    element,
    filter,
    isOpen,

    /** @param {Passage} passage */
    show(passage) {
      const { item, sentences } = cards[passage.clause];
      const spans = sentencesIn(passage);
      const whole = spans.length === sentences.length;
      current = moveClass("current", current, whole ? [item] : [item, ...spans]);
      setOpen(true);
      const target = whole ? item : (spans[0] ?? item);
      const { top, height } = target.getBoundingClientRect();
      // Not scrollIntoView, which would move the shop's page too.
      text.scrollTop += top - text.getBoundingClientRect().top - Math.max(8, (text.clientHeight - height) / 3);
    },
  };
}

/**
 * Names each topic once, with its subtopics after it: "Delivery › Stock, Delivery time".
 * @param {Branch[]} branches
 */
function topicTags(branches) {
  return [...Map.groupBy(branches, ({ topic }) => topic)].map(([topic, own]) => {
    const leaves = topic.subtopics.length > 0 && ` › ${own.map(({ leaf }) => worded(leaf.name)).join(", ")}`;
    const about = own.map(({ leaf }) => worded(leaf.about)).join(" ");
    const tag = h("span", { class: "topic", title: about }, h("strong", {}, worded(topic.name)), leaves);
    return tinted(tag, own[0].group.colour);
  });
}

/**
 * @param {string} name
 * @param {HTMLElement[]} from
 * @param {HTMLElement[]} to
 */
function moveClass(name, from, to) {
  for (const element of from) element.classList.remove(name);
  for (const element of to) element.classList.add(name);
  return to;
}
