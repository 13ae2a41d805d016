/** Look-ups in a report and its taxonomy. */

/** @import { Clause, Flag, Group, Passage, Source, Subtopic, Taxonomy, Topic, ViewState, Wording } from "../shared/types.js" */
/** @typedef {Extract<ViewState, {status: "ready"}>} Terms */
/** @typedef {{group: Group, topic: Topic, leaf: Subtopic}} Branch For a topic without subtopics, `leaf` is the topic. */

import { countryName, t, uiLanguage, worded } from "../shared/i18n.js";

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
  const wording = (/** @type {string} */ text) => /** @type {Wording} */ ({ [uiLanguage()]: text });
  const topic = { id, name: wording(id), about: wording(""), keywords: [], subtopics: [] };
  return { group: groups[groups.length - 1], topic, leaf: topic };
}

/**
 * @param {{id: string, name: Wording}[]} entries One of the taxonomy's lists.
 * @param {string} id
 */
export function nameIn(entries, id) {
  const entry = entries.find((candidate) => candidate.id === id);
  return entry ? worded(entry.name) : id;
}

/**
 * @param {Flag} flag
 * @param {Taxonomy} taxonomy
 */
export function reasonFor(flag, taxonomy) {
  const kind = taxonomy.flags.find(({ id }) => id === flag.id);
  return worded(flag.display) || (kind ? worded(kind.reason) : flag.reason);
}

/** "Only for residents of Ireland", or nothing where the clause binds all. @param {Clause} clause */
export function audienceOf({ residents_of }) {
  if (residents_of.length === 0) return "";
  return t("residentsOnly", new Intl.ListFormat(uiLanguage()).format(residents_of.map(countryName)));
}

/** @param {Terms} terms @param {Passage} passage */
export function wordsOf({ report }, { clause, start, end }) {
  return slicer(report.clauses[clause].text)(start, end);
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
