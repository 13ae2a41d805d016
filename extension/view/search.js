/** Finds clauses by their own words, and by the everyday words that the taxonomy gives for their topics. */

/** @import { Terms } from "./terms.js" */

import { branches } from "./terms.js";

const SHORTEST_STEM = 4;

/**
 * Makes "Zurück-Schicken" and "zurueck schicken" equal. Each word gets a space before and after it.
 * @param {string} text
 */
function fold(text) {
  const words = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}|\p{Cf}/gu, "")
    .replaceAll("ß", "ss")
    .replace(/([aou])e/g, "$1")
    .match(/[\p{L}\p{N}]+|[§%\p{Sc}]/gu);
  return words ? ` ${words.join(" ")} ` : "";
}

/**
 * Lets the last word go on ("refund" in "refunds"), unless it is so short that it would be found everywhere.
 * @param {string} folded
 */
function stem(folded) {
  return folded.trim().length < SHORTEST_STEM ? folded : folded.trimEnd();
}

/**
 * @param {Terms} terms
 * @returns {(query: string) => boolean[]} For each clause, whether the query finds it.
 */
export function createSearch({ report, taxonomy }) {
  const texts = report.clauses.map(({ heading, text }) => fold(`${heading} ${text}`));
  const vocabulary = [...branches(taxonomy).values()].map(({ topic, leaf }) => ({
    id: leaf.id,
    keywords: [topic, leaf].flatMap(({ name, keywords }) => [...Object.values(name), ...keywords]).map(fold),
  }));

  return (typed) => {
    const query = fold(typed);
    if (!query) return texts.map(() => true);
    const words = query.trim().split(" ");
    /** @param {(keyword: string) => boolean} fits */
    const leaves = (fits) => vocabulary.filter(({ keywords }) => keywords.some(fits)).map(({ id }) => id);
    // A keyword that is being typed ("money ba"), or else the keywords in a question ("how do refunds work").
    const begun = leaves((keyword) => keyword.startsWith(stem(query)));
    const evoked = new Set(begun.length ? begun : leaves((keyword) => query.includes(stem(keyword))));
    return report.clauses.map(
      ({ topics }, index) =>
        topics.some(({ id }) => evoked.has(id)) || words.every((word) => texts[index].includes(word)),
    );
  };
}
