/** Maps a report's clauses to ranges of the page, and a place in the page back to its clause. */

import { inkOf, inkOffsets, isInkOf, lastAtMost } from "./ink.js";
import { inSlices } from "./slices.js";

/** @import { Clause, Passage } from "../../shared/types.js" */
/** @import { Piece, Snapshot } from "./snapshot.js" */

export class Anchors {
  /** @type {Range[][]} For each clause; empty where the page does not hold the clause's text at its position. */
  ranges = [];
  /** @type {WeakMap<Piece, number[]>} */
  #offsets = new WeakMap();
  /** @type {Map<string, Range[]>} */
  #passages = new Map();
  #shift;

  /** @param {Snapshot} snapshot @param {Clause[]} clauses @param {number} shift */
  constructor(snapshot, clauses, shift) {
    this.snapshot = snapshot;
    this.clauses = clauses;
    this.#shift = shift;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Clause[]} clauses
   * @param {number} shift How far the terms have moved in the ink since they were analysed.
   */
  static async of(snapshot, clauses, shift) {
    const anchors = new Anchors(snapshot, clauses, shift);
    await inSlices(() => {
      const clause = clauses[anchors.ranges.length];
      if (!clause) return false;
      const [start, end] = clause.span.map((position) => position + shift);
      const holds = start < end && isInkOf(snapshot.ink.slice(start, end), clause.text);
      anchors.ranges.push(holds ? anchors.#between(start, end) : []);
      return true;
    });
    return anchors;
  }

  /** @param {Passage} passage @returns {Range[]} */
  rangesOf({ clause, start, end }) {
    const whole = this.ranges[clause] ?? [];
    if (whole.length === 0 || (start === 0 && end >= this.clauses[clause].text.length)) return whole;
    const key = `${clause} ${start} ${end}`;
    const ranges = this.#passages.get(key) ?? this.#between(this.#position(clause, start), this.#position(clause, end));
    this.#passages.set(key, ranges);
    return ranges;
  }

  /** The clause, and the sentence of it, that a caret position lies in. @param {Node} node @param {number} offset */
  find(node, offset) {
    const piece = this.snapshot.pieces.find((candidate) => candidate.node === node);
    if (!piece) return null;
    const position = piece.start + Math.min(inkOf(piece.text.slice(0, offset)).length, inkOf(piece.text).length - 1);
    const clause = lastAtMost(this.clauses, position, ({ span }) => span[0] + this.#shift);
    if (clause < 0) return null;
    const sentence = lastAtMost(this.clauses[clause].sentences, position, ({ start }) => this.#position(clause, start));
    return { clause, sentence: Math.max(sentence, 0) };
  }

  /** The innermost element around all clauses, or around those in the first one's tree. */
  container() {
    const ranges = this.ranges.flat();
    if (ranges.length === 0) return null;
    const around = ranges[0].cloneRange();
    const last = ranges.findLast((range) => range.endContainer.getRootNode() === around.endContainer.getRootNode());
    if (last) around.setEnd(last.endContainer, last.endOffset);
    return elementAround(around.commonAncestorContainer);
  }

  /** @param {number} clause @param {number} codePoints Into its text. */
  #position(clause, codePoints) {
    const { text, span } = this.clauses[clause];
    const before = /[\ud800-\udbff]/.test(text) ? [...text].slice(0, codePoints).join("") : text.slice(0, codePoints);
    return Math.min(span[0] + inkOf(before).length, span[1]) + this.#shift;
  }

  /** @param {number} start @param {number} end */
  #between(start, end) {
    if (start >= end) return [];
    const { pieces } = this.snapshot;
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

/** The node if it is an element, or else the element that it is shown in. @param {Node} node @returns {Element | null} */
export function elementAround(node) {
  return node instanceof Element ? node : parentOf(node);
}

/** The parent as shown, through slots and shadow roots. @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  if (node instanceof ShadowRoot) return node.host;
  const parent = /** @type {Text} */ (node).assignedSlot ?? node.parentNode;
  return parent && elementAround(parent);
}

/** The element that a node is shown in, and those around that one, innermost first. @param {Node} node */
export function lineage(node) {
  const elements = [];
  for (let element = elementAround(node); element; element = parentOf(element)) elements.push(element);
  return elements;
}
