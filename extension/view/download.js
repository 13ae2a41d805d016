/** Hands the kept copy to the browser as a download. */

/** @import { Source } from "../shared/types.js" */

import { h } from "./dom.js";

const LIFETIME_MS = 60_000;

/**
 * @param {string} html The server's answer to /v1/copy.
 * @param {Source[]} sources
 */
export function downloadCopy(html, sources) {
  const shop = URL.parse(sources[0]?.url ?? "")?.hostname.replace(/^www\./, "");
  const today = new Date().toLocaleDateString("sv"); // the local date as 2030-12-31
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  h("a", { href, download: `${["klausel", shop, today].filter(Boolean).join("-")}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFETIME_MS);
}
