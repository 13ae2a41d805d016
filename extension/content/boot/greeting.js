/** The server's start page shows whether the extension is connected to it. */

import { loadSettings } from "../../shared/settings.js";

export async function greetStartPage() {
  const { port } = await loadSettings();
  if (location.port !== String(port)) return;
  postMessage({ klausel: "connected", version: chrome.runtime.getManifest().version }, origin);
}
