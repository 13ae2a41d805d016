/** The only code that talks to the local server. It always posts, because a GET from here carries no Origin. */

import { uiLanguage, worded } from "../shared/i18n.js";
import { loadSettings } from "../shared/settings.js";

/** @import { Connection, Outcome, Requests } from "../shared/messages.js" */
/** @import { Report } from "../shared/types.js" */

const HEALTH_TIMEOUT_MS = 10_000;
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

/**
 * Nothing is sent until the program on the port has said that it is Klausel.
 * @template T
 * @param {string} path
 * @param {string} contentType
 * @param {BodyInit} body
 * @returns {Promise<Outcome<T>>}
 */
async function call(path, contentType, body) {
  const server = await connection();
  if (server.status !== "connected") return server;
  try {
    const init = { headers: { "Content-Type": contentType }, body };
    const response = await post(server.port, path, init, ANSWER_TIMEOUT_MS);
    const value = await response.json();
    if (response.ok) return { status: "ok", value };
    return { status: "failed", error: value.display ? worded(value.display) : String(value.error) };
  } catch {
    const now = await connection();
    return now.status === "connected" ? { status: "failed", error: chrome.i18n.getMessage("noAnswer") } : now;
  }
}

/** @template T @param {string} path @param {object} body @returns {Promise<Outcome<T>>} */
export function postJson(path, body) {
  return call(path, "application/json", JSON.stringify(body));
}

/**
 * A download's bytes go as they came, so that the server alone decides on their encoding.
 * @param {Requests["analyze"][0]} request
 * @returns {Promise<Outcome<Report>>}
 */
export async function analyze({ content, force }) {
  const { country } = await loadSettings();
  const prefer = uiLanguage();
  if ("html" in content) return postJson("/v1/analyze", { html: content.html, force, prefer, country });
  const query = new URLSearchParams({ force: String(force), prefer, ...(country && { country }) });
  return call(`/v1/analyze?${query}`, content.contentType, Uint8Array.fromBase64(content.base64));
}
