/** Asking the server, by way of the background, with its absence as an exception. */

/** @import { Outcome } from "../shared/messages.js" */
/** @import { Problem } from "../shared/types.js" */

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
