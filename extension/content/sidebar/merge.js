/** Joins what all frames have found, in the page and behind its links, into one state for the sidebar. */

/** @import { Findings, Text } from "../../shared/messages.js" */
/** @import { Clause, Fact, Source, ViewState } from "../../shared/types.js" */
/** @typedef {{source: Source, frame: number}} Marked A source whose text is in the page. */

const REPEATED_SHARE = 0.8;

/** @param {Fact} fact @param {number} first @returns {Fact} */
function shifted(fact, first) {
  return { ...fact, clause: fact.clause + first, conflicts: fact.conflicts.map((other) => shifted(other, first)) };
}

/** The first text to state a fact gives its value; another value elsewhere is shown beside it. @param {Fact[]} facts */
function oneOfEach(facts) {
  return [...Map.groupBy(facts, (fact) => fact.id).values()].map(([first, ...later]) => {
    const stated = (/** @type {Fact} */ fact) => `${fact.value} ${fact.unit}`;
    const values = new Set([first, ...first.conflicts].map(stated));
    const conflicts = [...first.conflicts];
    for (const fact of later.flatMap((other) => [other, ...other.conflicts])) {
      // Two lists of payment methods add to each other; they do not contradict.
      if (!values.has(stated(fact)) && !Array.isArray(fact.value)) conflicts.push({ ...fact, conflicts: [] });
      values.add(stated(fact));
    }
    return { ...first, conflicts };
  });
}

/** Shops link to terms that are also in the page, and repeat the withdrawal notice. @param {Text} text @param {Clause[]} known */
function repeats({ inPage, report }, known) {
  if (inPage) return false;
  const texts = new Set(known.map((clause) => clause.text));
  return report.clauses.filter((clause) => texts.has(clause.text)).length >= REPEATED_SHARE * report.clauses.length;
}

/**
 * @param {Map<number, Findings>} byFrame
 * @returns {{state: ViewState | null, marked: Marked[]}} No state, no sidebar.
 */
export function merge(byFrame) {
  const all = [...byFrame].sort(([a], [b]) => a - b);
  const read = all.flatMap(([frame, findings]) => (findings.status === "read" ? [{ frame, ...findings }] : []));
  const outline = { shop: location.hostname, documents: read.flatMap((findings) => findings.unread) };
  const texts = read.flatMap(({ frame, texts }) => texts.map((text) => ({ frame, text })));
  /** @type {{clauses: Clause[], facts: Fact[], sources: Source[], marked: Marked[]}} */
  const { clauses, facts, sources, marked } = { clauses: [], facts: [], sources: [], marked: [] };

  for (const { frame, text } of texts) {
    if (repeats(text, clauses)) continue;
    const { report, inPage, ...about } = text;
    const first = clauses.length;
    const source = { ...about, first, count: report.clauses.length };
    sources.push(source);
    if (inPage) marked.push({ source, frame });
    clauses.push(...report.clauses);
    facts.push(...report.facts.map((fact) => shifted(fact, first)));
  }
  if (sources.length > 0) {
    const report = { ...texts[0].text.report, is_terms: true, clauses, facts: oneOfEach(facts) };
    return { state: { status: "ready", taxonomy: read[0].taxonomy, report, sources, ...outline }, marked };
  }
  for (const [, findings] of all) {
    if (findings.status !== "read" && findings.status !== "idle") return { state: findings, marked };
  }
  if (read.length === 0) return { state: null, marked };
  const { taxonomy, reason } = read[0];
  return { state: { status: "no_terms", taxonomy, reason: reason ?? "not_terms", ...outline }, marked };
}
