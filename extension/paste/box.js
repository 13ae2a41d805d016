/** The start page's paste box, asking the background instead of a server of its own. */

import { MAX_BYTES, toBase64 } from "../shared/download.js";
import { t } from "../shared/i18n.js";
import { ask } from "../shared/messages.js";
import { loadSettings, saveSettings } from "../shared/settings.js";
import { createPasteBox } from "../view/paste-box.js";

/** @type {import("../view/paste-box.js").PasteServer} */
const background = {
  isRunning: async () => (await ask("connection", {})).status === "connected",
  taxonomy: () => ask("taxonomy", {}),
  merge: (body) => ask("merge", body),
  compare: (body) => ask("compare", body),
  question: (body) => ask("question", body),
  suggestions: (body) => ask("suggestions", body),
  copy: (body) => ask("copy", body),

  async analyze(file, options) {
    // One byte too many gets Python's refusal, and a message holds no film.
    const base64 = await toBase64(file.slice(0, MAX_BYTES + 1)).catch(() => null);
    if (base64 === null) return { status: "failed", error: t("fileUnreadable") };
    // The browser's idea of a file's type is a guess from its name, which Python makes better.
    const contentType = file.name ? "application/octet-stream" : file.type;
    return ask("analyze", { content: { base64, contentType, name: file.name }, ...options });
  },
};

export async function createOwnPasteBox() {
  /** @param {string | null} country */
  const keep = (country) => chrome.extension.inIncognitoContext || saveSettings({ country });
  return createPasteBox(background, (await loadSettings()).country, keep);
}
