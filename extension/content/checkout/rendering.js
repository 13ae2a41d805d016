/** Reads a page of the shop's own that shows its text only once its scripts have run, in a frame that nobody sees. */

import { takeSnapshot } from "../text/snapshot.js";
import { termsAmid } from "../text/terms-amid.js";
import { termsOfPage } from "../text/terms-page.js";

const CHECK_MS = 200;
const WAIT_AFTER_LOADING_MS = 4_000;
const LONGEST_WAIT_MS = 15_000;
const LONGEST_INTRODUCTION = 500; // characters, which the terms may yet follow

/** The app may show the checkout first, or for an address that it does not know. @param {HTMLElement} body */
function termsIn(body) {
  const opening = klauselGate.openingOf(body);
  const page = opening && termsOfPage({ scope: body, ...opening });
  if (page && page !== "mixed") return page;
  return termsAmid(body).find(({ root, kind }) => kind && klauselGate.isSeen(root));
}

/** @param {string} href Of this page's origin. @returns {Promise<{html: string} | null>} */
export async function render(href) {
  const frame = Object.assign(document.createElement("iframe"), { name: "klausel-reading", inert: true });
  frame.dataset.klausel = "reading";
  frame.sandbox.value = "allow-scripts allow-same-origin"; // no form, no window, no dialog, no leaving the page
  frame.style.cssText = "all: initial; position: fixed; top: 0; left: -2000px; width: 1280px; height: 800px";
  let deadline = performance.now() + LONGEST_WAIT_MS;
  frame.addEventListener("load", () => (deadline = Math.min(deadline, performance.now() + WAIT_AFTER_LOADING_MS)));
  frame.src = href;
  document.documentElement.append(frame);
  try {
    /** @type {import("../text/snapshot.js").Snapshot | null | undefined} */
    let last;
    while (performance.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, CHECK_MS));
      const body = frame.contentDocument?.body; // none where the shop forbids frames
      const part = body && termsIn(body);
      const snapshot = part && (await takeSnapshot(part));
      if (snapshot && snapshot.ink === last?.ink && snapshot.ink.length > LONGEST_INTRODUCTION) break;
      last = snapshot;
    }
    return last ? { html: last.html } : null;
  } finally {
    frame.remove();
  }
}
