/** Look-ups in a report and its taxonomy. */

/** @import { Clause, Group, Source, Subtopic, Taxonomy, Topic, ViewState } from "../shared/types.js" */
/** @typedef {Extract<ViewState, {status: "ready"}>} Terms */
/** @typedef {{group: Group, topic: Topic, leaf: Subtopic}} Branch For a topic without subtopics, `leaf` is the topic. */

import { t, worded } from "../shared/i18n.js";

/** @type {WeakMap<Taxonomy, Map<string, Branch>>} */
const branchesByTaxonomy = new WeakMap();

/**
 * Every leaf's place in the taxonomy, by its id.
 * @param {Taxonomy} taxonomy
 */
export function branches(taxonomy) {
  let byLeaf = branchesByTaxonomy.get(taxonomy);
  if (!byLeaf) {
    byLeaf = new Map();
    for (const group of taxonomy.groups) {
      for (const topic of group.topics) {
        for (const leaf of topic.subtopics.length ? topic.subtopics : [topic])
          byLeaf.set(leaf.id, { group, topic, leaf });
      }
    }
    branchesByTaxonomy.set(taxonomy, byLeaf);
  }
  return byLeaf;
}

/**
 * @param {Clause} clause
 * @param {Taxonomy} taxonomy
 */
export function branchesOf(clause, taxonomy) {
  const byLeaf = branches(taxonomy);
  return clause.topics.map(({ id }) => byLeaf.get(id) ?? strayBranch(id, taxonomy));
}

/**
 * A model trained on other data may know topics that the taxonomy does not. They go in the last, general group.
 * @param {string} id
 * @param {Taxonomy} taxonomy
 * @returns {Branch}
 */
function strayBranch(id, { groups }) {
  const topic = { id, name: { de: id, en: id }, about: { de: "", en: "" }, keywords: [], subtopics: [] };
  return { group: groups[groups.length - 1], topic, leaf: topic };
}

/**
 * @param {{id: string, name: import("../shared/types.js").Wording}[]} entries One of the taxonomy's lists.
 * @param {string} id
 */
export function nameIn(entries, id) {
  const entry = entries.find((candidate) => candidate.id === id);
  return entry ? worded(entry.name) : id;
}

/**
 * @param {import("../shared/types.js").Flag} flag
 * @param {Taxonomy} taxonomy
 */
export function reasonFor(flag, taxonomy) {
  const kind = taxonomy.flags.find(({ id }) => id === flag.id);
  return kind ? worded(kind.reason) : flag.reason;
}

/**
 * The server counts code points, where JavaScript would count an emoji twice.
 * @param {string} text
 * @returns {(start: number, end?: number) => string}
 */
export function slicer(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (start, end) => text.slice(start, end);
  const codePoints = [...text];
  return (start, end) => codePoints.slice(start, end).join("");
}

/**
 * @param {Terms} terms
 * @param {number} clause
 */
export function sourceOf({ sources }, clause) {
  return sources.find(({ first, count }) => clause >= first && clause < first + count) ?? sources[0];
}

/** @param {Source} source */
export function sourceName({ title, kind }) {
  return title || t(`source_${kind}`);
}

/**
 * Where a reader finds the clause: "§ 6.1", or "Shipping" for a page beside the terms. May be empty.
 * @param {Terms} terms
 * @param {number} clause
 */
export function citation(terms, clause) {
  const source = sourceOf(terms, clause);
  if (source !== terms.sources[0]) return t(`source_${source.kind}`);
  return numberOf(terms.report.clauses[clause]);
}

/**
 * "6.1", "§6.1" and "6.1)" all become "§ 6.1".
 * @param {Clause} clause
 */
export function numberOf({ number }) {
  const bare = number.includes("(") ? number : number.replace(/\)$/, "");
  return bare.replace(/^§? ?(?=\d)/, "§\u00a0");
}
