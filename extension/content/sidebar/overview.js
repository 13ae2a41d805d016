/** Turns what all frames have found into one state for the sidebar. The server joins the reports. */

import { ask, TOP_FRAME } from "../../shared/messages.js";
import { answerTo } from "../../shared/server.js";

/** @import { Findings, Merged, Text } from "../../shared/messages.js" */
/** @import { Source, TermsDocument, ViewState } from "../../shared/types.js" */
/** @typedef {Text & Merged["parts"][number] & {frame: number}} MergedText */

/** The page itself binds most, then terms, and a linked text more than one that the page shows. @param {Text & {frame: number}} text */
function rankOf({ place, frame, kind }) {
  if (place === "page" && frame === TOP_FRAME) return 0;
  return (kind === "terms" ? 1 : 3) + Number(place !== "linked");
}

/**
 * Where the order is placed in a frame, the links of the page around it lead to someone else's terms.
 * @template {Extract<Findings, {status: "read"}>} T
 * @param {T} findings
 * @returns {T}
 */
function aroundCheckout(findings) {
  const texts = findings.texts.filter(({ place }) => place !== "linked");
  const documents = findings.documents.flatMap((one) => (one.url ? { ...one, status: "other" } : []));
  return { ...findings, texts, documents };
}

/** @param {Text[]} added @param {Text[]} copies @returns {Promise<Merged>} */
async function merged(added, copies) {
  const [{ report }] = added;
  if (added.length + copies.length === 1)
    return { report, parts: [{ repeats: false, clauses: [...report.clauses.keys()] }] };
  return answerTo(
    ask("merge", { reports: added.map((text) => text.report), copies: copies.map((text) => text.report) }),
  );
}

/** @param {MergedText[]} texts Those that add something. @param {TermsDocument[]} linked @returns {TermsDocument[]} */
function documentsOf(texts, linked) {
  /** @type {TermsDocument[]} */
  const inPage = texts
    .filter(({ place }) => place !== "linked")
    .map(({ frame, id, title, kind, place, report }) => ({
      id: `${frame} ${id}`,
      label: place === "page" ? "" : title,
      url: "",
      kind,
      status: "read",
      unread: report.unread,
    }));
  const areInAFrame = texts.some(({ place }) => place === "page");
  return [...inPage, ...linked.filter(({ cause }) => !(areInAFrame && cause === "no_link"))];
}

/**
 * @param {Map<number, Findings>} byFrame
 * @returns {Promise<{state: ViewState | null, texts: MergedText[]}>} No state, no sidebar.
 */
export async function overviewOf(byFrame) {
  const all = [...byFrame].sort(([a], [b]) => a - b);
  const own = all.flatMap(([frame, findings]) => (findings.status === "read" ? [{ frame, ...findings }] : []));
  const hasCheckout = own.some(
    ({ isCheckout, documents }) => isCheckout && documents.some(({ kind, url }) => kind === "terms" && url),
  );
  const read = own.map((findings) => (hasCheckout && !findings.isCheckout ? aroundCheckout(findings) : findings));
  const found = read
    .flatMap(({ frame, texts }) => texts.map((text) => ({ ...text, frame })))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const [added, copies] = [found.filter(({ adds }) => adds), found.filter(({ adds }) => !adds)];
  const linked = read.flatMap(({ frame, documents }) =>
    documents.map((document) => ({ ...document, id: `${frame} ${document.id}` })),
  );
  const shop = location.hostname.replace(/^www\./, "");
  const unfinished = all.flatMap(([, findings]) =>
    findings.status === "read" || findings.status === "idle" ? [] : findings,
  );

  if (added.length === 0) {
    if (unfinished.length > 0 || read.length === 0) return { state: unfinished[0] ?? null, texts: [] };
    const { taxonomy, reason } = read[0];
    return {
      state: { status: "no_terms", taxonomy, reason: reason ?? "not_terms", shop, documents: linked },
      texts: [],
    };
  }
  const { report, parts } = await merged(added, copies);
  const texts = [...added, ...copies].map((text, index) => ({ ...text, ...parts[index] }));
  const adding = texts.filter(({ repeats }) => !repeats);
  /** @type {Source[]} */
  const sources = adding.map(({ title, url, kind, clauses, report }) => ({
    title,
    url,
    kind,
    first: clauses[0] ?? 0,
    count: clauses.length,
    digest: report.digest,
  }));
  /** @type {TermsDocument[]} A frame that has no answer is a document that was not read. */
  const failed = unfinished.flatMap((problem) =>
    problem.status === "failed"
      ? { id: "", label: "", url: "", kind: "terms", status: "not_read", error: problem.error }
      : [],
  );
  const documents = documentsOf(adding, [...linked, ...failed]);
  return { state: { status: "ready", taxonomy: read[0].taxonomy, report, sources, shop, documents }, texts };
}
