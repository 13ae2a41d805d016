/** "Keep a copy": has the server write the file, and hands it to the browser as a download. */

/** @import { Server } from "./panel.js" */
/** @import { Terms } from "./terms.js" */

import { t, uiLanguage } from "../shared/i18n.js";
import { button, h } from "./dom.js";
import { problemAlert } from "./problems.js";

const LIFETIME_MS = 60_000;

/**
 * @param {Terms} terms
 * @param {Server} server
 */
export function createCopyKeeper({ report, sources }, server) {
  const element = h("div", { class: "copy-outcome" });

  /** @param {string} html */
  function download(html) {
    const shop = URL.parse(sources[0]?.url ?? "")?.hostname.replace(/^www\./, "");
    const today = new Date().toLocaleDateString("sv"); // the local date as 2030-12-31
    const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    h("a", { href, download: `${["klausel", shop, today].filter(Boolean).join("-")}.html` }).click();
    setTimeout(() => URL.revokeObjectURL(href), LIFETIME_MS);
  }

  async function keep() {
    const outcome = await server.copy({ report, sources, language: uiLanguage() });
    element.replaceChildren();
    if (outcome.status === "ok") return download(outcome.value.html);
    const ways = h(
      "div",
      { class: "ways" },
      button({ class: "button" }, keep, t("retry")),
      button({ class: "button" }, () => element.replaceChildren(), t("dismiss")),
    );
    element.append(problemAlert(t("copyFailed"), outcome, ways));
  }

  return { element, keep };
}
