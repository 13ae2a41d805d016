/** Requests to Klausel's Python: to the local server while one runs, and otherwise to the built-in engine. */

import { askEngine } from "../engine/client.js";
import { hasEngine } from "../shared/engine.js";
import { uiLanguage, worded } from "../shared/i18n.js";
import { loadSettings } from "../shared/settings.js";
import { askServer, connection, promptConnection } from "./server.js";

/** @import { Reply, Request } from "../engine/host.js" */
/** @import { Outcome, Requests } from "../shared/messages.js" */
/** @import { Report } from "../shared/types.js" */

/** @template T @param {Reply | null} reply @returns {Outcome<T> | null} Null unless it is one of Klausel's. */
function outcomeOf(reply) {
  if (!reply || reply.status === 404) return null; // an older server lacks some routes
  try {
    const value = JSON.parse(reply.json);
    if (reply.status === 200) return { status: "ok", value };
    return { status: "failed", error: value.display ? worded(value.display) : String(value.error) };
  } catch {
    return null;
  }
}

/**
 * No request depends on an earlier one, so either can take over from the other at any moment.
 * @template T
 * @param {Request} request
 * @returns {Promise<Outcome<T> | null>}
 */
async function fromEither(request) {
  const server = await promptConnection();
  /** @type {Outcome<T> | null} */
  const outcome = server.status === "connected" ? outcomeOf(await askServer(server.port, request)) : null;
  return outcome ?? outcomeOf(await askEngine(request));
}

/** @template T @param {Request} request @returns {Promise<Outcome<T> | null>} */
async function fromServer(request) {
  const server = await connection();
  if (server.status !== "connected") return server;
  /** @type {Outcome<T> | null} */
  const outcome = outcomeOf(await askServer(server.port, request));
  if (outcome) return outcome;
  const now = await connection();
  return now.status === "connected" ? null : now;
}

/** @template T @param {Request} request @returns {Promise<Outcome<T>>} */
async function call(request) {
  // An engine that was being released, or that crashed, starts anew.
  /** @type {Outcome<T> | null} */
  const outcome = hasEngine()
    ? ((await fromEither(request)) ?? (await fromEither(request)))
    : await fromServer(request);
  return outcome ?? { status: "failed", error: chrome.i18n.getMessage("noAnswer") };
}

/** @template T @param {string} path @param {object} body @returns {Promise<Outcome<T>>} */
export function postJson(path, body) {
  return call({ path, contentType: "application/json", body: JSON.stringify(body) });
}

/** Starts the engine, if it is the one that will be asked. */
export async function warmUp() {
  if (hasEngine()) await postJson("/v1/health", {});
}

/**
 * A file's bytes go as they came, so that Python alone decides on their encoding.
 * @param {Requests["analyze"][0]} request
 * @returns {Promise<Outcome<Report>>}
 */
export async function analyze({ content, force, country }) {
  if (country === undefined) ({ country } = await loadSettings());
  const prefer = uiLanguage();
  if ("html" in content) return postJson("/v1/analyze", { html: content.html, force, prefer, country });
  const { base64, contentType, name = "" } = content;
  const query = new URLSearchParams({ name, force: String(force), prefer, country: country ?? "" });
  return call({ path: `/v1/analyze?${query}`, contentType, body: { base64 } });
}
