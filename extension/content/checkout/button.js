/** The "Terms at a glance" button: in the flow of the text by the checkbox, or else in a corner that is free. */

import { checkoutButton, PAGE_CSS } from "../../view/popover.js";
import { freeSpace } from "../sidebar/page-narrowing.js";
import { createHost } from "../sidebar/shadow-hosts.js";

/** @import { PlacedLink } from "./guide.js" */

const MARGIN = 16;
const IDLE_WAIT_MS = 300;
const LOAD_WAIT_MS = 3_000;
const CSS = `${PAGE_CSS}
  .by-link { width: fit-content; margin: 4px 8px 8px; vertical-align: middle; }
  .corner { position: fixed; z-index: 2147483646; }`;

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The label or block of text that a link stands in. @param {Element} link */
function sentenceOf(link) {
  let line = link;
  while (line.parentElement && getComputedStyle(line).display.startsWith("inline")) line = line.parentElement;
  return link.closest("label") ?? line;
}

/** The checkbox that a sentence speaks of: the only one near it, unless that has a label about something else. @param {Element} sentence */
function checkboxOf(sentence) {
  if (sentence instanceof HTMLLabelElement && sentence.control) return sentence.control;
  const near = [sentence, sentence.parentElement].map((around) => around?.querySelectorAll("input[type=checkbox]"));
  const [box, another] = /** @type {Iterable<HTMLInputElement>} */ (near.find((boxes) => boxes?.length) ?? []);
  const isAboutTerms = (/** @type {Element} */ label) =>
    klauselWords.pattern("terms").test(klauselLines.labelOf(label));
  return box && !another && [...(box.labels ?? [])].every(isAboutTerms) ? box : null;
}

/** After the sentence, its checkbox and that one's label: never between them, nor in a label, whose click would tick the box. @param {Element} link */
function placeBy(link) {
  const sentence = sentenceOf(link);
  const box = /** @type {HTMLInputElement | null} */ (checkboxOf(sentence));
  let last = sentence;
  for (const element of box ? [box, ...(box.labels ?? [])] : []) {
    const child = [...(sentence.parentElement?.children ?? [])].find((sibling) => sibling.contains(element));
    if (child && last.compareDocumentPosition(child) & Node.DOCUMENT_POSITION_FOLLOWING) last = child;
  }
  const isPlainText =
    last === sentence && last !== link && !last.matches("label, :has(input[type=button], [type=submit])");
  return isPlainText ? { parent: last, after: null } : behind(last);
}

/** In a row of flex items the button would squeeze the sentence, so it goes below the row. @param {Element} element */
function behind(element) {
  const row = element.parentElement ?? document.body;
  const { display, flexDirection } = getComputedStyle(row);
  const after = row !== document.body && display.endsWith("flex") && flexDirection === "row" ? row : element;
  return { parent: after.parentNode, after };
}

/** A framework that takes over server-rendered markup draws it anew if it meets an element that it does not know. */
function takenOver() {
  return new Promise((resolve) => {
    const whenIdle = () => requestIdleCallback(resolve, { timeout: IDLE_WAIT_MS });
    if (document.readyState === "complete") whenIdle();
    else addEventListener("load", whenIdle);
    setTimeout(resolve, LOAD_WAIT_MS);
  });
}

export class CheckoutButton {
  #mayInsert = takenOver();
  #box = document.createElement("span");
  #host = createHost("glance", CSS, this.#box);

  /** @param {() => void} onClick @param {AbortSignal} signal */
  constructor(onClick, signal) {
    this.#box.append(checkoutButton(() => {}));
    this.#box.addEventListener("click", (event) => {
      event.preventDefault();
      if (event.isTrusted) onClick();
    });
    const options = { capture: true, passive: true, signal };
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#findCorner(), options);
    signal.addEventListener("abort", () => this.#host.remove());
  }

  /** @param {PlacedLink[]} links To the terms and the withdrawal notice, best first. Without any, there is no button. */
  async offer(links) {
    await this.#mayInsert;
    if (links.length === 0) return this.#host.remove();
    const link = links.find(({ consent, element }) => consent && element.checkVisibility())?.element;
    const { parent, after } = link ? placeBy(link) : { parent: document.documentElement, after: null };
    // After a label that is a block, it gets a line of its own rather than a place beside the order button.
    const isOwnLine = after && !getComputedStyle(after).display.startsWith("inline");
    this.#box.className = link ? "by-link" : "corner";
    this.#box.style.display = isOwnLine ? "block" : "inline-block";
    this.#box.style.marginLeft = isOwnLine && getComputedStyle(after).float === "right" ? "auto" : "";
    if (this.#host.parentNode !== parent) parent?.insertBefore(this.#host, after?.nextSibling ?? null);
    this.#box.style.visibility = "";
    this.#findCorner();
  }

  /** It gives way to any button that scrolls under it. */
  #findCorner() {
    if (!this.#host.isConnected || this.#box.className !== "corner") return;
    const { width, height } = this.#box.getBoundingClientRect();
    const space = freeSpace();
    const controls = [...document.querySelectorAll(klauselCheckoutGate.BUTTONS)].map((button) =>
      button.getBoundingClientRect(),
    );
    const corners = [space.height - height - MARGIN, space.height / 2, MARGIN].flatMap((top) =>
      [MARGIN, space.width - width - MARGIN].map((left) => new DOMRect(left, top, width, height)),
    );
    const corner = corners.find((candidate) => !controls.some((control) => overlap(candidate, control)));
    this.#box.style.visibility = corner ? "" : "hidden";
    this.#box.style.left = `${corner?.left}px`;
    this.#box.style.top = `${corner?.top}px`;
  }
}
