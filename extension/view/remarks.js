/** What is said about the terms as a whole. */

/** @import { Terms } from "./terms.js" */

import { counted, t } from "../shared/i18n.js";
import { h } from "./dom.js";

/**
 * Terms for traders alone have no facts and no flags, and would look like a failure without this.
 * @param {Terms} terms
 */
export function businessBanner({ report }) {
  return report.audience === "businesses" && h("p", { class: "banner" }, t("allBusiness"));
}

/**
 * Explains the marks in the text.
 * @param {Terms} terms
 */
export function legend({ report: { clauses }, sources }) {
  const onPage = sources.some(({ kind }) => kind === "page");
  const business = clauses.filter((clause) => clause.business_only).length;
  const unsure = clauses.filter((clause) => clause.unsure).length;
  const lines = [
    business > 0 && business < clauses.length && counted("business", business),
    unsure > 0 && `${counted("unsure", unsure)} ${onPage ? t("unsureLine") : ""}`,
    onPage && clauses.some(({ flags }) => flags.length) && t("flagLine"),
  ];
  return lines.map((line) => line && h("p", { class: "note" }, line));
}
