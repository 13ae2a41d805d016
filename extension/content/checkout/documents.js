/** The documents that a page links to, and what has become of each. Each is read by itself, and shown as it arrives. */

import { ask } from "../../shared/messages.js";
import { answerTo, ServerProblem } from "../../shared/server.js";
import { documentAt } from "./candidates.js";

/** @import { Content, Text } from "../../shared/messages.js" */
/** @import { Problem, Report, TermsDocument } from "../../shared/types.js" */
/** @import { Part } from "../text/parts.js" */
/** @import { PlacedLink } from "./guide.js" */

/**
 * @typedef {object} Linked
 * @property {PlacedLink} link
 * @property {number} requests How often the shopper has asked for it.
 * @property {boolean} isBusy
 * @property {boolean} isDue It has been asked for, and has no outcome that still holds.
 * @property {Content} [content] Kept, so that it can be analysed again without asking the shop.
 * @property {Report} [report]
 * @property {Pick<TermsDocument, "cause" | "error">} [failure]
 */

/** These pages are not terms, but often hold the answers. @param {PlacedLink["kind"]} kind */
export const isInformation = (kind) => kind === "shipping" || kind === "returns";

/** They are read by force, as would be a home page that answers in their place. @param {Report} report */
const isInformative = ({ clauses }) =>
  clauses.some(({ heading, text }) => klauselWords.pattern("link").test(`${heading} ${text}`));

export class Documents {
  /** @type {Map<string, Linked>} In the order of their weight. */
  #all = new Map();
  /** @type {Part[]} */
  #parts = [];
  #onArrival;

  /** @param {(problem?: Problem) => void} onArrival A document has its outcome, or the server is away. */
  constructor(onArrival) {
    this.#onArrival = onArrival;
  }

  /** What the page no longer links to is forgotten. @param {PlacedLink[]} links @param {Part[]} parts */
  list(links, parts) {
    const earlier = this.#all;
    this.#all = new Map();
    this.#parts = parts;
    for (const link of links.filter(({ role, href }) => role !== "other" || href)) {
      let id = documentAt(link.href) || link.label;
      while (this.#all.has(id)) id += "'"; // two sellers' buttons may have one label
      this.#all.set(id, Object.assign(earlier.get(id) ?? { requests: 0, isBusy: false, isDue: false }, { link }));
    }
  }

  /** @param {string} id */
  get(id) {
    return this.#all.get(id);
  }

  /** @param {string[] | null} ids Null for all that belong to this purchase. One that has been read is left as it is. */
  request(ids) {
    for (const [id, linked] of this.#all) {
      const isMeant = linked.link.role !== "other" && (ids?.includes(id) ?? true);
      if (isMeant && !linked.report && !linked.isDue)
        Object.assign(linked, { requests: linked.requests + 1, isDue: true, failure: undefined });
    }
  }

  /** The same text would now get another report. */
  outdate() {
    for (const linked of this.#all.values()) linked.isDue ||= linked.report !== undefined;
  }

  /** Starts on all that is due. @param {boolean} force */
  advance(force) {
    for (const linked of this.#all.values()) if (linked.isDue && !linked.isBusy) this.#read(linked, force);
  }

  /** @returns {TermsDocument[]} */
  describe() {
    return [...this.#all].map(([id, { link, report, failure, isDue, content }]) => {
      const waiting = link.role === "other" ? "other" : "offered";
      const status = report ? "read" : isDue ? "reading" : failure ? "not_read" : waiting;
      return {
        id,
        label: titleOf(link),
        url: content?.url || link.href,
        kind: link.kind,
        status,
        unread: report?.unread,
        ...failure,
      };
    });
  }

  /** @returns {Text[]} */
  texts() {
    return [...this.#all].flatMap(([id, { link, report, content }]) =>
      report
        ? {
            id,
            title: titleOf(link),
            url: content?.url || location.href,
            kind: link.kind,
            report,
            place: "linked",
            adds: true,
          }
        : [],
    );
  }

  /** @param {Linked} linked @param {boolean} force */
  async #read(linked, force) {
    linked.isBusy = true;
    /** @type {Problem | undefined} */
    let outage;
    try {
      await this.#tryWays(linked, force || isInformation(linked.link.kind));
    } catch (error) {
      const problem = error instanceof ServerProblem ? error.problem : null;
      if (problem && problem.status !== "failed") outage = problem;
      else linked.failure = { cause: "failed", error: problem?.error };
    }
    Object.assign(linked, { isBusy: false, isDue: outage !== undefined });
    this.#onArrival(outage);
  }

  /** The first way that gives a text wins. A few lines do only if no way to more has failed. Otherwise the first that failed gives the cause. @param {Linked} linked @param {boolean} force */
  async #tryWays(linked, force) {
    const analyze = (/** @type {Content} */ content) => answerTo(ask("analyze", { content, force }));
    if (linked.content) {
      linked.report = await analyze(linked.content);
      return;
    }
    const { waysTo } = await import("./obtaining.js");
    const otherLinks = [...this.#all.values()].flatMap((other) => (other === linked ? [] : other.link));
    const ways = waysTo(linked.link, { parts: this.#parts, otherLinks, isPatient: linked.requests > 1 });
    /** @type {Pick<Linked, "content" | "report"> | undefined} */
    let fewLines;
    /** @type {TermsDocument["cause"]} */
    let cause;
    /** @type {Report | undefined} */
    let report;
    for (let way = await ways.next(); !way.done; way = await ways.next(report)) {
      const content = way.value;
      report = "cause" in content ? undefined : await analyze(content);
      const hasText = report?.clauses.length && (!isInformation(linked.link.kind) || isInformative(report));
      if (report && hasText && !("cause" in content)) {
        const isShort = isInformation(linked.link.kind) || !content.url; // by its nature, or as the page shows it
        if (isShort || !report.onward) return void Object.assign(linked, { content, report });
        fewLines = { content, report };
        continue;
      }
      if (report?.reason !== "not_terms") fewLines = undefined;
      // "No terms" of a list of links says less than what became of the link in it.
      if (!cause || cause === "not_terms") cause = "cause" in content ? content.cause : (report?.reason ?? "not_terms");
    }
    Object.assign(linked, fewLines ?? { failure: { cause } });
  }
}

/** Empty where the link's words are no name: "here", a whole sentence, or a part of one such as "unseren AGB". @param {PlacedLink} link */
function titleOf({ label }) {
  const { pattern, wordsIn } = klauselWords;
  const [first = "", ...rest] = wordsIn(label);
  const isInflected = pattern("beforeName").test(first) && pattern("terms", "whole").test(rest.join(" "));
  return pattern("link").test(label) && !pattern("assent").test(label) && !isInflected
    ? label[0].toUpperCase() + label.slice(1)
    : "";
}
