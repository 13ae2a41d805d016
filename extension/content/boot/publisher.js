/** Tells the top frame what this frame has found, whenever that changes. */

import { TOP_FRAME } from "../../shared/messages.js";

/** @import { Deliver, Findings } from "../../shared/messages.js" */

const ATTEMPTS = 60;
const PAUSE_MS = 500;

/** What findings are made of; reports are compared by identity. @param {Findings} findings @returns {unknown[]} */
function partsOf(findings) {
  if (findings.status !== "read") return Object.values(findings);
  return [findings.reason, findings.unread, ...findings.texts.flatMap(({ kind, report }) => [kind, report])];
}

export class Publisher {
  #latest = partsOf({ status: "idle" });
  #deliver;

  /** @param {Deliver} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /** @param {Findings} findings @param {boolean} asked Whether the shopper just asked for them. */
  async publish(findings, asked = false) {
    const parts = partsOf(findings);
    if (!asked && parts.length === this.#latest.length && parts.every((part, i) => part === this.#latest[i])) return;
    this.#latest = parts;
    // A frame can be read before the page around it has finished loading.
    for (let attempt = 0; attempt < ATTEMPTS && parts === this.#latest; attempt++) {
      if (await this.#deliver(TOP_FRAME, "findings", { findings, asked })) return;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}
