/** Reads a document that has no address: presses the shop's own opener, takes what appears, and puts things back. */

import { isModal, legalLinesIn, lengthOf } from "../text/parts.js";
import { takeSnapshot } from "../text/snapshot.js";
import { termsAmid } from "../text/terms-amid.js";
import { isInside, lineage } from "../text/tree.js";
import { isOpen } from "../text/visibility.js";
import { framedIn } from "./candidates.js";
import { press } from "./press.js";

/** @import { Part } from "../text/parts.js" */
/** @typedef {{element: Element, text: string, href: string, part: Part | null}} Sight */

const CHECK_MS = 80;
const WAIT_FOR_ANYTHING_MS = 3_000;
const WAIT_FOR_TEXT_MS = 12_000; // once a modal is open
const WAIT_FOR_REFILL_MS = 2_000;
const WAIT_FOR_CLOSING_MS = 600;
const SHORTEST_TEXT = 100;
const SPINNERS = "[aria-busy=true], [role=progressbar], [class*=spinner i], [class~=loading i]";
const OWN_CHECKBOXES = ":is([role=checkbox], [role=switch]):not(input)";
const DISMISSERS = "[data-dismiss], [data-bs-dismiss], [data-role=closeBtn], [class*=close i], [command=close]";

let queue = Promise.resolve();
let pending = 0;
let closeForShopper = async () => {};

const pause = () => new Promise((resolve) => setTimeout(resolve, CHECK_MS));

/** Whether the page shows something only because we opened it. */
export function isOpening() {
  return pending > 0;
}

/** The modals, frames and texts that are in sight. @returns {Sight[]} */
function sights() {
  const modals = klauselGate.openModals().filter(isOpen);
  const frames = [...document.querySelectorAll("iframe, embed, object")].filter(isOpen);
  const parts = termsAmid(document.body).filter(({ root }) => isOpen(root));
  const seen = [...new Set([...modals, ...parts.map(({ root }) => root), ...frames])];
  return seen.map((element) => {
    const frame = /** @type {HTMLIFrameElement | null} */ (
      element.closest("iframe") ?? element.querySelector("iframe")
    );
    const href = framedIn(element);
    const root = (!href && frame?.contentDocument?.body) || element;
    const lines = legalLinesIn(root);
    const isText = lengthOf(lines.filter((line) => line.isProse)) >= SHORTEST_TEXT;
    // A modal that asks for something is a login or a step of the order, and only terms in it count.
    const isWhole = isText && !frames.includes(root) && !lines.some(({ fields }) => fields.length > 0);
    /** @type {Part} */
    const whole = { root, leftOut: new Set(), form: "modal", kind: null, title: "" };
    const inner = parts.find((part) => isInside(part.root, element)) ?? null;
    const part = isWhole && (modals.includes(element) || root !== element) ? whole : inner;
    return { element, href: part ? "" : href, part, text: lines.map(({ text }) => text).join(" ") };
  });
}

/** Asking for any other address to which a script would go might act. @param {string} address */
function namesDocument(address) {
  const { kindNamed, stepsOf, wordsIn } = klauselWords;
  return kindNamed(wordsIn(stepsOf(new URL(address)).at(-1) ?? "").join(" "), true) !== null;
}

/** @param {Element} opener @param {number} refillMs @returns {Promise<{found: Sight | undefined, opened: Element[], href: string}>} */
async function pressAndWait(opener, refillMs) {
  const before = sights();
  // Shops fill one modal with each document in turn, and show the last one until the next has come.
  const leftovers = termsAmid(document.body).map(({ root }) => ({ root, text: root.textContent }));
  let href = "";
  setTimeout(recordTicks(), CHECK_MS);
  press(opener, (address) => (href ||= namesDocument(address) ? address : ""));
  const start = performance.now();
  let last = "";
  for (;;) {
    await pause();
    const news = sights().filter(
      (now) =>
        !before.some(({ element, text, href }) => element === now.element && text === now.text && href === now.href),
    );
    const opened = news
      .map(({ element }) => element)
      .filter((element) => !before.some((sight) => sight.element === element));
    const found = news.find(({ part }) => part) ?? news.find(({ href }) => href);
    const waited = performance.now() - start;
    const isLeftOver = leftovers.some(
      ({ root, text }) => found && isInside(root, found.element) && root.textContent === text,
    );
    const isLoading =
      (isLeftOver && waited < refillMs) ||
      [...(found?.element.querySelectorAll(SPINNERS) ?? [])].some(klauselGate.isSeen);
    const isLate = waited > (opened.length > 0 ? WAIT_FOR_TEXT_MS : WAIT_FOR_ANYTHING_MS);
    const isThere = found ? !isLoading && found.text + found.href === last : href !== "" && opened.length === 0;
    if (isLate || isThere) return { found, opened, href: found?.href || href };
    last = found ? found.text + found.href : "";
  }
}

