/** The terms as the shopper meets them in the page: highlighted, and answering a click with a popover. */

import { Highlights } from "./highlights.js";

/** @import { Choice } from "../../shared/messages.js" */
/** @import { Passage, Taxonomy } from "../../shared/types.js" */
/** @import { Anchors } from "../text/anchors.js" */

const INTERACTIVE = "a[href], button, input, select, textarea, label, summary, [role=button], [contenteditable]";

/** @param {Range} range @param {MouseEvent} event */
function isOn(range, { clientX: x, clientY: y }) {
  const betweenLines = 6;
  return [...range.getClientRects()].some(
    (box) => x >= box.left && x <= box.right && y >= box.top - betweenLines && y <= box.bottom + betweenLines,
  );
}

/** Highlights take no events, so the clause is found by the caret position. @param {Anchors} anchors @param {MouseEvent} event */
function clauseAt(anchors, event) {
  const { shadowRoots } = anchors.snapshot;
  const caret = document.caretPositionFromPoint(event.clientX, event.clientY, { shadowRoots });
  const place = caret && anchors.find(caret.offsetNode, caret.offset);
  const range = place && anchors.ranges[place.clause].find((candidate) => isOn(candidate, event));
  if (!place || !range) return null;
  const character = new Range();
  const offset = Math.min(caret.offset, /** @type {Text} */ (caret.offsetNode).length - 1);
  character.setStart(caret.offsetNode, offset);
  character.setEnd(caret.offsetNode, offset + 1);
  return { ...place, range, character };
}

export class Marking {
  #highlights = new Highlights();
  /** @type {{anchors: Anchors, taxonomy: Taxonomy} | null} */
  #painted = null;
  /** @type {{closing: AbortController, host: HTMLElement, character: Range} | null} */
  #popover = null;
  /** @type {typeof import("./popover-placement.js") | null} Loaded after the highlights, and before the first click. */
  #popovers = null;
  #onChoice;

  /** @param {(choice: Choice) => void} onChoice @param {AbortSignal} signal */
  constructor(onChoice, signal) {
    this.#onChoice = onChoice;
    addEventListener("click", (event) => this.#onClick(event), { capture: true, signal });
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true, signal });
    signal.addEventListener("abort", () => this.clear());
  }

  /** @param {Anchors} anchors @param {Taxonomy} taxonomy */
  paint(anchors, taxonomy) {
    if (anchors === this.#painted?.anchors) return;
    if (anchors.clauses !== this.#painted?.anchors.clauses || this.#popover?.character.collapsed) this.#closePopover();
    this.#painted = { anchors, taxonomy };
    this.#highlights.paint(anchors, taxonomy.groups);
    import("./popover-placement.js").then((module) => {
      this.#popovers = module;
    });
  }

  clear() {
    if (!this.#painted) return;
    this.#closePopover();
    this.#painted = null;
    this.#highlights.clear();
  }

  /** @param {Passage[] | null} matches */
  filter(matches) {
    this.#highlights.filter(matches);
  }

  /** @param {Passage} passage @param {Element} [link] It may open the modal that the passage is in. */
  async show(passage, link) {
    this.#closePopover();
    this.#highlights.mark(passage);
    const { reveal } = await import("./reveal.js");
    await reveal(() => this.#painted?.anchors.rangesOf(passage)[0], link);
  }

  #closePopover() {
    if (!this.#popover) return;
    this.#popover.closing.abort();
    this.#popover = null;
    this.#highlights.mark(null);
  }

  /** Escape closes the popover first, and only then the page's modal. @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Escape" || !this.#popover) return;
    event.preventDefault();
    event.stopPropagation();
    this.#closePopover();
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const path = event.composedPath();
    if (!this.#painted || !event.isTrusted || (this.#popover && path.includes(this.#popover.host))) return;
    const { anchors, taxonomy } = this.#painted;
    const isForPage = path.some((target) => target instanceof Element && target.matches(INTERACTIVE));
    // Measured before the old popover goes, which would cost a layout.
    const hit = isForPage || getSelection()?.type === "Range" ? null : clauseAt(anchors, event);
    this.#closePopover();
    if (!hit || !this.#popovers) return;
    const { openPopover, popoverContent } = this.#popovers;

    const clause = anchors.clauses[hit.clause];
    const onClose = () => this.#closePopover();
    const filterBy = (/** @type {"topic" | "label"} */ type) => (/** @type {string} */ id) => {
      onClose();
      this.#onChoice({ type, id });
    };
    const content = popoverContent(clause, taxonomy, {
      sentence: hit.sentence,
      onTopic: filterBy("topic"),
      onLabel: filterBy("label"),
      onClose,
    });
    const closing = new AbortController();
    const host = openPopover(content, hit.character, hit.range, closing.signal);
    this.#popover = { closing, host, character: hit.character };
    this.#highlights.mark({ clause: hit.clause, start: 0, end: clause.text.length });
    this.#onChoice({ type: "clause", clause: hit.clause });
  }
}
