/** A copy as a file. */

import { t } from "../shared/i18n.js";
import { h } from "./dom.js";

const LIFETIME_MS = 60_000;

/** @param {string} html */
export function addressOf(html) {
  return URL.createObjectURL(new Blob([html], { type: "text/html" }));
}

/** @param {string} html @param {string} shop May be empty. @param {Date} saved */
export function downloadCopy(html, shop, saved) {
  const href = addressOf(html);
  const day = saved.toLocaleDateString("sv"); // the local date as 2030-12-31
  h("a", { href, download: `${["klausel", shop, day].filter(Boolean).join("-")}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFETIME_MS);
}

/** "2 January", with the year unless it is this one. @param {string} saved */
export function dayOf(saved) {
  const date = new Date(saved);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(t("dateLocale"), { day: "numeric", month: "long", year });
}
