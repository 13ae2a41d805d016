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
 * Yields what it finds, and is told the report on each content that has no text of its own.
 * @typedef {AsyncGenerator<Content | Refusal, void, Report | undefined>} Ways
 */

/**
 * @typedef {object} Circumstances
 * @property {Part[]} parts The terms in the page, without those left in a closed modal by an earlier click.
 * @property {PlacedLink[]} otherLinks
 * @property {boolean} isPatient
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

/** @param {string} href @param {PlacedLink["kind"]} kind @param {Circumstances} circumstances @returns {Ways} */
async function* fromAddress(href, kind, { isPatient, otherLinks }) {
  const isOwn = URL.parse(href)?.origin === origin;
  const isPageOfApp = documentAt(href).includes("#");
  const fetched = isPageOfApp ? /** @type {Refusal} */ ({ cause: "empty" }) : await fetchLink(href, isPatient);
  const report = yield fetched;
  // A list of further links, or a shell around a frame, is followed one step.
  const base = "url" in fetched ? fetched.url : href;
  const taken = [base, href, ...otherLinks.map((link) => link.href)].map(documentAt);
  const onward = report?.onward
    ?.map((link) => link.kind === kind && URL.parse(link.href, base)?.href)
    .find((url) => url && !taken.includes(documentAt(url)));
  if (onward) yield await fetchLink(onward, isPatient);
  const rendered = isOwn && (isPageOfApp || (report?.onward && !onward)) && (await render(href));
  if (rendered) yield { ...rendered, url: href };
}

/**
 * @param {PlacedLink} link
 * @param {Circumstances} circumstances
 * @returns {Ways}
 */
export async function* waysTo({ href, kind, element, namesSeller }, circumstances) {
  const { parts, otherLinks } = circumstances;
  const contentOf = async (/** @type {Part} */ part) => ({ html: (await takeSnapshot(part)).html, url: "" });
  const target = targetOf(element);
  // A modal that serves several links holds whatever it showed last.
  const isOwnTarget = target && !otherLinks.some((other) => targetOf(other.element) === target);
  const named = isOwnTarget && parts.find(({ root }) => isInside(root, target) || isInside(target, root));
  const isAlone = !namesSeller && !otherLinks.some((other) => other.kind === kind);
  const ofKind = parts.filter((part) => isAlone && part.form !== "fine_print" && (part.kind ?? "terms") === kind);
  const shown = ofKind.find(({ root }) => klauselGate.isSeen(root));

  if (href) yield* fromAddress(href, kind, circumstances);
  else if (named || shown) yield await contentOf(/** @type {Part} */ (named || shown));
  else {
    const opened = await readByOpening(element);
    if (opened && "href" in opened) yield* fromAddress(opened.href, kind, circumstances);
    else yield opened ? { ...opened, url: "" } : { cause: "opens_nothing" };
  }
  if (ofKind.length > 0) yield await contentOf(shown ?? ofKind[0]);
}
