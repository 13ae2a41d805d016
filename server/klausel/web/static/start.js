/** The start page. Its results are the extension's own panel, so both show and filter alike. */

import { fetchMessages, t, translateDocument } from "../extension/shared/i18n.js";
import { byId } from "../extension/view/dom.js";
import { listenForExtension, showExtension } from "./extension-state.js";
import { mountPasteBox } from "./paste-box.js";

// The extension speaks only once, maybe before the messages have arrived.
const announced = listenForExtension();
await fetchMessages(document.documentElement.lang);
translateDocument();
byId("demo", HTMLAnchorElement).href = t("demoPath");
mountPasteBox();
showExtension(null);
showExtension(await announced);
