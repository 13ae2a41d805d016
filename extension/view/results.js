/** A finished report: joins the sections, the filter and the text. */

/** @import { Passage, ViewAction } from "../shared/types.js" */
/** @import { Choice } from "./filter.js" */
/** @import { Terms } from "./terms.js" */

import { t } from "../shared/i18n.js";
import { createAsking } from "./asking.js";
import { documentsSection } from "./documents.js";
import { button, h, icon } from "./dom.js";
import { createFacts } from "./facts.js";
import { createFilter } from "./filter.js";
import { flagsSection } from "./flags.js";
import { createReader } from "./full-text.js";
import { jumpBar } from "./jumps.js";
import { createCopyKeeper } from "./keep-copy.js";
import { createLabelChips } from "./labels.js";
import { businessBanner, legend } from "./remarks.js";
import { createSinceCopy } from "./since-copy.js";
import { createStepper } from "./stepper.js";
import { sourceOf, wordsOf } from "./terms.js";
import { createTopicTree } from "./topics.js";

const MARGIN_PX = 6;
const FIRST_FLAG_PX = 96; // the heading of "Worth a look", and the start of what is under it

/**
 * @param {Terms} terms
 * @param {Choice} choice Changed in place, so that it outlives a fresh report of the same page.
 * @param {(action: ViewAction) => void} onAction
 * @param {import("./panel.js").Server} server
 * @param {number} scrolled How far the overview was scrolled before this report.
 */
export function createResults(terms, choice, onAction, server, scrolled) {
  const filter = createFilter(terms);
  const tree = createTopicTree(terms, choice, applyAndStep);
  const chips = createLabelChips(terms, choice, applyAndStep);
  const stepper = createStepper(show, () => {
    const wasAsked = choice.question !== "";
    choose({});
    if (wasAsked) asking.focus();
    else topics.focus({ preventScroll: true });
  });
  const reader = createReader(terms, onAction);
  const asking = createAsking(terms, server, { stepper, show, onTyped, onAnswered });
  const nothingFound = h("p", { class: "note" }, t("noMatchesHint"));
  // A screen reader notices neither a highlight nor a scroll.
  const spoken = h("p", { class: "visually-hidden spoken", role: "status", lang: terms.report.language });
  /** @type {Passage[] | null} */
  let matches = null;

  /** @param {boolean} isNew The report is, and not the choice: the page keeps its mark. */
  function apply(isNew = false) {
    const outcome = filter(choice);
    matches = outcome.matches;
    nothingFound.hidden = outcome.topicCounts.size > 0;
    tree.update(outcome);
    chips.update(outcome);
    stepper.update(matches);
    reader.filter(matches, choice.labels.size > 0);
    onAction({ type: "filter", matches, keepsMark: isNew });
  }

  function applyAndStep() {
    choose({ topics: choice.topics, labels: choice.labels });
    stepper.step(1);
  }

  /** @param {Partial<Choice>} only */
  function choose(only) {
    Object.assign(choice, { topics: new Set(), labels: new Set(), question: "" }, only);
    if (!choice.question) asking.clear();
    apply();
  }

  /** @param {string} question */
  function onTyped(question) {
    if (matches || !question.trim()) choose({ question: question.trim() });
    choice.question = question;
  }

  /** @param {Passage | undefined} first */
  function onAnswered(first) {
    if (first) show(first);
    else onAction({ type: "filter", matches: null }); // takes the mark off the last answer
    keepInView(asking.element);
  }

  /** @param {Passage} passage */
  function show(passage) {
    // A fact or a flag may lie outside the filter, where it would be dimmed or hidden.
    if (matches && !matches.includes(passage)) choose({});
    if (choice.question) stepper.continueFrom(passage.clause, passage);
    tree.markTopicsOf(passage.clause);
    const onPage = sourceOf(terms, passage.clause).kind === "page";
    if (onPage) onAction({ type: "show", passage });
    if (!onPage || reader.isOpen()) reader.show(passage);
    spoken.textContent = wordsOf(terms, passage);
  }

  const sinceCopy = createSinceCopy(terms, server, onAction, show);
  const copy = createCopyKeeper(terms, server, {
    onKept: sinceCopy.refresh,
    onMyTerms: () => onAction({ type: "my_terms" }),
  });
  const facts = createFacts(terms, choice.opened, show);
  const flags = flagsSection(terms, show);
  const topics = h("section", { class: "topics" }, h("h2", {}, t("topics")), nothingFound, tree.element);
  const overview = h(
    "div",
    { class: "overview" },
    documentsSection(terms, onAction),
    businessBanner(terms),
    sinceCopy.element,
    asking.element,
    facts.element,
    flags.section,
    topics,
    chips.element,
    h(
      "div",
      { class: "closing" },
      ...legend(terms),
      button({ class: "button keep-copy" }, copy.keep, icon("save"), t("keepCopy")),
    ),
  );
  const targets = [
    { name: t("glanceShort"), section: facts.element },
    { name: t("worthALook"), ...flags },
    { name: t("topics"), section: topics },
  ];
  apply(true);
  tree.revealChosen();
  asking.restore(choice.question);

  // Only once it has a size, which it lacks in a collapsed sidebar.
  const firstLayout = new ResizeObserver(() => {
    if (!overview.clientHeight) return;
    firstLayout.disconnect();
    facts.foldUntil(() => flags.section.offsetTop - asking.answerHeight() + FIRST_FLAG_PX <= overview.clientHeight);
    if (scrolled) overview.scrollTop = scrolled;
  });
  firstLayout.observe(overview);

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
      jumpBar(overview, targets, copy.keep),
      copy.element,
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
