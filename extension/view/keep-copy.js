/** "Keep a copy": has the server write the file, hands it to the browser as a download, and says if it is remembered. */

/** @import { Server } from "./panel.js" */
/** @import { Terms } from "./terms.js" */

import { t, uiLanguage } from "../shared/i18n.js";
import { downloadCopy } from "./copy-file.js";
import { missingDocuments } from "./documents.js";
import { button, h, iconButton } from "./dom.js";
import { problemAlert } from "./problems.js";

/**
 * @param {Terms} terms
 * @param {Server} server
 * @param {{onKept: () => void, onMyTerms: () => void}} listeners
 */
export function createCopyKeeper(terms, server, { onKept, onMyTerms }) {
  const { report, sources, shop } = terms;
  const element = h("div", { class: "copy-outcome" });
  const dismiss = () => element.replaceChildren();
  let isBusy = false;

  async function keep() {
    if (isBusy) return;
    isBusy = true;
    const missed = missingDocuments(terms).map(({ label, kind }) => ({ title: label, kind }));
    const outcome = await server.copy({ report, sources, language: uiLanguage(), missed, shop });
    isBusy = false;
    const ways = h(
      "div",
      { class: "ways" },
      button({ class: "button" }, keep, t("retry")),
      button({ class: "button" }, dismiss, t("dismiss")),
    );
    if (outcome.status !== "ok") return element.replaceChildren(problemAlert(t("copyFailed"), outcome, ways));
    const { html, memory } = outcome.value;
    downloadCopy(html, shop, new Date());
    if (memory === "full" || memory === "failed") {
      const problem = /** @type {const} */ ({ status: "failed", error: t(`memory_${memory}`) });
      return element.replaceChildren(problemAlert(t("notRemembered"), problem, ways));
    }
    if (!memory) return dismiss();
    const link = memory === "kept" && button({ class: "link" }, onMyTerms, t("myTerms"));
    const words = h("p", {}, t(`memory_${memory}`), " ", link);
    element.replaceChildren(
      h("div", { class: "copy-kept", role: "status" }, words, iconButton("close", t("dismiss"), dismiss)),
    );
    if (memory === "kept") onKept();
  }

  return { element, keep };
}
