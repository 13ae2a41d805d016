/** Whether these terms have changed since the shopper kept a copy of them. */

/** @import { Revisit } from "../shared/comparison.js" */
/** @import { Passage, ViewAction } from "../shared/types.js" */
/** @import { Server } from "./panel.js" */
/** @import { Terms } from "./terms.js" */

import { t } from "../shared/i18n.js";
import { changesView } from "./changes.js";
import { dayOf } from "./copy-file.js";
import { missingDocuments } from "./documents.js";
import { h, icon } from "./dom.js";
import { sourceName } from "./terms.js";

/**
 * @param {Terms} terms
 * @param {Server} server
 * @param {(action: ViewAction) => void} onAction
 * @param {(passage: Passage) => void} show
 */
export function createSinceCopy(terms, server, onAction, show) {
  const { report, sources, taxonomy } = terms;
  const element = h("section", {
    class: "since-copy",
    "aria-label": t("yourCopy"),
    "aria-live": "polite",
    hidden: true,
  });
  const names = (/** @type {number[]} */ some) => some.map((index) => sourceName(sources[index])).join(" · ");

  /** @param {Revisit} revisit */
  function block({ saved, sources: own, comparison }) {
    const { verdict, changes } = comparison;
    const isAll = own.length === sources.length && missingDocuments(terms).length === 0;
    const isInPage =
      own.some((index) => sources[index].kind === "page") && changes.some(({ marks }) => marks.length > 0);
    const heading = `${isAll ? "" : `${names(own)}: `}${t(`sinceCopy_${verdict}`, dayOf(saved))}`;
    return h(
      "div",
      { "data-verdict": verdict },
      h("p", { class: "verdict" }, icon(verdict === "unchanged" ? "check" : "failed"), heading),
      verdict !== "unchanged" && changesView(comparison, taxonomy, { language: report.language, show }),
      isInPage && h("p", { class: "note" }, t("changedInPage")),
    );
  }

  async function refresh() {
    const outcome = await server.revisit?.({ report, sources });
    if (!outcome || !element.isConnected) return;
    const revisits = outcome.status === "ok" ? outcome.value : [];
    element.replaceChildren(...revisits.map(block));
    if (outcome.status !== "ok") element.append(h("p", { class: "note" }, t("sinceCopyFailed")));
    const passages = revisits.flatMap(({ comparison }) => comparison.changes.flatMap(({ marks }) => marks));
    if (passages.length > 0 || !element.hidden) onAction({ type: "changed", passages });
    element.hidden = element.childElementCount === 0;
  }

  refresh();
  return { element, refresh };
}
