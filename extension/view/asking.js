/** The question box with its answer under it. */

/** @import { Answer, Passage, Problem } from "../shared/types.js" */
/** @import { Server } from "./panel.js" */
/** @import { Terms } from "./terms.js" */

import { t } from "../shared/i18n.js";
import { describeAnswer } from "./answer.js";
import { h } from "./dom.js";
import { problemAlert } from "./problems.js";
import { createQuestionBox } from "./question-box.js";

/**
 * @param {Terms} terms
 * @param {Server} server
 * @param {object} around
 * @param {ReturnType<typeof import("./stepper.js").createStepper>} around.stepper
 * @param {(passage: Passage) => void} around.show
 * @param {(question: string) => void} around.onTyped
 * @param {(first: Passage | undefined) => void} around.onAnswered Not for a question from before this report.
 */
export function createAsking(terms, server, { stepper, show, onTyped, onAnswered }) {
  const answer = h("div", { class: "answer" });
  let isFresh = false;

  const box = createQuestionBox(terms, server, {
    onStep: stepper.step,

    onTyped(question) {
      isFresh = true;
      answer.ariaBusy = "true";
      stepper.update(null);
      onTyped(question);
    },

    /** @param {Answer | Problem} outcome */
    onAnswer(outcome) {
      answer.ariaBusy = "false";
      if ("status" in outcome) return answer.replaceChildren(problemAlert(t("askFailed"), outcome));
      const { parts, stops, first } = describeAnswer(terms, outcome, show, () => stepper.step(1));
      answer.replaceChildren(...parts);
      stepper.update(stops.length > 0 ? stops : null);
      if (isFresh) onAnswered(first);
    },
  });

  return {
    element: h("section", { class: "asking" }, box.element, answer),
    focus: box.focus,
    restore: box.restore,
    answerHeight: () => answer.offsetHeight,

    clear() {
      box.clear();
      answer.replaceChildren();
    },
  };
}
