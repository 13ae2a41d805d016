/** Chromium's background cannot have a worker, so this unseen page has it. Each request comes on a port of its own. */

import { createHost } from "./host.js";

const send = createHost(() => close());

chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== "engine") return;
  let isOpen = true;
  port.onDisconnect.addListener(() => (isOpen = false));
  port.onMessage.addListener(async (request) => {
    const reply = await send(request);
    if (isOpen) port.postMessage(reply);
  });
});
