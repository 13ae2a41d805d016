/** The server's start page shows whether the extension is connected to it, and takes silence for no. */

import { ask } from "../../shared/messages.js";
import { loadSettings } from "../../shared/settings.js";

const HEARTBEAT_MS = 2_000;

export async function greetStartPage() {
  if (!chrome.runtime?.id) return; // the extension was updated or removed
  setTimeout(greetStartPage, HEARTBEAT_MS);
  const { port, country } = await loadSettings();
  if (location.port !== String(port)) return;
  const { status } = await ask("connection", {});
  if (status !== "connected" && status !== "outdated") return;
  postMessage({ klausel: status, version: chrome.runtime.getManifest().version, country }, origin);
}
