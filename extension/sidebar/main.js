/** The sidebar's page. Any web page can embed it and post to it, so it takes a port only if the top frame vouches for it. */

import { ask, TOP_FRAME, tell } from "../shared/messages.js";
import { mountSidebar } from "../view/sidebar.js";

/** @import { SidebarCommand } from "../shared/messages.js" */

/** Questions and copies go to the server from here, where the page cannot see them. @type {import("../view/panel.js").Server} */
const server = {
  question: (body) => ask("question", body),
  suggestions: (body) => ask("suggestions", body),
  copy: (body) => ask("copy", body),
  revisit: (body) => ask("revisit", body),
};

/** @param {MessagePort} port */
function connect(port) {
  const view = mountSidebar(document.body, (action) => port.postMessage(action), server);
  port.onmessage = (/** @type {MessageEvent<SidebarCommand>} */ { data: command }) => {
    if (command.type === "render") view.render(command.state);
    else if (command.type === "collapse") view.setCollapsed(command.collapsed);
    else if (command.type === "step") view.step(command.direction);
    else if (command.type === "clause") view.select(command.clause);
    else if (command.type === "topic") view.filterByTopic(command.id);
    else view.filterByLabel(command.id);
  };
}

addEventListener("message", async ({ data: token, ports: [port] }) => {
  if (port && typeof token === "string" && (await tell(TOP_FRAME, "vouch", { token })) === true) connect(port);
});
