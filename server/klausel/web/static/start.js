/** The start page. Its results are the extension's own panel, so both show and filter alike. */

import { browserCountry, isCountryCode } from "../extension/shared/countries.js";
import { fetchMessages, t, translateDocument } from "../extension/shared/i18n.js";
import { byId } from "../extension/view/dom.js";
import { createPasteBox } from "../extension/view/paste-box.js";
import { ownServer } from "./own-server.js";
import { watchStatus } from "./status.js";

const CHOSEN_COUNTRY = "country/1"; // stored format 1: an ISO code, or "" for none

// The extension's first greeting may come before the messages have arrived.
const messages = fetchMessages(document.documentElement.lang);
watchStatus(messages, ({ country }) => {
  if (country !== undefined && localStorage.getItem(CHOSEN_COUNTRY) === null) box.presetCountry(country);
});
await messages;
translateDocument();
byId("demo", HTMLAnchorElement).href = t("demoPath");
const chosen = localStorage.getItem(CHOSEN_COUNTRY);
const box = createPasteBox(
  ownServer,
  chosen === "" || isCountryCode(chosen) ? chosen || null : browserCountry(),
  (country) => localStorage.setItem(CHOSEN_COUNTRY, country ?? ""),
);
byId("extension", HTMLElement).after(box.form, box.comparing);
document.querySelector("main")?.append(box.result);
