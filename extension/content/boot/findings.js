/** What a frame has to show: the texts in its page, and the documents behind its links. */

import { isOnShow } from "../text/visibility.js";

/** @import { Text } from "../../shared/messages.js" */
/** @import { TermsDocument } from "../../shared/types.js" */
/** @import { PageText } from "../text/page-texts.js" */
/** @import { Visit } from "./visit.js" */

/** @type {TermsDocument} */
const NO_LINK = { id: "", label: "", url: "", kind: "terms", status: "not_read", cause: "no_link" };

/** @param {PageText} text */
const kindOf = ({ part }) => (part.kind === "withdrawal" || part.kind === "returns" ? part.kind : "terms");

/** A few lines above a link to the whole text. @param {PageText} text */
export const isIntroduction = (text) => text.report.onward?.some(({ kind }) => kind === kindOf(text)) ?? false;

/** @param {Visit} visit @param {PageText[]} pageTexts Those with clauses. @returns {{texts: Text[], documents: TermsDocument[]}} */
export function findingsOf(visit, pageTexts) {
  const linked = visit.documents?.describe() ?? [];
  const inSight = pageTexts.filter(({ part }) => isOnShow(part));

  /** Beside the terms that the shopper accepts, a modal may hold a copy of them, or someone else's. @param {PageText} text */
  function adds(text) {
    const ofKind = linked.filter(
      ({ kind, status }) => kind === kindOf(text) && (status !== "other" || text.part.form === "modal"),
    );
    if (text.part.form === "page" || ofKind.length === 0) return true;
    if (!inSight.includes(text)) return false;
    return text.part.form !== "modal" || !ofKind.some(({ status }) => status === "read" || status === "reading");
  }

  /** @param {PageText} text @returns {Text} */
  function described(text) {
    const { id, part, report } = text;
    const isShown = inSight.includes(text) && part.root.localName !== "textarea"; // which takes no highlights
    if (!isShown) visit.listed.add(id);
    const kind = visit.listed.has(id) ? kindOf(text) : "page";
    const place = !isShown ? "hidden" : part.form === "page" ? "page" : "shown";
    return { id, title: part.title, url: location.href, kind, report, place, adds: adds(text) };
  }

  /** There is no need to offer what is on the page already. @param {TermsDocument} document */
  function isOnPage({ kind, status }) {
    const isAlone = linked.filter((other) => other.kind === kind).length === 1;
    return (
      status === "offered" &&
      isAlone &&
      inSight.some((text) => text.part.form !== "fine_print" && kindOf(text) === kind && !isIntroduction(text))
    );
  }

  // Neither the withdrawal notice nor a checkout's fine print is the terms.
  const hasTerms =
    linked.some(({ kind, status }) => kind === "terms" && status !== "other") ||
    pageTexts.some(
      (text) =>
        text.part.form === "page" ||
        (kindOf(text) === "terms" && !(visit.isCheckout && text.part.form === "fine_print")),
    );
  const lacksTerms = !hasTerms && (visit.isCheckout || linked.length > 0);

  return {
    texts: [...(visit.documents?.texts() ?? []), ...[...new Set([...inSight, ...pageTexts])].map(described)],
    documents: [...(lacksTerms ? [NO_LINK] : []), ...linked.filter((document) => !isOnPage(document))],
  };
}
