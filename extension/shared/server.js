/** Asking the server, by way of the background, with its absence as an exception. */

import { ask } from "./messages.js";

/** @import { Outcome } from "./messages.js" */
/** @import { Problem } from "./types.js" */

const RETRY_MS = 1_000;

export class ServerProblem extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.status);
    this.problem = problem;
  }
}

/** @template T @param {Promise<Outcome<T>>} request */
export async function answerTo(request) {
  const outcome = await request;
  if (outcome.status !== "ok") throw new ServerProblem(outcome);
  return outcome.value;
}

/**
 * Asks after the server for as long as it has `problem` and the tab is in view.
 * @param {Problem} problem
 * @param {() => void} onChange
 * @returns {() => void} Stops asking.
 */
export function awaitChange(problem, onChange) {
  const timer = setInterval(async () => {
    if (document.hidden) return;
    const now = chrome.runtime?.id ? await ask("connection", {}) : null;
    if (JSON.stringify(now) !== JSON.stringify(problem)) onChange();
  }, RETRY_MS);
  return () => clearInterval(timer);
}
