/** Maps a report's clauses to ranges of the page, and a place in the page back to its clause. */

import { inkOf, inkOffsets, isInkOf, lastAtMost } from "./ink.js";
import { inSlices } from "./slices.js";

/** @import { Clause, Passage } from "../../shared/types.js" */
/** @import { Piece, Snapshot } from "./snapshot.js" */

/**
 * How far into a clause's place on the page a character of its ink stands. The server leaves out what is struck or
 * hidden, and adds a table's headings.
 * @param {Clause} clause
 * @param {number} offset
 * @param {"start" | "end"} edge An end stays before what is left out there.
 */
function pageOffset({ edits }, offset, edge) {
  let shift = 0;
  for (const [at, leftOut, added] of edits) {
    if (at < offset || (at === offset && edge === "start")) shift += leftOut - Math.min(added, offset - at);
  }
  return offset + shift;
}

/** Whether the page has the clause's text here, at least up to the first edit. @param {string} ink @param {Clause} clause */
function holds(ink, { text, edits }) {
  if (edits.length === 0) return ink !== "" && isInkOf(ink, text);
  return isInkOf(ink.slice(0, edits[0][0]), inkOf(text).slice(0, edits[0][0]));
}

export class Anchors {
  /** @type {Range[][]} For each clause; empty where the page does not hold the clause's text. */
  ranges = [];
  /** @type {WeakMap<Piece, number[]>} */
  #offsets = new WeakMap();
  /** @type {Map<string, Range[]>} */
  #passages = new Map();
  #starts;

  /** @param {Snapshot} snapshot @param {Clause[]} clauses @param {(number | null)[]} starts */
  constructor(snapshot, clauses, starts) {
    this.snapshot = snapshot;
    this.clauses = clauses;
    this.#starts = starts;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Clause[]} clauses
   * @param {(number | null)[]} starts Where each clause is in the ink now; null if it has changed since it was analysed.
   * @param {Anchors} [earlier] A clause that has changed keeps its ranges from these until it is analysed again.
   */
  static async of(snapshot, clauses, starts, earlier) {
    const anchors = new Anchors(snapshot, clauses, starts);
    await inSlices(() => {
      const index = anchors.ranges.length;
      const [clause, start] = [clauses[index], starts[index]];
      if (!clause) return false;
      const end = (start ?? 0) + clause.span[1] - clause.span[0];
      if (start === null) anchors.ranges.push(earlier?.ranges[index] ?? []);
      else anchors.ranges.push(holds(snapshot.ink.slice(start, end), clause) ? anchors.#between(start, end) : []);
      return true;
    });
    return anchors;
  }

  /** @param {Passage} passage @returns {Range[]} */
  rangesOf({ clause, start, end }) {
    const whole = this.ranges[clause] ?? [];
    if (whole.length === 0 || this.#starts[clause] === null) return whole;
    if (start === 0 && end >= this.clauses[clause].text.length) return whole;
    const key = `${clause} ${start} ${end}`;
    const ranges =
      this.#passages.get(key) ??
      this.#between(this.#position(clause, start, "start"), this.#position(clause, end, "end"));
    this.#passages.set(key, ranges);
    return ranges;
  }

  /** The clause, and the sentence of it, that a caret position lies in. @param {Node} node @param {number} offset */
  find(node, offset) {
    const piece = this.snapshot.pieces.find((candidate) => candidate.node === node);
    if (!piece) return null;
    const position = piece.start + Math.min(inkOf(piece.text.slice(0, offset)).length, inkOf(piece.text).length - 1);
    const clause = this.#starts.findLastIndex((start) => start !== null && start <= position);
    if (clause < 0) return null;
    const startOf = (/** @type {{start: number}} */ { start }) => this.#position(clause, start, "start");
    return { clause, sentence: Math.max(lastAtMost(this.clauses[clause].sentences, position, startOf), 0) };
  }

  /** @param {number} index Of a clause. @param {number} codePoints Into its text. @param {"start" | "end"} edge */
  #position(index, codePoints, edge) {
    const clause = this.clauses[index];
    const { text, span } = clause;
    const before = /[\ud800-\udbff]/.test(text) ? [...text].slice(0, codePoints).join("") : text.slice(0, codePoints);
    return (this.#starts[index] ?? 0) + Math.min(pageOffset(clause, inkOf(before).length, edge), span[1] - span[0]);
  }

  /** @param {number} start @param {number} end */
  #between(start, end) {
    const { pieces } = this.snapshot;
    if (start >= end || pieces.length === 0) return [];
    const [first, last] = [start, end - 1].map((position) => lastAtMost(pieces, position, (piece) => piece.start));
    const ranges = [];
    for (let from = first, to = first; to <= last; to++) {
      if (to < last && pieces[to + 1].run === pieces[to].run) continue;
      const startOffset = from === first ? this.#character(pieces[first], start)[0] : 0;
      const endOffset = to === last ? this.#character(pieces[last], end - 1)[1] : pieces[to].text.length;
      // A node that changed since the snapshot gets no range; the next snapshot is already on its way.
      if ([from, to].every((index) => isUnchanged(pieces[index]))) {
        const range = new Range();
        range.setStart(pieces[from].node, startOffset);
        range.setEnd(pieces[to].node, endOffset);
        ranges.push(range);
      }
      from = to + 1;
    }
    return ranges;
  }

  /** Where a character of the ink starts and ends in its node, with its accents. @param {Piece} piece @param {number} position */
  #character(piece, position) {
    const offsets = this.#offsets.get(piece) ?? inkOffsets(piece.text);
    this.#offsets.set(piece, offsets);
    const offset = offsets[position - piece.start];
    const accents = /^\p{M}*/u.exec(piece.text.slice(offset + 1, offset + 9))?.[0] ?? "";
    return [/[\udc00-\udfff]/.test(piece.text[offset]) ? offset - 1 : offset, offset + 1 + accents.length];
  }
}

/** @param {Piece} piece */
function isUnchanged({ node, text }) {
  return node.isConnected && node.length === text.length;
}
