/** "My terms": the kept copies, by shop and date. The background holds them, so every window sees the same ones. */

/** @import { KeptCopy } from "../shared/comparison.js" */
/** @typedef {Pick<KeptCopy, "id" | "shop" | "saved" | "sources">} Listed */

import { t, translateDocument } from "../shared/i18n.js";
import { ask } from "../shared/messages.js";
import { readableHost } from "../shared/punycode.js";
import { answerTo } from "../shared/server.js";
import { addressOf, downloadCopy } from "../view/copy-file.js";
import { button, byId, h } from "../view/dom.js";
import { sourceName } from "../view/terms.js";

const problem = byId("problem", HTMLElement);
let shown = "";

/** @param {string} shop */
const shopName = (shop) => readableHost(shop) || t("source_pasted");

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  problem.textContent = "";
  await work().catch(() => {
    problem.textContent = t("myTermsFailed");
  });
}

/** @param {Listed} copy */
function entry({ id, shop, saved, sources }) {
  const time = new Date(saved).toLocaleString(t("dateLocale"), { dateStyle: "long", timeStyle: "short" });
  const html = () => answerTo(ask("keptCopy", { id }));
  /** @param {string} name @param {() => Promise<unknown>} work */
  const action = (name, work) =>
    button({ class: "button", "aria-description": `${shopName(shop)}, ${time}` }, () => attempt(work), t(name));

  async function remove() {
    if (!confirm(t("deleteCopyQuestion", shopName(shop), time))) return;
    await answerTo(ask("deleteCopy", { id }));
    await list();
    byId("heading", HTMLElement).focus({ preventScroll: true });
  }

  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("time", { datetime: saved }, time),
      ...sources.map((source) =>
        h("p", { class: "note" }, [sourceName(source), source.url].filter(Boolean).join(" · ")),
      ),
    ),
    h(
      "div",
      { class: "controls" },
      action("openCopy", async () => open(addressOf(await html()))),
      action("exportCopy", async () => downloadCopy(await html(), shop, new Date(saved))),
      action("deleteCopy", remove),
    ),
  );
}

async function list() {
  const copies = await answerTo(ask("keptCopies", {}));
  // Drawing the same again would take the focus.
  if (JSON.stringify(copies) === shown) return;
  shown = JSON.stringify(copies);
  const shops = [...Map.groupBy(copies, ({ shop }) => shopName(shop))].sort(([a], [b]) => a.localeCompare(b));
  const cards = shops.map(([name, own]) =>
    h("section", { class: "card" }, h("h2", {}, name), h("ul", {}, ...own.map(entry))),
  );
  byId("shops", HTMLElement).replaceChildren(
    ...(cards.length ? cards : [h("p", { class: "card" }, t("myTermsEmpty"))]),
  );
}

translateDocument();
document.addEventListener("visibilitychange", () => document.hidden || attempt(list));
attempt(list);
