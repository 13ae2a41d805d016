/** The only code that talks to the local server. It always posts, because a GET from here carries no Origin. */

import { loadSettings } from "../shared/settings.js";

/** @import { Connection, Download, Outcome, Preferences } from "../shared/messages.js" */
/** @import { Report } from "../shared/types.js" */

const HEALTH_TIMEOUT_MS = 10_000;
const ANSWER_TIMEOUT_MS = 28_000; // Chromium stops a worker whose fetch takes 30 s

/** @param {number} port @param {string} path @param {RequestInit} init @param {number} timeout */
function post(port, path, init, timeout) {
  const signal = AbortSignal.timeout(timeout);
  return fetch(`http://127.0.0.1:${port}${path}`, {
    ...init,
    method: "POST",
    credentials: "omit",
    redirect: "error",
    signal,
  });
}

/** Versions that differ only in their third number work together. @param {string} version */
function release(version) {
  const [major, minor] = version.split(".").map((part) => Number.parseInt(part, 10));
  return major * 1000 + minor;
}

/** @returns {Promise<Connection>} */
export async function connection() {
  const { port } = await loadSettings();
  if (!(await chrome.permissions.contains({ origins: ["http://127.0.0.1/*"] }))) return { status: "no_permission" };
  const health = await post(port, "/v1/health", {}, HEALTH_TIMEOUT_MS)
    .then((response) => response.json())
    .catch(() => null);
  if (health?.name !== "klausel" || typeof health.version !== "string") return { status: "offline", port };
  const serverLead = release(health.version) - release(chrome.runtime.getManifest().version);
  if (serverLead !== 0) return { status: "outdated", which: serverLead > 0 ? "extension" : "server" };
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
    return response.ok ? { status: "ok", value } : { status: "failed", error: String(value.error) };
  } catch (error) {
    const now = await connection();
    return now.status === "connected" ? { status: "failed", error: String(error) } : now;
  }
}

/** @template T @param {string} path @param {object} body @returns {Promise<Outcome<T>>} */
export function postJson(path, body) {
  return call(path, "application/json", JSON.stringify(body));
}

/**
 * The bytes go as they came, so that the server alone decides on their encoding.
 * @param {{download: Download} & Preferences} request
 * @returns {Promise<Outcome<Report>>}
 */
export async function analyzeDownload({ download, force, prefer }) {
  const bytes = Uint8Array.fromBase64(download.base64);
  return call(`/v1/analyze?force=${force}&prefer=${prefer}`, download.contentType, bytes);
}
