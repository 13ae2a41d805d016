/** Remembering the terms on "Keep a copy", and finding them again. A private window does neither. */

import { loadSettings } from "../shared/settings.js";
import { addCopy, allCopies, copiesFrom, copyWithId } from "./copy-store.js";
import { postJson } from "./python.js";

/** @import { Comparison, KeptCopy } from "../shared/comparison.js" */
/** @import { Outcome, Requests } from "../shared/messages.js" */
/** @import { Source } from "../shared/types.js" */

const FORMAT = 1;
const MOST_COPIES = 10; // that one request may hold
const MOST_CHARACTERS = 3_000_000;

/** @param {Source} source */
const hostOf = ({ url }) => URL.parse(url)?.hostname.replace(/^www\./, "") ?? "";

/** With the host above each, since a shop's checkout may be on a subdomain. @param {Source[]} sources */
function hostsOf(sources) {
  const hosts = sources.map(hostOf).filter(Boolean);
  return [...new Set(hosts.flatMap((host) => [host, host.replace(/^[^.]+\.(?=[^.]+\.)/, "")]))];
}

/** Not its neighbours under "co.uk", whose copies could crowd out its own. @param {Source[]} sources */
async function copiesOfSite(sources) {
  const isWithin = (/** @type {Source[]} */ inner, /** @type {Source[]} */ outer) =>
    outer.some((source) => hostsOf(inner).includes(hostOf(source)));
  const copies = await copiesFrom(hostsOf(sources));
  return copies.filter((copy) => isWithin(copy.sources, sources) || isWithin(sources, copy.sources));
}

/** @param {KeptCopy} a @param {KeptCopy} b */
const newestFirst = (a, b) => Date.parse(b.saved) - Date.parse(a.saved) || b.id - a.id;

/**
 * A report of the same content has the same digest, whatever model made it.
 * @param {Requests["analyze"][0]} request
 * @param {Promise<Requests["analyze"][1]>} analysis
 */
export async function withDigest({ content }, analysis) {
  const bytes = new TextEncoder().encode("html" in content ? content.html : content.base64);
  const [outcome, digest] = await Promise.all([analysis, crypto.subtle.digest("SHA-256", bytes)]);
  if (outcome.status === "ok") outcome.value.digest = new Uint8Array(digest).toBase64();
  return outcome;
}

/** @param {Requests["copy"][0]} request @param {boolean} isPrivate @returns {Promise<Requests["copy"][1]>} */
export async function keepCopy({ shop, ...body }, isPrivate) {
  /** @type {Outcome<Pick<KeptCopy, "html" | "saved" | "sources">>} */
  const outcome = await postJson("/v1/copy", body);
  if (outcome.status !== "ok") return outcome;
  const { html, saved } = outcome.value;
  if (isPrivate) return { status: "ok", value: { html, memory: "private" } };
  // The server's sources, whose addresses hold nothing of the shopper's.
  const sources = outcome.value.sources.map((source, index) => ({ ...source, digest: body.sources[index].digest }));
  const memory = await addCopy({ format: FORMAT, shop, saved, hosts: hostsOf(sources), sources, html }).then(
    () => /** @type {const} */ ("kept"),
    (error) => (error?.name === "QuotaExceededError" ? "full" : "failed"),
  );
  return { status: "ok", value: { html, memory } };
}

/** The server decides which copy holds which document. @param {Requests["revisit"][0]} request @param {boolean} isPrivate @returns {Promise<Requests["revisit"][1]>} */
export async function revisit({ report, sources }, isPrivate) {
  const copies = isPrivate ? [] : likeliest(await copiesOfSite(sources), sources);
  if (copies.length === 0) return { status: "ok", value: [] };
  const { country } = await loadSettings();
  /** @type {Outcome<{revisits: {copy: number, sources: number[], comparison: Comparison}[]}>} */
  const outcome = await postJson("/v1/revisit", { copies, report, sources, country });
  if (outcome.status !== "ok") return outcome;
  const value = outcome.value.revisits.map(({ copy, ...found }) => ({ ...found, saved: copies[copy].saved }));
  return { status: "ok", value };
}

/** On a marketplace there may be many. @param {KeptCopy[]} copies @param {Source[]} sources */
function likeliest(copies, sources) {
  const pageOf = (/** @type {Source} */ source) => hostOf(source) + URL.parse(source.url)?.pathname;
  const pages = new Set(sources.map(pageOf));
  const isHere = (/** @type {KeptCopy} */ copy) => Number(copy.sources.some((source) => pages.has(pageOf(source))));
  let characters = 0;
  return copies
    .sort((a, b) => isHere(b) - isHere(a) || newestFirst(a, b))
    .filter(({ html }, rank) => {
      characters += html.length;
      return rank === 0 || (rank < MOST_COPIES && characters < MOST_CHARACTERS);
    })
    .sort(newestFirst);
}

/** @returns {Promise<Requests["keptCopies"][1]>} */
export async function keptCopies() {
  const value = (await allCopies())
    .sort(newestFirst)
    .map(({ id, shop, saved, sources }) => ({ id, shop, saved, sources }));
  return { status: "ok", value };
}

/** @param {Requests["keptCopy"][0]} request @returns {Promise<Requests["keptCopy"][1]>} */
export async function keptCopy({ id }) {
  const copy = await copyWithId(id);
  return copy ? { status: "ok", value: copy.html } : { status: "failed", error: "deleted" };
}
