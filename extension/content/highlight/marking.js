/** The terms as the shopper meets them in the page: highlighted, and answering a click with a popover. */

import { isOpen } from "../text/visibility.js";
import { Highlights } from "./highlights.js";

/** @import { PageChoice, Quote } from "../../shared/messages.js" */
/** @import { Passage, Taxonomy } from "../../shared/types.js" */
/** @import { PageText } from "../text/page-texts.js" */

const QUOTE_LENGTH = 120;
const INTERACTIVE = "a[href], button, input, select, textarea, label, summary, [role=button], [contenteditable]";

/** @param {Range} range @param {MouseEvent} event */
function isOn(range, { clientX: x, clientY: y }) {
  const betweenLines = 6;
  return [...range.getClientRects()].some(
    (box) => x >= box.left && x <= box.right && y >= box.top - betweenLines && y <= box.bottom + betweenLines,
  );
}

/** Highlights take no events, so the clause is found by the caret position. @param {PageText} text @param {MouseEvent} event */
function clauseAt({ id, anchors }, event) {
  const { shadowRoots } = anchors.snapshot;
  const caret = document.caretPositionFromPoint(event.clientX, event.clientY, { shadowRoots });
  const place = caret && anchors.find(caret.offsetNode, caret.offset);
  const range = place && anchors.ranges[place.clause].find((candidate) => isOn(candidate, event));
  if (!place || !range) return null;
  const character = new Range();
  const offset = Math.min(caret.offset, /** @type {Text} */ (caret.offsetNode).length - 1);
  character.setStart(caret.offsetNode, offset);
  character.setEnd(caret.offsetNode, offset + 1);
  return { ...place, text: id, anchors, range, character };
}

export class Marking {
  #highlights = new Highlights();
  /** @type {{texts: PageText[], taxonomy: Taxonomy} | null} */
  #painted = null;
  /** @type {{closing: AbortController, host: HTMLElement, character: Range, text: string} | null} */
  #popover = null;
  /** @type {typeof import("./popover-placement.js") | null} Loaded after the highlights, and before the first click. */
  #popovers = null;
  #onChoice;

  /** @param {(choice: PageChoice) => void} onChoice @param {AbortSignal} signal */
  constructor(onChoice, signal) {
    this.#onChoice = onChoice;
    this.#highlights.clear();
    addEventListener("click", (event) => this.#onClick(event), { capture: true, signal });
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true, signal });
    signal.addEventListener("abort", () => this.clear());
  }

  /** @param {PageText[]} texts @param {Taxonomy} taxonomy */
  paint(texts, taxonomy) {
    const earlier = this.#painted?.texts ?? [];
    if (texts.length === earlier.length && texts.every(({ anchors }, index) => anchors === earlier[index].anchors))
      return;
    if (this.#popover?.character.collapsed || !texts.some(({ id }) => id === this.#popover?.text)) this.#closePopover();
    this.#painted = { texts, taxonomy };
    this.#highlights.paint(new Map(texts.map(({ id, anchors }) => [id, anchors])), taxonomy.groups);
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

  /** @param {Record<string, Passage[]> | null} matches By text. */
  filter(matches, keepsMark = false) {
    this.#highlights.filter(matches);
    if (!keepsMark) this.#highlights.mark(null);
  }

  /** @param {Record<string, Passage[]>} passages By text. */
  markChanged(passages) {
    this.#highlights.markChanged(passages);
  }

  /**
   * @param {string} id Of a text.
   * @param {Passage} passage
   * @param {Element} [opener] It may open the modal that the passage is in.
   * @returns {Promise<boolean>} Whether it could be brought into sight.
   */
  async show(id, passage, opener) {
    const find = () => this.#painted?.texts.find((text) => text.id === id);
    const text = find();
    this.#closePopover();
    this.#highlights.mark({ text: id, passage });
    if (text?.part.root instanceof HTMLTextAreaElement) {
      const { selectIn } = await import("./text-box.js");
      return selectIn(text.part.root, text.report.clauses[passage.clause]);
    }
    const { reveal } = await import("./reveal.js");
    return reveal(() => find()?.anchors.rangesOf(passage)[0], opener);
  }

  /** @param {Quote} quote */
  has(quote) {
    return this.#placeOf(quote) !== undefined;
  }

  /** A passage of a text that was read elsewhere, if the page has it too. @param {Quote} quote @param {Element} [opener] */
  async showQuote(quote, opener) {
    const place = this.#placeOf(quote);
    return place !== undefined && this.show(place.id, place.passage, opener);
  }

  /** One that is in sight comes first. The same words may be cut into other clauses here. @param {Quote} quote */
  #placeOf({ text: quoted, start, end }) {
    const opening = [...quoted].slice(start, Math.min(end, start + QUOTE_LENGTH)).join("");
    const texts = (this.#painted?.texts ?? []).toSorted(
      (a, b) => Number(isOpen(b.part.root)) - Number(isOpen(a.part.root)),
    );
    for (const { id, report } of texts) {
      const same = report.clauses.findIndex(({ text }) => text === quoted);
      if (same >= 0) return { id, passage: { clause: same, start, end } };
      const clause = report.clauses.findIndex(
        ({ text }) => text.includes(opening.split("\n")[0]) && opening.length > QUOTE_LENGTH / 2,
      );
      if (clause >= 0) return { id, passage: { clause, start: 0, end: report.clauses[clause].text.length } };
    }
    return undefined;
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
    const { texts, taxonomy } = this.#painted;
    const isForPage = path.some((target) => target instanceof Element && target.matches(INTERACTIVE));
    // Measured before the old popover goes, which would cost a layout.
    const [hit] =
      isForPage || getSelection()?.type === "Range" ? [] : texts.flatMap((text) => clauseAt(text, event) ?? []);
    this.#closePopover();
    if (!hit || !this.#popovers) return;
    const { openPopover, popoverContent } = this.#popovers;

    const clause = hit.anchors.clauses[hit.clause];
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
    this.#popover = { closing, host, character: hit.character, text: hit.text };
    this.#highlights.mark({ text: hit.text, passage: { clause: hit.clause, start: 0, end: clause.text.length } });
    this.#onChoice({ type: "clause", text: hit.text, clause: hit.clause });
  }
}
