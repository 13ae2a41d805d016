/** Reads pasted text, or files that belong together, into one state for the panel. */

/** @import { Outcome } from "../shared/messages.js" */
/** @import { Report, Source, Taxonomy, TermsDocument, ViewState } from "../shared/types.js" */

/**
 * @typedef {{force: boolean, country: string | null}} ReadingOptions
 * @typedef {object} Reading
 * @property {(file: File, options: ReadingOptions) => Promise<Outcome<Report>>} analyze
 * @property {(body: {reports: Report[]}) => Promise<Outcome<{report: Report, parts: {repeats: boolean, clauses: (number | null)[]}[]}>>} merge
 * @property {(body: {old: Report, new: Report}) => Promise<Outcome<import("../shared/comparison.js").Comparison>>} compare
 * @property {() => Promise<Outcome<Taxonomy>>} taxonomy
 */

import { t } from "../shared/i18n.js";
import { answerTo, ServerProblem } from "../shared/server.js";
import { MOST_FILES } from "./dropped-files.js";

/** @param {string} pasted */
export const isAddress = (pasted) => /^(https?:\/\/|www\.)\S+$/i.test(pasted.trim());

/** @param {string} pasted */
export const pastedFile = (pasted) => new File([pasted], "", { type: "text/plain; charset=utf-8" });

/**
 * @param {Reading} server
 * @param {Promise<File[]>} given Pasted text is a file without a name.
 * @param {ReadingOptions} options
 * @returns {Promise<ViewState>}
 */
export async function readPasted(server, given, options) {
  const files = await given.catch(() => null);
  if (!files) return { status: "failed", error: t("folderUnreadable") };
  if (files.length === 0) return { status: "failed", error: t("folderEmpty") };
  if (files.length > MOST_FILES) return { status: "failed", error: t("tooManyFiles", MOST_FILES) };
  try {
    return await readFiles(server, files, options);
  } catch (error) {
    if (error instanceof ServerProblem) return error.problem;
    throw error;
  }
}

/**
 * @param {Reading} server
 * @param {File[]} files
 * @param {ReadingOptions} options
 * @returns {Promise<ViewState>}
 */
async function readFiles(server, files, options) {
  const taxonomy = await answerTo(server.taxonomy());
  /** @type {{title: string, report: Report}[]} */
  const read = [];
  /** @type {TermsDocument[]} */
  const documents = [];
  /** @type {Report["reason"]} */
  let reason = null;
  for (const [index, file] of files.entries()) {
    const outcome = await server.analyze(file, options);
    if (outcome.status !== "ok" && (outcome.status !== "failed" || files.length === 1)) return outcome;
    const about = /** @type {const} */ ({ id: String(index), label: file.name, url: "", kind: "pasted" });
    if (outcome.status === "failed") {
      documents.push({ ...about, status: "not_read", error: outcome.error });
    } else if (outcome.value.clauses.length > 0) {
      read.push({ title: file.name, report: outcome.value });
      if (file.name) documents.push({ ...about, status: "read", unread: outcome.value.unread });
    } else {
      reason = outcome.value.reason ?? "empty";
      // A page on shipping is no terms by itself, but may belong to them.
      if (files.length > 1)
        documents.push({ ...about, status: reason === "not_terms" ? "offered" : "not_read", cause: reason });
    }
  }
  if (read.length === 0) return { status: "no_terms", taxonomy, reason: reason ?? "empty", shop: "", documents };

  // The longest are the terms proper, and count first.
  read.sort((a, b) => b.report.clauses.length - a.report.clauses.length);
  const reports = read.map(({ report }) => report);
  const { report, parts } =
    reports.length > 1
      ? await answerTo(server.merge({ reports }))
      : { report: reports[0], parts: [{ repeats: false, clauses: [...reports[0].clauses.keys()] }] };
  /** @type {Source[]} */
  const sources = parts.flatMap(({ repeats, clauses }, index) =>
    repeats ? [] : { title: read[index].title, url: "", kind: "pasted", first: clauses[0] ?? 0, count: clauses.length },
  );
  return { status: "ready", taxonomy, report, sources, shop: "", documents };
}
