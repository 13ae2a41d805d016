/** The start page asks the server that it came from. */

/** @import { Outcome } from "../extension/shared/messages.js" */
/** @import { Problem } from "../extension/shared/types.js" */

import { t, uiLanguage, worded } from "../extension/shared/i18n.js";

const HEALTH_TIMEOUT_MS = 10_000;
const { command } = document.documentElement.dataset;

/** @returns {Promise<Problem | null>} Null while Klausel answers. */
export async function outage() {
  const port = Number(location.port || 80);
  const response = await fetch("/v1/health", { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) }).catch(() => null);
  const health = await response?.json().catch(() => null);
  if (health?.name === "klausel") return null;
  return { status: response && response.status < 500 ? "port_taken" : "offline", port, command };
}

/**
 * Nothing is sent until the program on the port has said that it is Klausel.
 * @template T
 * @param {string} path
 * @param {Blob} body Its type becomes the Content-Type.
 * @param {string} brokenOff What to say if the request itself fails.
 * @returns {Promise<Outcome<T>>}
 */
async function post(path, body, brokenOff = t("noAnswer")) {
  const problem = await outage();
  if (problem) return problem;
  try {
    const response = await fetch(`/v1/${path}`, { method: "POST", body });
    const value = await response.json();
    return response.ok ? { status: "ok", value } : { status: "failed", error: worded(value.display) };
  } catch {
    return (await outage()) ?? { status: "failed", error: brokenOff };
  }
}

/** @param {object} value */
const json = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/** @type {import("../extension/view/paste-box.js").PasteServer} */
export const ownServer = {
  isRunning: async () => !(await outage()),
  taxonomy: () => post("taxonomy", json({})),
  merge: (body) => post("merge", json(body)),
  compare: (body) => post("compare", json(body)),
  question: (body) => post("ask", json(body)),
  suggestions: (body) => post("suggestions", json(body)),
  copy: (body) => post("copy", json(body)),

  analyze(file, { force, country }) {
    const query = new URLSearchParams({ name: file.name, force: String(force), prefer: uiLanguage() });
    if (country) query.set("country", country);
    // The browser's idea of a file's type is a guess from its name, which the server makes better.
    return post(`analyze?${query}`, file.name ? file.slice() : file, t("fileUnreadable"));
  },
};
