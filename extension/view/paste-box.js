/** A form for pasted text and for files, and the panel that shows what they say. */

/** @import { ViewAction, ViewState } from "../shared/types.js" */
/** @import { Server } from "./panel.js" */
/** @import { Reading } from "./pasted-terms.js" */

/**
 * @typedef {Server & Reading & {isRunning(): Promise<boolean>}} PasteServer
 */

import { t } from "../shared/i18n.js";
import { createCompareBox } from "./compare-box.js";
import { countryOptions } from "./country-options.js";
import { button, h } from "./dom.js";
import { droppedFiles } from "./dropped-files.js";
import { createPanel } from "./panel.js";
import { isAddress, pastedFile, readPasted } from "./pasted-terms.js";

const RECHECK_MS = 2_000;

/**
 * @param {PasteServer} server
 * @param {string | null} country
 * @param {(country: string | null) => void} onCountry The shopper chose another.
 */
export function createPasteBox(server, country, onCountry) {
  // No spellcheck: some browsers send the text to their maker for it.
  const text = h("textarea", {
    id: "text",
    rows: 5,
    "aria-labelledby": "paste-title",
    placeholder: t("pasteHint"),
    spellcheck: "false",
    autocomplete: "off",
    required: true,
  });
  const picker = h("input", { type: "file", id: "file", multiple: true, hidden: true });
  const home = h("select", { id: "country", title: t("countryAbout") }, ...countryOptions());
  const form = h(
    "form",
    { class: "card paste-box" },
    h("h2", { id: "paste-title" }, t("paste")),
    text,
    h(
      "div",
      { class: "controls" },
      h("button", { class: "button primary", type: "submit" }, t("read")),
      button({ class: "button" }, () => picker.click(), t("chooseFiles")),
      picker,
      h("div", { class: "controls home" }, h("label", { for: "country" }, t("country")), home),
    ),
  );
  const panel = createPanel(onAction, server);
  const result = h(
    "section",
    { class: "card paste-result", tabindex: -1, "aria-label": t("result"), hidden: true },
    panel.element,
  );
  /** @type {{files: Promise<File[]>, force: boolean} | undefined} */
  let latest;

  /** @param {ViewState} state @param {boolean} isAsked If not, the focus stays where the shopper has it. */
  function render(state, isAsked) {
    result.hidden = false;
    panel.render(state);
    if (!isAsked) return;
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: "nearest" });
  }

  /** @param {Promise<File[]>} files */
  async function read(files, force = false, isAsked = true) {
    const request = { files, force };
    latest = request;
    render({ status: "loading" }, isAsked);
    const state = await readPasted(server, files, { force, country: home.value || null });
    if (request !== latest) return;
    render(state, isAsked);
    if (state.status !== "offline" && state.status !== "port_taken") return;
    do await new Promise((resolve) => setTimeout(resolve, RECHECK_MS));
    while (request === latest && !(await server.isRunning()));
    if (request === latest) read(files, force, false);
  }

  /** @param {ViewAction} action */
  function onAction({ type }) {
    if (latest && type === "retry") read(latest.files, latest.force);
    if (latest && (type === "force" || type === "read_documents")) read(latest.files, true);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isAddress(text.value)) {
      latest = undefined;
      return render({ status: "failed", error: t("pastedAddress") }, true);
    }
    read(Promise.resolve([pastedFile(text.value)]));
  });
  picker.addEventListener("change", () => {
    if (picker.files?.length) read(Promise.resolve([...picker.files]));
    picker.value = ""; // or the same file could not be chosen again
  });
  home.value = country ?? "";
  home.addEventListener("change", () => {
    onCountry(home.value || null);
    if (latest) read(latest.files, latest.force, false);
  });
  result.addEventListener("keydown", panel.onKey);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      const isForComparing = event.target instanceof Element && event.target.closest(".version") !== null;
      event.preventDefault();
      form.classList.toggle("dragging", type === "dragover" && !isForComparing);
      if (type === "drop" && !isForComparing) read(droppedFiles(event.dataTransfer));
    });
  }

  return {
    form,
    result,
    comparing: createCompareBox(server, () => home.value || null),

    /** Without moving the focus. @param {Promise<File[]>} files */
    show: (files) => read(files, false, false),

    /** @param {string | null} preset */
    presetCountry(preset) {
      home.value = preset ?? "";
    },
  };
}
