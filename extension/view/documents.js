/** The opening block: whose terms these are, and what became of each document. */

/** @import { TermsDocument, ViewAction, ViewState } from "../shared/types.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {Extract<ViewState, {documents: TermsDocument[]}>} Result */

import { isWebAddress } from "../shared/download.js";
import { t, worded } from "../shared/i18n.js";
import { readableHost } from "../shared/punycode.js";
import { button, h, icon } from "./dom.js";

const LONGEST_LABEL = 60;

/** @param {TermsDocument} document */
const isOutstanding = ({ status }) => status === "reading" || status === "not_read";

/** Those that belong to these terms, and are not in the result. @param {Result} state */
export function missingDocuments({ documents }) {
  return documents.filter((one) => isOutstanding(one) || (one.kind === "terms" && one.status === "offered"));
}

/** @param {Result} state */
export function isIncomplete(state) {
  return missingDocuments(state).length > 0 || (state.status === "ready" && state.report.unread.length > 0);
}

/** Whether what is missing includes the terms themselves. @param {Result} state */
export function lacksTerms({ documents }) {
  return documents.some((document) => document.kind === "terms" && isOutstanding(document));
}

/** @param {Result} state @param {(action: ViewAction) => void} onAction */
export function documentsSection(state, onAction) {
  const { shop, documents, taxonomy } = state;
  const report = state.status === "ready" ? state.report : null;
  const having = (/** @type {TermsDocument["status"]} */ status) => documents.filter((d) => d.status === status);
  const [read, reading, offered, others] = [having("read"), having("reading"), having("offered"), having("other")];

  /** A link's own words, or what it leads to. @param {TermsDocument} document */
  const nameOf = ({ label, kind }) =>
    label && (label.length <= LONGEST_LABEL || kind === "pasted") ? label : t(`source_${kind}`);
  const names = (/** @type {TermsDocument[]} */ some) => some.map(nameOf).join(" · ");
  /** @param {TermsDocument} document */
  const linkTo = (document) =>
    isWebAddress(document.url)
      ? h("a", { href: document.url, target: "_blank", rel: "noreferrer" }, nameOf(document), icon("external"))
      : nameOf(document);
  /** @param {TermsDocument[]} some @param {string} label */
  const readButton = (some, label) =>
    button(
      { class: "link", "aria-description": names(some) },
      () => onAction({ type: "read_documents", ids: some.map(({ id }) => id) }),
      t(label),
    );
  /** @param {TermsDocument} document */
  const causeOf = ({ cause = "failed", error }) =>
    error ?? (cause in taxonomy.reasons ? worded(taxonomy.reasons[cause]) : t(`unread_${cause}`));

  const failures = having("not_read").map((document) =>
    line(
      "not_read",
      h("strong", {}, `${t("unread")}: `, linkTo(document)),
      h("p", {}, causeOf(document), " ", document.kind !== "pasted" && readButton([document], "retry")),
    ),
  );
  const gaps = (report?.unread ?? []).map((gap) => {
    const owner = read.length > 1 && read.find(({ unread }) => unread?.some(({ detail }) => detail === gap.detail));
    return line("not_read", owner && h("strong", {}, `${nameOf(owner)}: `), worded(gap.display));
  });
  const isWorthListing = read.some(({ kind }) => kind !== "page");
  const lines = [
    ...failures,
    ...gaps,
    reading.length > 0 && line("reading", t("readingNow", names(reading))),
    read.length > 0 && isWorthListing && line("read", t("readFrom", names(read))),
    offered.length > 0 && line("offered", t("offered", names(offered)), " ", readButton(offered, "readThoseToo")),
    others.length > 0 && line("other", t("otherTerms"), ...others.flatMap((other) => [" ", linkTo(other)])),
  ].filter(Boolean);
  const dated = report?.dated && h("span", { lang: report.language }, report.dated.text);
  if (!shop && !dated && lines.length === 0) return null;

  return h(
    "section",
    { class: "documents", "aria-label": t("documents") },
    (shop || dated) &&
      h("p", { class: "whose" }, shop && h("strong", {}, readableHost(shop)), shop && dated && " · ", dated),
    report && lacksTerms(state) && h("p", { class: "lacks-terms" }, t("lacksTerms")),
    lines.length > 0 && h("ul", {}, ...lines),
  );
}

const ICONS = /** @type {const} */ ({
  read: "check",
  reading: "spinner",
  not_read: "failed",
  offered: "lines",
  other: "lines",
});

/** @param {TermsDocument["status"]} status @param {...Child} content */
function line(status, ...content) {
  return h("li", { "data-documents": status }, icon(ICONS[status]), h("div", {}, ...content));
}
