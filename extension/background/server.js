/** The only code that talks to the local server. It always posts, because a GET from here carries no Origin. */

import { loadSettings } from "../shared/settings.js";

/** @import { Reply, Request } from "../engine/host.js" */
/** @import { Connection } from "../shared/messages.js" */

const HEALTH_TIMEOUT_MS = 10_000;
const PROMPT_MS = 750;
const ANSWER_TIMEOUT_MS = 28_000; // Chromium stops a worker whose fetch takes 30 s
const GATEWAY_ERRORS = [502, 503, 504]; // a proxy's way of saying that nothing answers

/** @param {number} port @param {string} path @param {RequestInit} init @param {number} timeout */
function post(port, path, init, timeout) {
  return fetch(`http://127.0.0.1:${port}${path}`, {
    ...init,
    method: "POST",
    cache: "no-store",
    credentials: "omit",
    redirect: "manual",
    signal: AbortSignal.timeout(timeout),
  });
}

/** Versions that differ only in their third number work together. @param {string} version */
function release(version) {
  const [major, minor] = version.split(".").map((part) => Number.parseInt(part, 10));
  return major * 1000 + minor;
}

/** @returns {Promise<Connection>} */
export async function connection() {
  const [{ port }, stored, isPermitted] = await Promise.all([
    loadSettings(),
    chrome.storage.local.get("command"),
    chrome.permissions.contains({ origins: ["http://127.0.0.1/*"] }),
  ]);
  if (!isPermitted) return { status: "no_permission" };
  // The command that starts the server is needed just when the server cannot be asked for it.
  let command = typeof stored.command === "string" ? stored.command : undefined;
  const response = await post(port, "/v1/health", {}, HEALTH_TIMEOUT_MS).catch(() => null);
  if (!response || GATEWAY_ERRORS.includes(response.status)) return { status: "offline", port, command };
  const health = await response.json().catch(() => null);
  if (health?.name !== "klausel" || typeof health.version !== "string") return { status: "port_taken", port, command };
  if (typeof health.command === "string" && health.command !== command) {
    command = health.command;
    await chrome.storage.local.set({ command });
  }
  const serverLead = release(health.version) - release(chrome.runtime.getManifest().version);
  if (serverLead !== 0) return { status: "outdated", which: serverLead > 0 ? "extension" : "server", port, command };
  return { status: "connected", port, version: health.version };
}

let isAwaited = false; // a check that was too slow is still under way

/**
 * For when the engine can answer instead: a program that hangs on the port holds up one request, and that not for long.
 * @returns {Promise<Connection | {status: "slow"}>}
 */
export async function promptConnection() {
  if (isAwaited) return { status: "slow" };
  const check = connection();
  const answer = await Promise.race([check, new Promise((resolve) => setTimeout(resolve, PROMPT_MS))]);
  if (answer) return /** @type {Connection} */ (answer);
  isAwaited = true;
  check.finally(() => (isAwaited = false));
  return { status: "slow" };
}

/**
 * Only for a program that has just said that it is Klausel.
 * @param {number} port
 * @param {Request} request
 * @returns {Promise<Reply | null>} Null if it broke off.
 */
export async function askServer(port, { path, contentType, body }) {
  const init = {
    headers: { "Content-Type": contentType },
    body: typeof body === "string" ? body : Uint8Array.fromBase64(body.base64),
  };
  try {
    const response = await post(port, path, init, ANSWER_TIMEOUT_MS);
    return { status: response.status, json: await response.text() };
  } catch {
    return null;
  }
}
