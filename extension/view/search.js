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
 * True while a keyword is being typed ("refu"), and for a question that holds it ("how do refunds work").
 * @param {string} query
 * @param {string} keyword
 */
function evokes(query, keyword) {
  const stem = (/** @type {string} */ words) => (words.trim().length < SHORTEST_STEM ? words : words.trimEnd());
  return keyword.startsWith(stem(query)) || query.includes(stem(keyword));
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
    const evoked = new Set(
      vocabulary.filter(({ keywords }) => keywords.some((keyword) => evokes(query, keyword))).map(({ id }) => id),
    );
    return report.clauses.map(
      ({ topics }, index) =>
        topics.some(({ id }) => evoked.has(id)) || words.every((word) => texts[index].includes(word)),
    );
  };
}
