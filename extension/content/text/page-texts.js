/** Keeps a report in step with each part of the page that holds terms, and asks the server only when those change. */

import { ask } from "../../shared/messages.js";
import { answerTo } from "../../shared/server.js";
import { Anchors } from "./anchors.js";
import { Baseline } from "./changes.js";
import { takeSnapshot } from "./snapshot.js";
import { isOnShow } from "./visibility.js";

/** @import { Report } from "../../shared/types.js" */
/** @import { Part } from "./parts.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @typedef {{id: string, part: Part, report: Report, anchors: Anchors, baseline: Baseline, options: string}} PageText */

const FIRST_PATIENCE_MS = 1_300; // longer than a countdown's tick
const LONGEST_WAIT_MS = 60_000;

/** @param {Snapshot} a @param {Snapshot} b */
const isSame = (a, b) => a.html === b.html && a.pieces.every(({ node }, index) => node === b.pieces[index]?.node);

export class PageTexts {
  /** @type {PageText[]} */
  all = [];
  #count = 0;
  #generation = 0;
  #patience = FIRST_PATIENCE_MS;
  /** @type {{news: string, first: number, latest: number} | null} A small change that has not come to rest. */
  #unrest = null;
  #lastNews = -Infinity;
  #timer = 0;
  #onDue;

  /** @param {() => void} onDue A change that was put off is to be looked at again. */
  constructor(onDue) {
    this.#onDue = onDue;
  }

  /** The same text would now get another report. */
  outdate() {
    this.#generation++;
  }

  /** Whether these are a whole page in sight, with no hidden text that a click could bring in. */
  isAllJudged() {
    return (
      this.all.length > 0 &&
      this.all.every(({ part, baseline }) => part.form === "page" && isOnShow(part) && !baseline.hasHiddenText)
    );
  }

  /** Until this resolves, `all` and with it the highlights stay as they were. @param {Part[]} parts @param {boolean} force */
  async follow(parts, force) {
    const earlier = this.all;
    this.all = await Promise.all(parts.map((part) => this.#read(part, force, earlier)));
  }

  /** @param {Part} part @param {boolean} force @param {PageText[]} earlier @returns {Promise<PageText>} */
  async #read(part, force, earlier) {
    const options = `${force} ${this.#generation}`;
    const snapshot = await takeSnapshot(part);
    // A page that renders itself anew has the same text in other elements.
    const rivals = earlier.filter(({ part: { root } }) => root === part.root || !root.isConnected);
    for (const text of rivals.filter((rival) => rival.options === options)) {
      if (isSame(snapshot, text.anchors.snapshot) && !this.#unrest) return { ...text, part };
      const change = text.baseline.compare(snapshot);
      if (change.news && !(change.isSmall && this.#putsOff(change.news))) continue;
      return { ...text, part, anchors: await Anchors.of(snapshot, text.report.clauses, change.starts, text.anchors) };
    }
    const report = await answerTo(ask("analyze", { content: { html: snapshot.html }, force }));
    const { clauses } = report;
    const anchors = await Anchors.of(
      snapshot,
      clauses,
      clauses.map(({ span }) => span[0]),
    );
    // The mark and the filter name a text by its id, and hold as long as it has the same clauses.
    const textsOf = (/** @type {Report} */ some) => some.clauses.map(({ text }) => text).join();
    const same = earlier.find((text) => text.part.root === part.root && textsOf(text.report) === textsOf(report));
    return {
      id: same?.id ?? `text ${this.#count++}`,
      part,
      report,
      anchors,
      baseline: new Baseline(snapshot, clauses),
      options,
    };
  }

  /**
   * A countdown or a carousel amid the terms never comes to rest, or for less long than the next wait.
   * What the shopper has just caused is read at once, unless things were changing anyway.
   * @param {string} news
   */
  #putsOff(news) {
    const now = performance.now();
    const isCaused = navigator.userActivation.isActive && now - this.#lastNews > this.#patience;
    if (news !== this.#unrest?.news) this.#unrest = { news, first: this.#unrest?.first ?? now, latest: now };
    this.#lastNews = this.#unrest.latest;
    const wait = Math.min(this.#unrest.latest + this.#patience, this.#unrest.first + LONGEST_WAIT_MS) - now;
    clearTimeout(this.#timer);
    if (wait > 0 && !isCaused) {
      this.#timer = window.setTimeout(this.#onDue, wait);
      return true;
    }
    this.#unrest = null;
    if (wait <= 0) this.#patience *= 2;
    return false;
  }
}
