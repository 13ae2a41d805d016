/** A form for two versions of terms, and what changed between them. */

/** @import { PasteServer } from "./paste-box.js" */

import { t, worded } from "../shared/i18n.js";
import { answerTo, ServerProblem } from "../shared/server.js";
import { changesView } from "./changes.js";
import { button, h } from "./dom.js";
import { isAddress, pastedFile } from "./pasted-terms.js";
import { problemAlert } from "./problems.js";

/** One version: pasted text or a file, whichever was given last. @param {"old" | "new"} side */
function createVersionField(side) {
  const id = `${side}-version`;
  const text = h("textarea", { id, rows: 3, placeholder: t("versionHint"), spellcheck: "false", autocomplete: "off" });
  const picker = h("input", { type: "file", id: `${side}-file`, hidden: true });
  const chosen = h("span", { class: "note", role: "status" });
  const chooser = button({ class: "button", "aria-describedby": `${id}-name` }, () => picker.click(), t("chooseFile"));
  const label = h("label", { for: id, id: `${id}-name` }, t(`version_${side}`));
  const element = h("div", { class: "version" }, label, text, h("div", { class: "controls" }, chooser, chosen, picker));
  /** @type {File | undefined} */
  let file;

  /** @param {File | undefined} given */
  function choose(given) {
    file = given;
    chosen.textContent = given?.name ?? "";
    text.required = !given;
    if (given) text.value = picker.value = "";
  }

  choose(undefined);
  text.addEventListener("input", () => choose(undefined));
  picker.addEventListener("change", () => choose(picker.files?.[0] ?? file));
  element.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) choose(event.dataTransfer.files[0]);
  });
  return { element, side, isAddress: () => isAddress(text.value), file: () => file ?? pastedFile(text.value) };
}

/** @param {PasteServer} server @param {() => string | null} country */
export function createCompareBox(server, country) {
  const fields = [createVersionField("old"), createVersionField("new")];
  const result = h("div", { class: "compare-result", tabindex: -1 });
  const form = h(
    "form",
    {},
    h("div", { class: "columns" }, ...fields.map(({ element }) => element)),
    h("button", { class: "button primary", type: "submit" }, t("compare")),
  );
  let turn = 0;

  /** @param {(typeof fields)[number]} field @param {boolean} force */
  async function read(field, force) {
    /** @type {Awaited<ReturnType<PasteServer["analyze"]>>} */
    const outcome = field.isAddress()
      ? { status: "failed", error: t("versionAddress") }
      : await server.analyze(field.file(), { force, country: country() });
    if (outcome.status === "ok") return outcome.value;
    const name = t(`version_${field.side}`);
    throw new ServerProblem(outcome.status === "failed" ? { ...outcome, error: `${name}: ${outcome.error}` } : outcome);
  }

  /** @param {boolean} force */
  async function compared(force) {
    const [old, newer] = [await read(fields[0], force), await read(fields[1], force)];
    const [taxonomy, comparison] = await Promise.all([
      answerTo(server.taxonomy()),
      answerTo(server.compare({ old, new: newer })),
    ]);
    const mayForce = [old, newer].some(({ reason }) => reason === "not_terms") && !force;
    return h(
      "div",
      { "data-verdict": comparison.verdict },
      h("h2", { class: "verdict" }, worded(comparison.display)),
      changesView(comparison, taxonomy, { language: newer.language }),
      mayForce && button({ class: "button" }, () => run(true), t("force")),
    );
  }

  /** @param {boolean} force */
  async function run(force) {
    const own = ++turn;
    result.replaceChildren(h("p", { class: "note", role: "status" }, t("comparing")));
    const shown = await compared(force).catch((error) => {
      if (!(error instanceof ServerProblem)) throw error;
      return problemAlert(t("notCompared"), error.problem);
    });
    if (own !== turn) return;
    result.replaceChildren(shown);
    result.focus();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run(false);
  });
  return h("details", { class: "card compare-box" }, h("summary", {}, t("compareTitle")), form, result);
}
