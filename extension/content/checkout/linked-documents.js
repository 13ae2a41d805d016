/** Reads the documents that a page links to. Only a real click leads here, and what is fetched goes only to the server. */

import { download } from "../../shared/download.js";
import { ask } from "../../shared/messages.js";
import { answerTo, ServerProblem } from "../../shared/server.js";

/** @import { Text } from "../../shared/messages.js" */
/** @import { Cause, Link, Report, TermsDocument } from "../../shared/types.js" */
/** @typedef {{texts: Text[], unread: TermsDocument[]}} Linked */
/** @typedef {{url: string, report: Report} | {cause: Cause}} Attempt */

const LINKS_TRIED = 2;

/** @param {string} url */
const withoutFragment = (url) => url.split("#")[0];
/** These pages are not terms, but often hold the answers. @param {Link["kind"]} kind */
const isInformation = (kind) => kind === "shipping" || kind === "returns";

/** @param {string} url */
async function fetchLink(url) {
  const own = URL.parse(url)?.origin === origin ? await download(url, { mode: "same-origin" }) : null;
  // Firefox holds this script to the page's content security policy, which may allow no request at all.
  return !own || ("cause" in own && own.unanswered) ? ask("download", { url }) : own;
}

/** @param {string} url @param {boolean} force @returns {Promise<Attempt>} */
async function attempt(url, force) {
  const fetched = await fetchLink(url);
  if ("cause" in fetched) return fetched;
  try {
    const report = await answerTo(ask("analyze", { content: fetched, force }));
    return { url: fetched.url, report };
  } catch (error) {
    // The server is there, so the other documents may still be read.
    if (error instanceof ServerProblem && error.problem.status === "failed") return { cause: "failed" };
    throw error;
  }
}

/** A list of further links, or a shell around the real document, is followed one step. @param {Link} link @param {boolean} force */
async function follow({ href, kind }, force) {
  const first = await attempt(href, force);
  if ("cause" in first || first.report.clauses.length > 0) return first;
  const onward = first.report.links
    .filter((link) => link.kind === kind)
    .map((link) => URL.parse(link.href, first.url)?.href)
    .find((url) => url && withoutFragment(url) !== first.url);
  const second = onward ? await attempt(onward, force) : first;
  if ("report" in second && second.report.clauses.length > 0) return second;
  if ("cause" in second && second.cause === "failed") return second;
  return { cause: ("report" in second && second.report.reason) || first.report.reason || "not_terms" };
}

/** The first of the links of one kind that can be read. @param {Link[]} links @param {boolean} force @returns {Promise<Linked>} */
async function readOne(links, force) {
  /** @type {TermsDocument[]} */
  const failures = [];
  for (const link of links.slice(0, LINKS_TRIED)) {
    const result = await follow(link, force || isInformation(link.kind));
    if ("report" in result)
      return { texts: [{ title: link.label, kind: link.kind, inPage: false, ...result }], unread: [] };
    const { href, label, kind } = link;
    failures.push({ id: href, url: href, label, kind, status: "not_read", cause: result.cause });
  }
  return { texts: [], unread: failures.slice(0, 1) };
}

/** @param {Link[]} links By kind, best first. @param {boolean} force @returns {Promise<Linked>} */
export async function readLinked(links, force) {
  const distinct = links.filter(
    ({ href }, index) => links.findIndex((other) => withoutFragment(other.href) === withoutFragment(href)) === index,
  );
  const byKind = Map.groupBy(distinct, (link) => link.kind);
  const results = await Promise.all([...byKind.values()].map((ofKind) => readOne(ofKind, force)));
  return { texts: results.flatMap((result) => result.texts), unread: results.flatMap((result) => result.unread) };
}
