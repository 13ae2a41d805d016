/** A finished report: joins the sections, the filter and the text. */

/** @import { Passage, ViewAction } from "../shared/types.js" */
/** @import { Choice } from "./filter.js" */
/** @import { Terms } from "./terms.js" */

import { t } from "../shared/i18n.js";
import { documentsSection } from "./documents.js";
import { button, h, icon } from "./dom.js";
import { factsSection } from "./facts.js";
import { createFilter, emptyChoice } from "./filter.js";
import { flagsSection } from "./flags.js";
import { createReader } from "./full-text.js";
import { jumpBar } from "./jumps.js";
import { createLabelChips } from "./labels.js";
import { businessBanner, legend } from "./remarks.js";
import { createStepper } from "./stepper.js";
import { slicer, sourceOf } from "./terms.js";
import { createTopicTree } from "./topics.js";

const MARGIN_PX = 6;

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
  const reader = createReader(terms, onAction);
  const search = h("input", {
    type: "search",
    id: "search",
    "aria-label": t("search"),
    placeholder: t("searchHint"),
    autocomplete: "off",
  });
  const nothingFound = h("p", { class: "note" }, t("noMatchesHint"));
  // A screen reader notices neither a highlight nor a scroll.
  const spoken = h("p", { class: "visually-hidden spoken", role: "status", lang: terms.report.language });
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
    reader.filter(matches, choice.labels.size > 0);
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
    const onPage = sourceOf(terms, passage.clause).kind === "page";
    if (onPage) onAction({ type: "show", passage });
    if (!onPage || reader.isOpen()) reader.show(passage);
    spoken.textContent = slicer(terms.report.clauses[passage.clause].text)(passage.start, passage.end);
  }

  search.addEventListener("input", () => {
    choice.query = search.value;
    apply();
  });
  search.addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter") stepper.step(shiftKey ? -1 : 1);
  });

  const keepCopy = () => onAction({ type: "keep_copy" });
  const facts = factsSection(terms, show);
  const flags = flagsSection(terms, show);
  const topics = h(
    "section",
    { class: "topics" },
    h("h2", {}, t("topics")),
    h("div", { class: "search" }, icon("search"), search),
    nothingFound,
    tree.element,
  );
  const overview = h(
    "div",
    { class: "overview" },
    documentsSection(terms, onAction),
    businessBanner(terms),
    facts,
    flags.section,
    topics,
    chips.element,
    h(
      "div",
      { class: "closing" },
      ...legend(terms),
      button({ class: "button keep-copy" }, keepCopy, icon("save"), t("keepCopy")),
    ),
  );
  const targets = [
    { name: t("glanceShort"), section: facts },
    { name: t("worthALook"), ...flags },
    { name: t("topics"), section: topics },
  ];
  apply();
  tree.revealChosen();

  /**
   * Scrolls the overview as little as shows the element, or its start. `scrollIntoView` would move the page too.
   * @param {Element | null | undefined} element
   */
  function keepInView(element) {
    if (!element) return;
    const inner = element.getBoundingClientRect();
    const outer = overview.getBoundingClientRect();
    overview.scrollTop += Math.min(
      inner.top - outer.top - MARGIN_PX,
      Math.max(0, inner.bottom - outer.bottom + MARGIN_PX),
    );
  }

  // The stepper and the text take room from the overview, and must not cover what was just clicked.
  overview.addEventListener("change", ({ target }) => keepInView(/** @type {Element} */ (target).closest("li")));
  overview.addEventListener("click", ({ target }) => {
    const clicked = /** @type {Element} */ (target).closest("button");
    keepInView(clicked?.closest(".flag") ?? clicked);
  });

  let selected = -1;
  return {
    element: h(
      "div",
      { class: "results" },
      jumpBar(overview, targets, keepCopy),
      overview,
      stepper.element,
      reader.element,
      spoken,
    ),
    overview,
    step: stepper.step,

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
      keepInView(tree.revealChosen());
    },

    /** @param {string} label */
    filterByLabel(label) {
      choose({ labels: new Set([label]) });
      stepper.continueFrom(selected);
      keepInView(chips.element);
    },
  };
}
