/** What the shopper has chosen, and the passages that it leaves. No DOM. */

/** @import { Passage } from "../shared/types.js" */
/** @import { Branch, Terms } from "./terms.js" */

/**
 * Any of the topics and any of the labels; or else a question.
 * @typedef {object} Choice
 * @property {Set<string>} topics Keys of groups, topics and subtopics.
 * @property {Set<string>} labels
 * @property {string} question
 * @property {Map<string, boolean>} opened The groups of facts that they have opened or folded.
 */

/**
 * A count is what choosing that topic or label would find, given the rest of the choice.
 * @typedef {object} Outcome
 * @property {Passage[] | null} matches Null while nothing is chosen.
 * @property {Map<string, number>} topicCounts Clauses by key.
 * @property {Map<string, number>} labelCounts Sentences by label.
 */

import { branchesOf } from "./terms.js";

/** @returns {Choice} */
export function emptyChoice() {
  return { topics: new Set(), labels: new Set(), question: "", opened: new Map() };
}

/**
 * A group may have the id of one of its topics.
 * @param {{id: string}} group
 */
export function groupKey({ id }) {
  return `group/${id}`;
}

/** @param {Branch} branch */
export function keysOf({ group, topic, leaf }) {
  return [groupKey(group), topic.id, leaf.id];
}

/**
 * @param {Terms} terms
 * @returns {(choice: Choice) => Outcome}
 */
export function createFilter(terms) {
  const entries = terms.report.clauses.map((clause) => ({
    keys: [...new Set(branchesOf(clause, terms.taxonomy).flatMap(keysOf))],
    length: [...clause.text].length,
    // A trader's duty is not "your part".
    labelled: clause.sentences.flatMap(({ start, end, label, business_only }) =>
      label && !business_only && !clause.business_only ? [{ start, end, label }] : [],
    ),
  }));

  return ({ topics, labels }) => {
    /** @type {Passage[]} */
    const matches = [];
    const topicCounts = new Map();
    const labelCounts = new Map();
    entries.forEach(({ keys, length, labelled }, clause) => {
      const passages = labels.size ? labelled.filter(({ label }) => labels.has(label)) : [{ start: 0, end: length }];
      if (passages.length) for (const key of keys) increment(topicCounts, key);
      if (topics.size && !keys.some((key) => topics.has(key))) return;
      for (const { label } of labelled) increment(labelCounts, label);
      for (const { start, end } of passages) matches.push({ clause, start, end });
    });
    return { matches: topics.size || labels.size ? matches : null, topicCounts, labelCounts };
  };
}

/**
 * @param {Map<string, number>} counts
 * @param {string} key
 */
function increment(counts, key) {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
