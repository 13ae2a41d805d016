/** Whether the server still runs, and whether the extension is connected, as its content script keeps telling this page. */

import { t } from "../extension/shared/i18n.js";
import { DEFAULTS } from "../extension/shared/settings.js";
import { byId, h, icon } from "../extension/view/dom.js";
import { describeProblem } from "../extension/view/problems.js";
import { outage } from "./own-server.js";

/** @import { Problem } from "../extension/shared/types.js" */
/** @typedef {{klausel: "connected" | "outdated", country?: string | null}} Greeting */

const RECHECK_MS = 2_000;
const SILENT_CHECKS = 3; // counted rather than timed, since a tab in the background stands still

/**
 * @param {Promise<void>} ready Nothing is drawn before.
 * @param {(greeting: Greeting) => void} onGreeting
 */
export function watchStatus(ready, onGreeting) {
  /** @type {Greeting | null} */
  let greeting = null;
  /** @type {Problem | null} */
  let problem = null;
  let silentChecks = 0;
  let shown = "";

  function show() {
    // Drawing the same again would undo a selection of the command.
    const now = JSON.stringify([problem, greeting?.klausel]);
    if (now === shown) return;
    shown = now;
    const trouble = problem && describeProblem(problem);
    const isConnected = !problem && greeting?.klausel === "connected";
    const title = trouble?.title ?? t(`extension_${greeting?.klausel ?? "missing"}`);
    byId("extension", HTMLElement).classList.toggle("connected", isConnected);
    byId("extension-state", HTMLElement).replaceChildren(icon(isConnected ? "check" : "power"), title);
    const isPortUnusual = !greeting && Number(location.port) !== DEFAULTS.port;
    const advice = trouble?.advice ?? [isPortUnusual && h("p", {}, t("stepPort", location.port))];
    byId("advice", HTMLElement).replaceChildren(...advice.flatMap((part) => part || []));
    byId("demo", HTMLElement).hidden = problem !== null;
    byId("steps", HTMLDetailsElement).open = !problem && !isConnected;
  }

  async function check() {
    if (!document.hidden) {
      problem = await outage();
      if (++silentChecks > SILENT_CHECKS) greeting = null;
      show();
    }
    setTimeout(check, RECHECK_MS);
  }

  addEventListener("message", async ({ source, data }) => {
    if (source !== window || !["connected", "outdated"].includes(data?.klausel)) return;
    await ready;
    greeting = data;
    silentChecks = 0;
    onGreeting(data);
    show();
  });
  ready.then(show);
  setTimeout(check, RECHECK_MS);
}
