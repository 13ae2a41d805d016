/** Whether the terms have changed since they were analysed, or only what stands beside them. */

import { lastAtMost } from "./ink.js";
import { lineage } from "./tree.js";

/** @import { Clause } from "../../shared/types.js" */
/** @import { Piece, Snapshot } from "./snapshot.js" */

/**
 * @typedef {object} Change
 * @property {(number | null)[]} starts Where each clause is now; null if it is not there as it was.
 * @property {string} news What may be new in the terms. Empty if nothing is.
 * @property {boolean} isSmall
 */

const SMALL_CHANGE = 200; // characters
const LONGEST_LABEL = 25;
const WORDS_OF_A_PASSAGE = 3; // a banner may have a legal word or two

/** The tags and classes down to a text. A new clause has those of an old one, and a carousel has not. @param {Piece} piece */
function shapeOf({ node }) {
  const elements = lineage(node).slice(0, -2); // the classes of <html> and <body> come and go
  return elements.map(({ localName, classList }) => `${localName}.${classList[0] ?? ""}`).join();
}

export class Baseline {
  hasHiddenText = false;
  /** @type {string[]} The ink of each clause, as the page had it. */
  #inks;
  /** @type {Set<string>} */
  #shapes = new Set();
  /** @type {Set<string>} The texts that the server has judged. One that was unseen may yet come into sight. */
  #judged = new Set();

  /** @param {Snapshot} snapshot @param {Clause[]} clauses */
  constructor({ ink, pieces }, clauses) {
    this.#inks = clauses.map(({ span }) => ink.slice(...span));
    for (const piece of pieces) {
      const clause = clauses[lastAtMost(clauses, piece.start, ({ span }) => span[0])];
      const isInClause = clause !== undefined && piece.start < clause.span[1];
      if (isInClause && piece.text.length > LONGEST_LABEL) this.#shapes.add(shapeOf(piece));
      if (isInClause || !piece.isUnseen) this.#judged.add(piece.text);
      else this.hasHiddenText ||= piece.text.length > LONGEST_LABEL;
    }
  }

  /** @param {Snapshot} snapshot @returns {Change} */
  compare({ ink, pieces }) {
    let cursor = 0;
    let altered = "";
    let missing = 0;
    const starts = this.#inks.map((clause) => {
      const start = ink.indexOf(clause, cursor);
      if (start >= 0) cursor = start + clause.length;
      else if (missing++ === 0) altered = `…${ink.slice(cursor, cursor + clause.length + SMALL_CHANGE)}`;
      return start < 0 ? null : start;
    });
    const fresh = pieces.filter((piece) => !piece.isUnseen && !this.#judged.has(piece.text));
    const textOf = (/** @type {Piece[]} */ some) => some.map(({ text }) => text).join(" ");
    const isPassage = klauselWords.legalWordsIn(textOf(fresh)).size >= (starts.length > 0 ? WORDS_OF_A_PASSAGE : 1);
    const added = textOf(
      isPassage
        ? fresh
        : fresh.filter((piece) => piece.text.length > LONGEST_LABEL && this.#shapes.has(shapeOf(piece))),
    );
    const isSmall = missing <= 1 && missing < starts.length && added.length <= SMALL_CHANGE;
    return { starts, news: altered + added, isSmall };
  }
}
