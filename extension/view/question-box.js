/** The box in which the shopper asks. A question lives only in this tab's memory. */

/** @import { Answer, Problem } from "../shared/types.js" */
/** @import { Server } from "./panel.js" */
/** @import { Terms } from "./terms.js" */

import { t, worded } from "../shared/i18n.js";
import { button, h, icon } from "./dom.js";

const PAUSE_MS = 120;
const LONGEST_QUESTION = 1_000;

/**
 * @param {Terms} terms
 * @param {Server} server
 * @param {object} listeners
 * @param {(question: string) => void} listeners.onTyped Any earlier answer is out of date.
 * @param {(answer: Answer | Problem) => void} listeners.onAnswer Only ever for what is in the box now.
 * @param {(direction: 1 | -1) => void} listeners.onStep
 */
export function createQuestionBox({ report }, server, { onTyped, onAnswer, onStep }) {
  // No spellcheck: some browsers send the text to their maker for it.
  const input = h("input", {
    type: "search",
    id: "question",
    "aria-label": t("ask"),
    placeholder: t("askHint"),
    maxlength: LONGEST_QUESTION,
    autocomplete: "off",
    spellcheck: "false",
  });
  const suggestions = h("ul", { class: "card suggestions", "aria-label": t("suggestions") });
  const element = h("div", { class: "question", role: "search" }, icon("search"), input, suggestions);
  let answered = "";
  let isAsking = false;
  let timer = 0;

  /** One request at a time, so that fast typing builds no queue. */
  async function ask() {
    clearTimeout(timer);
    const question = input.value.trim();
    if (isAsking || !question) return;
    isAsking = true;
    const outcome = await server.question({ report, question });
    isAsking = false;
    if (!element.isConnected) return;
    if (question !== input.value.trim()) return ask();
    answered = outcome.status === "ok" ? question : "";
    onAnswer(outcome.status === "ok" ? outcome.value : outcome);
  }

  /** @param {string} question */
  function put(question) {
    if (input.value !== question) input.value = question;
    if (answered && question.trim() === answered) return;
    answered = "";
    clearTimeout(timer);
    timer = window.setTimeout(ask, PAUSE_MS);
    onTyped(question);
  }

  async function suggest() {
    const outcome = suggestions.hasChildNodes() ? null : await server.suggestions({ report });
    if (outcome?.status !== "ok") return;
    const items = outcome.value.questions.map(worded).map((question) => {
      const choose = () => {
        input.focus();
        put(question);
      };
      return h("li", {}, button({}, choose, question));
    });
    suggestions.replaceChildren(...items);
  }

  input.addEventListener("focus", suggest);
  input.addEventListener("input", () => put(input.value));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) answered ? onStep(event.shiftKey ? -1 : 1) : ask();
    if (event.key === "Escape" && input.value) {
      event.preventDefault();
      put("");
    }
  });
  element.addEventListener("keydown", (event) => {
    if (input.value || event.altKey || !/^Arrow(Up|Down)$/.test(event.key)) return;
    event.preventDefault();
    const stops = [input, ...suggestions.querySelectorAll("button")];
    const place = stops.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    stops[place + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  });

  return {
    element,
    focus: () => input.focus({ preventScroll: true }),

    clear() {
      input.value = answered = "";
    },

    /** @param {string} question */
    restore(question) {
      input.value = question;
      ask();
    },
  };
}
