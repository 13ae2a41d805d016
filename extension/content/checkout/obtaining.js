/** The ways to a link's document, in the order to try them. Only a real click leads here. */

import { download } from "../../shared/download.js";
import { ask } from "../../shared/messages.js";
import { takeSnapshot } from "../text/snapshot.js";
import { isInside } from "../text/tree.js";
import { documentAt, targetOf } from "./candidates.js";
import { readByOpening } from "./opening.js";
import { render } from "./rendering.js";

/** @import { Content, Refusal } from "../../shared/messages.js" */
/** @import { Report } from "../../shared/types.js" */
/** @import { Part } from "../text/parts.js" */
/** @import { PlacedLink } from "./guide.js" */

/**
 * Yields what it finds, and is told the report on each content that has no clauses.
 * @typedef {AsyncGenerator<Content | Refusal, void, Report | undefined>} Ways
 */

/** A redirect to the account or the home page is no answer, and what the account shows stays here. @param {string} asked @param {string} reached */
function strayed(asked, reached) {
  const [from, to] = [asked, reached].map((address) => klauselWords.stepsOf(new URL(address)));
  const isAccount = (/** @type {string} */ step) => klauselWords.pattern("account").test(step) && !from.includes(step);
  const path = klauselWords.stepsOf(new URL(reached.split("?")[0])); // the query may name where to return to
  if (to.some(isAccount) && !klauselWords.kindNamed(klauselWords.wordsIn(path.at(-1) ?? "").join(" "), true))
    return "login";
  const isHome = (/** @type {string[]} */ steps) => steps.every((step) => /^\w\w(-\w\w)?$/.test(step));
  return isHome(to) && !isHome(from) && new URL(asked).host === new URL(reached).host ? "gone" : null;
}

/** @param {string} url @param {boolean} isPatient */
async function fetchLink(url, isPatient) {
  const own = URL.parse(url)?.origin === origin ? await download(url, { mode: "same-origin" }, isPatient) : null;
  // It may have been a redirect to another host. And Firefox holds this script to the page's content security policy.
  const fetched =
    !own || ("cause" in own && own.cause === "unreachable") ? await ask("download", { url, isPatient }) : own;
  const cause = "cause" in fetched ? null : strayed(url, fetched.url);
  return cause ? /** @type {Refusal} */ ({ cause }) : fetched;
}

/** @param {string} href @param {PlacedLink["kind"]} kind @param {boolean} isPatient @returns {Ways} */
async function* fromAddress(href, kind, isPatient) {
  const isOwn = URL.parse(href)?.origin === origin;
  const isPageOfApp = documentAt(href).includes("#");
  const fetched = isPageOfApp ? /** @type {Refusal} */ ({ cause: "empty" }) : await fetchLink(href, isPatient);
  const report = yield fetched;
  // A list of further links, or a shell around a frame, is followed one step.
  const base = "url" in fetched ? fetched.url : href;
  const onward = (report?.reason === "not_terms" || report?.reason === "empty" ? report.links : [])
    .map((link) => link.kind === kind && URL.parse(link.href, base)?.href)
    .find((url) => url && ![base, href].map(documentAt).includes(documentAt(url)));
  if (onward) yield await fetchLink(onward, isPatient);
  const rendered = isOwn && (isPageOfApp || report?.reason === "empty") && (await render(href));
  if (rendered) yield { ...rendered, url: href };
}

/**
 * @param {PlacedLink} link
 * @param {Part[]} parts Those of the page that hold terms.
 * @param {{isAlone: boolean, isPatient: boolean}} options `isAlone`: no other link is of its kind.
 * @returns {Ways}
 */
export async function* waysTo({ href, kind, element }, parts, { isAlone, isPatient }) {
  const contentOf = async (/** @type {Part} */ part) => ({ html: (await takeSnapshot(part)).html, url: "" });
  const target = targetOf(element);
  const named = target && parts.find(({ root }) => isInside(root, target) || isInside(target, root));
  const ofKind = parts.filter((part) => isAlone && part.form !== "fine_print" && (part.kind ?? "terms") === kind);
  const shown = ofKind.find(({ root }) => klauselGate.isSeen(root));

  if (href) yield* fromAddress(href, kind, isPatient);
  else if (named || shown) yield await contentOf(/** @type {Part} */ (named || shown));
  else {
    const opened = await readByOpening(element);
    if (opened && "href" in opened) yield* fromAddress(opened.href, kind, isPatient);
    else yield opened ? { ...opened, url: "" } : { cause: "opens_nothing" };
  }
  if (ofKind.length > 0) yield await contentOf(shown ?? ofKind[0]);
}
