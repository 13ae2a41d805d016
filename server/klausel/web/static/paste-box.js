/** Sends pasted text or a file to the server, and shows the report. */

/** @import { Report, Source, Taxonomy, ViewAction, ViewState } from "../extension/shared/types.js" */
/** @typedef {{title: string, content: Blob}} Input */

import { t, uiLanguage } from "../extension/shared/i18n.js";
import { byId } from "../extension/view/dom.js";
import { downloadCopy } from "../extension/view/download.js";
import { createPanel } from "../extension/view/panel.js";

const RECHECK_MS = 2_000;

/**
 * @param {string} path
 * @param {Blob} body Its type becomes the Content-Type.
 */
async function post(path, body) {
  const response = await fetch(`/v1/${path}`, { method: "POST", body });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {object} value */
function json(value) {
  return new Blob([JSON.stringify(value)], { type: "application/json" });
}

/**
 * @param {Input} input
 * @param {boolean} force
 * @returns {Promise<ViewState>}
 */
async function analyze({ title, content }, force) {
  /** @type {[Report, Taxonomy]} */
  const [report, taxonomy] = await Promise.all([
    post(`analyze?force=${force}&prefer=${uiLanguage()}`, content),
    post("taxonomy", json({})),
  ]);
  if (!report.clauses.length)
    return { status: "no_terms", taxonomy, reason: report.reason ?? "empty", shop: "", documents: [] };
  /** @type {Source} */
  const source = { title, url: "", kind: "pasted", first: 0, count: report.clauses.length };
  return { status: "ready", taxonomy, report, sources: [source], shop: "", documents: [] };
}

function serverAnswers() {
  return post("health", json({})).then(Boolean, () => false);
}

/**
 * A request also fails when its file cannot be read, such as a dropped folder.
 * @param {Error} error
 * @returns {Promise<ViewState>}
 */
async function failure(error) {
  if (await serverAnswers()) return { status: "failed", error: error.message };
  return { status: "offline", port: Number(location.port) };
}

export function mountPasteBox() {
  const text = byId("text", HTMLTextAreaElement);
  const picker = byId("file", HTMLInputElement);
  const result = byId("result", HTMLElement);
  const panel = createPanel(onAction);
  /** @type {ViewState} */
  let state;
  /** @type {{input: Input, force: boolean}} */
  let latest;

  /** @param {ViewState} next */
  function render(next) {
    state = next;
    result.hidden = false;
    panel.render(state);
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: "nearest" });
    if (state.status === "offline") retryOnceOnline(state);
  }

  /** @param {ViewState} offline */
  async function retryOnceOnline(offline) {
    while (state === offline && !(await serverAnswers()))
      await new Promise((resolve) => setTimeout(resolve, RECHECK_MS));
    if (state === offline) read(latest.input, latest.force);
  }

  /** @param {Input} input */
  async function read(input, force = false) {
    const request = { input, force };
    latest = request;
    render({ status: "loading" });
    const outcome = await analyze(input, force).catch(failure);
    if (request === latest) render(outcome);
  }

  /** @param {File | undefined} file */
  function readFile(file) {
    if (file) read({ title: file.name, content: file });
  }

  /** @param {ViewAction} action */
  async function onAction({ type }) {
    if (type === "retry" || type === "force") await read(latest.input, latest.force || type === "force");
    if (type === "keep_copy" && state.status === "ready") {
      const { report, sources } = state;
      await post("copy", json({ report, sources, language: uiLanguage() })).then(
        ({ html }) => downloadCopy(html, sources),
        (error) => failure(error).then(render),
      );
    }
  }

  result.append(panel.element);
  text.placeholder = t("pasteHint");
  byId("paste", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    read({ title: "", content: new Blob([text.value], { type: "text/plain; charset=utf-8" }) });
  });
  byId("choose", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    readFile(picker.files?.[0]);
    picker.value = ""; // or the same file could not be chosen again
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") readFile(event.dataTransfer.files[0]);
    });
  }
}
