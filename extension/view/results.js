/** A finished report: joins the sections, the filter and the text. */

/** @import { Passage, ViewAction } from "../shared/types.js" */
/** @import { Choice } from "./filter.js" */
/** @import { Terms } from "./terms.js" */

import { counted, t } from "../shared/i18n.js";
import { button, h, icon } from "./dom.js";
import { factsSection } from "./facts.js";
import { createFilter, emptyChoice } from "./filter.js";
import { flagsSection } from "./flags.js";
import { createLabelChips } from "./labels.js";
import { unreadLinks } from "./notices.js";
import { createReader } from "./reader.js";
import { createStepper } from "./stepper.js";
import { sourceOf } from "./terms.js";
import { createTopicTree } from "./topics.js";

/**
 * @param {Terms} terms
 * @param {Choice} choice Changed in place, so that it outlives a fresh report of the same page.
 * @param {(action: ViewAction) => void} onAction
 */
export function createResults(terms, choice, onAction) {
  const filter = createFilter(terms);
  const tree = createTopicTree(terms, choice, applyAndStep);
  const chips = createLabelChips(terms, choice, applyAndStep);
  const stepper = createStepper(show, () => {
    choose({});
    search.focus({ preventScroll: true });
  });
  const reader = terms.sources.some(({ kind }) => kind !== "page") ? createReader(terms, onAction) : null;
  const search = h("input", {
    type: "search",
    id: "search",
    "aria-label": t("search"),
    placeholder: t("searchHint"),
    autocomplete: "off",
  });
  const nothingFound = h("p", { class: "note" }, t("noMatchesHint"));
  /** @type {Passage[] | null} */
  let matches = null;

  function apply() {
    const outcome = filter(choice);
    matches = outcome.matches;
    if (search.value !== choice.query) search.value = choice.query;
    nothingFound.hidden = outcome.topicCounts.size > 0;
    tree.update(outcome);
    chips.update(outcome);
    stepper.update(matches);
    reader?.filter(matches, choice.labels.size > 0);
    onAction({ type: "filter", matches });
  }

  function applyAndStep() {
    apply();
    stepper.step(1);
  }

  /** @param {Partial<Choice>} only */
  function choose(only) {
    Object.assign(choice, emptyChoice(), only);
    apply();
  }

  /** @param {Passage} passage */
  function show(passage) {
    // A fact or a flag may lie outside the filter, where it would be dimmed or hidden.
    if (matches && !matches.includes(passage)) choose({});
    tree.markTopicsOf(passage.clause);
    if (sourceOf(terms, passage.clause)?.kind === "page") onAction({ type: "show", passage });
    else reader?.show(passage);
  }

  search.addEventListener("input", () => {
    choice.query = search.value;
    apply();
  });
  search.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter") stepper.step(shiftKey ? -1 : 1);
  });

  const overview = h(
    "div",
    { class: "overview" },
    terms.unread.length > 0 && unreadLinks(terms.unread, terms.taxonomy),
    factsSection(terms, show),
    flagsSection(terms, show),
    h(
      "section",
      { class: "topics" },
      h("h2", {}, t("topics")),
      h("div", { class: "search" }, icon("search"), search),
      tree.element,
      nothingFound,
    ),
    chips.element,
    h(
      "div",
      { class: "closing" },
      ...remarks(terms).map((remark) => h("p", { class: "note" }, remark)),
      button({ class: "button keep-copy" }, () => onAction({ type: "keep_copy" }), icon("save"), t("keepCopy")),
    ),
  );
  apply();
  tree.revealChosen();

  /** @param {HTMLElement | undefined} element */
  function scrollTo(element) {
    if (!element) return;
    const top = element.getBoundingClientRect().top - overview.getBoundingClientRect().top;
    if (top < 0 || top + element.offsetHeight > overview.clientHeight)
      overview.scrollTop += top - overview.clientHeight / 3;
  }

  let selected = -1;
  return {
    element: h("div", { class: "results" }, overview, stepper.element, reader?.element),
    overview,

    /** @param {number} clause */
    select(clause) {
      if (!terms.report.clauses[clause]) return;
      selected = clause;
      tree.markTopicsOf(clause);
      stepper.continueFrom(clause);
    },

    /** @param {string} topic */
    filterByTopic(topic) {
      choose({ topics: new Set([topic]) });
      stepper.continueFrom(selected);
      scrollTo(tree.revealChosen());
    },

    /** @param {string} label */
    filterByLabel(label) {
      choose({ labels: new Set([label]) });
      stepper.continueFrom(selected);
      scrollTo(chips.element);
    },
  };
}

/**
 * What explains the look of the text.
 * @param {Terms} terms
 */
function remarks({ report: { clauses }, sources }) {
  const business = clauses.filter((clause) => clause.business_only).length;
  const unsure = clauses.filter((clause) => clause.unsure).length;
  return [
    business > 0 && counted("business", business),
    unsure > 0 && counted("unsure", unsure),
    sources.length > 1 && t("readFrom", sources.map(({ title, kind }) => title || t(`source_${kind}`)).join(" · ")),
  ].filter(Boolean);
}