/** The page's own ways of closing come first, since they keep its script in step. @param {Element[]} opened @param {Element} opener */
async function close(opened, opener) {
  const [modal] = opened;
  const { pattern } = klauselWords;
  const nameOf = (/** @type {Element} */ control) => control.ariaLabel ?? klauselLines.labelOf(control);
  const controls = opened
    .flatMap((element) => [...element.querySelectorAll(`button, a, [role=button], ${DISMISSERS}`)])
    .filter((control) => !pattern("assent").test(`${nameOf(control)} ${klauselLines.labelOf(control)}`));
  // An "OK" that dismisses the modal may also accept the terms.
  const closer =
    controls.find((control) => pattern("closeButton").test(nameOf(control)) || /^[×✕✖x]$/i.test(nameOf(control))) ??
    controls.find((control) => control.matches(DISMISSERS));
  const escapeKey = { key: "Escape", code: "Escape", keyCode: 27, bubbles: true, cancelable: true };
  const ways = [
    closer && (() => press(closer)),
    modal instanceof HTMLDialogElement && (() => modal.close()),
    () => ["keydown", "keyup"].map((type) => modal.dispatchEvent(new KeyboardEvent(type, escapeKey))),
    // A modal may be its own backdrop, and the opener of anything else a switch.
    () => press(isModal(modal) && opener.ariaExpanded !== "true" ? modal : opener),
  ];
  for (const way of ways) {
    if (!way || !opened.some(isOpen)) continue;
    way();
    for (let waited = 0; waited < WAIT_FOR_CLOSING_MS && opened.some(isOpen); waited += CHECK_MS) await pause();
  }
}

/** For a page that offers no way of closing: undoes what its script has changed in the markup. */
function recordChanges() {
  /** @type {MutationRecord[]} */
  const records = [];
  const observer = new MutationObserver((more) => records.push(...more));
  observer.observe(document, {
    subtree: true,
    attributeOldValue: true,
    attributeFilter: ["class", "style", "hidden", "open"],
  });
  /** @param {Element[]} stillOpen */
  return (stillOpen) => {
    observer.disconnect();
    const around = new Set(stillOpen.flatMap(lineage));
    for (const { target, attributeName, oldValue } of records.reverse()) {
      const element = /** @type {HTMLElement} */ (target);
      if (!around.has(element) || !attributeName) continue;
      if (oldValue === null) element.removeAttribute(attributeName);
      else if (attributeName === "style") element.style.cssText = oldValue;
      else element.setAttribute(attributeName, oldValue);
    }
  };
}

/** A checkbox that the page draws itself may take any click in its sentence, and only its script can undo that. */
function recordTicks() {
  const states = [...document.querySelectorAll(OWN_CHECKBOXES)].map((box) => ({ box, state: box.ariaChecked }));
  return () => {
    for (const { box, state } of states) if (box.ariaChecked !== state) press(box);
  };
}

/** @param {Element} opener @returns {Promise<{html: string} | {href: string} | null>} */
async function readNow(opener) {
  await closeForShopper();
  const { scrollX: left, scrollY: top } = window;
  const focused = document.activeElement;
  const undo = recordChanges();
  const { found, opened, href } = await pressAndWait(opener, WAIT_FOR_REFILL_MS);
  const content = found?.part ? { html: (await takeSnapshot(found.part)).html } : href ? { href } : null;
  await close(opened, opener);
  undo(opened.filter(isOpen));
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  if (opened.length > 0) scrollTo({ left, top, behavior: "instant" });
  return content;
}

/** One at a time, since a page shows one modal at a time. @param {Element} opener */
export function readByOpening(opener) {
  pending++;
  const reading = queue.then(() => readNow(opener)).finally(() => pending--);
  queue = reading.then(
    () => {},
    () => {},
  );
  return reading;
}

/** Opens a document and leaves it open, in place of the one that was opened so before. @param {Element} opener */
export async function openForShopper(opener) {
  await queue;
  await closeForShopper();
  const { opened } = await pressAndWait(opener, 0);
  closeForShopper = () => close(opened, opener);
}
