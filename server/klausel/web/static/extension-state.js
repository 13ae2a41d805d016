/** Whether the extension is loaded in this browser, as its content script tells this page. */

import { t } from "../extension/shared/i18n.js";
import { DEFAULTS } from "../extension/shared/settings.js";
import { byId, icon } from "../extension/view/dom.js";

/** @returns {Promise<string>} The extension's version. */
export function listenForExtension() {
  return new Promise((resolve) => {
    window.addEventListener("message", ({ source, data }) => {
      if (source === window && data?.klausel === "connected") resolve(data.version);
    });
  });
}

/** @param {string | null} version Null until the extension has spoken. */
export function showExtension(version) {
  const connected = version !== null;
  byId("extension", HTMLElement).classList.toggle("connected", connected);
  byId("extension-state", HTMLElement).replaceChildren(
    icon(connected ? "check" : "power"),
    t(connected ? "extensionFound" : "extensionMissing"),
  );
  byId("steps", HTMLDetailsElement).open = !connected;
  const portHint = byId("port-hint", HTMLElement);
  portHint.textContent = t("stepPort", location.port);
  portHint.hidden = connected || Number(location.port) === DEFAULTS.port;
}
