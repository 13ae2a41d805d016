/** The sidebar's page. Any web page can embed it and post to it, so it takes a port only if the top frame vouches for it. */

import { uiLanguage } from "../shared/i18n.js";
import { ask, TOP_FRAME, tell } from "../shared/messages.js";
import { awaitChange } from "../shared/server.js";
import { downloadCopy } from "../view/download.js";
import { mountSidebar } from "../view/sidebar.js";

/** @import { SidebarCommand } from "../shared/messages.js" */
/** @import { ViewState } from "../shared/types.js" */

/** The file is made and saved here, where the page cannot see it. @param {ViewState & {status: "ready"}} state */
async function keepCopy({ report, sources }) {
  const outcome = await ask("copy", { report, sources, language: uiLanguage() });
  if (outcome.status !== "ok") return outcome;
  downloadCopy(outcome.value.html, sources);
  return null;
}

/** @param {MessagePort} port */
function connect(port) {
  /** @type {ViewState} */
  let state = { status: "loading" };
  let stopWaiting = () => {};
  const render = () => {
    stopWaiting();
    view.render(state);
  };
  const view = mountSidebar(document.body, async (action) => {
    if (action.type !== "keep_copy") return port.postMessage(action);
    const problem = state.status === "ready" && (await keepCopy(state));
    if (!problem) return;
    view.render(problem);
    stopWaiting();
    if (problem.status !== "failed") stopWaiting = awaitChange(problem, render);
  });
  port.onmessage = (/** @type {MessageEvent<SidebarCommand>} */ { data: command }) => {
    if (command.type === "render") {
      state = command.state;
      render();
    } else if (command.type === "collapse") view.setCollapsed(command.collapsed);
    else if (command.type === "step") view.step(command.direction);
    else if (command.type === "clause") view.select(command.clause);
    else if (command.type === "topic") view.filterByTopic(command.id);
    else view.filterByLabel(command.id);
  };
}

addEventListener("message", async ({ data: token, ports: [port] }) => {
  if (port && typeof token === "string" && (await tell(TOP_FRAME, "vouch", { token })) === true) connect(port);
});
