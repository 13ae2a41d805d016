/** The background's way to the built-in engine, which starts at the first request. */

import { createHost } from "./host.js";

/** @import { Reply, Request } from "./host.js" */

const HEARTBEAT_MS = 15_000; // browsers stop a background that has made no call for 30 s

/** @type {Promise<void> | undefined} */
let opening;
/** @type {ReturnType<typeof setInterval> | undefined} */
let heartbeat;

const stayAwake = () => setInterval(() => chrome.runtime.getPlatformInfo(), HEARTBEAT_MS);

async function openOffscreenPage() {
  if (await chrome.offscreen.hasDocument()) return;
  const justification = "Reads terms in a worker, where no local server runs.";
  await chrome.offscreen.createDocument({ url: "engine/offscreen.html", reasons: ["WORKERS"], justification });
}

/** @param {Request} request @returns {Promise<Reply | null>} */
async function sendOffscreen(request) {
  opening ??= openOffscreenPage()
    .catch(() => {}) // then nothing answers on the port
    .finally(() => (opening = undefined));
  await opening;
  const [port, awake] = [chrome.runtime.connect({ name: "engine" }), stayAwake()];
  const reply = await new Promise((resolve) => {
    port.onMessage.addListener(resolve);
    port.onDisconnect.addListener(() => resolve(void chrome.runtime.lastError));
    port.postMessage(request);
  });
  clearInterval(awake);
  port.disconnect();
  return reply ?? null;
}

const sendToOwnWorker = createHost(() => (heartbeat = void clearInterval(heartbeat)));

/** @param {Request} request @returns {Promise<Reply | null>} Null if the engine ended without an answer. */
export function askEngine(request) {
  if (chrome.offscreen) return sendOffscreen(request);
  heartbeat ??= stayAwake(); // the worker ends with Firefox's background page
  return sendToOwnWorker(request);
}
