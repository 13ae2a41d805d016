/** Tells the top frame what this frame has found, whenever that changes. */

import { TOP_FRAME } from "../../shared/messages.js";

/** @import { Deliver, Findings } from "../../shared/messages.js" */

const ATTEMPTS = 60;
const PAUSE_MS = 500;

/** What findings are made of; reports are compared by identity. @param {Findings} findings @returns {unknown[]} */
function ingredientsOf(findings) {
  if (findings.status !== "read") return Object.values(findings);
  const { reason, documents, texts } = findings;
  return [
    reason,
    JSON.stringify(documents),
    ...texts.flatMap(({ kind, place, adds, report }) => [kind, place, adds, report]),
  ];
}

export class Publisher {
  /** @type {Findings} */
  #latest = { status: "idle" };
  #deliver;

  /** @param {Deliver} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /** The shopper has asked: the sidebar opens at once, with the result if there is one. */
  bringForward() {
    const hasResult = this.#latest.status === "read" && this.#latest.texts.length > 0;
    return this.#send(hasResult ? this.#latest : { status: "loading" }, true);
  }

  /** @param {Findings} findings */
  async publish(findings) {
    const [now, before] = [findings, this.#latest].map(ingredientsOf);
    if (now.length !== before.length || now.some((value, index) => value !== before[index]))
      await this.#send(findings, false);
  }

  /** @param {Findings} findings @param {boolean} asked */
  async #send(findings, asked) {
    this.#latest = findings;
    // A frame can be read before the page around it has finished loading.
    for (let attempt = 0; attempt < ATTEMPTS && findings === this.#latest; attempt++) {
      if (await this.#deliver(TOP_FRAME, "findings", { findings, asked })) return;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}
