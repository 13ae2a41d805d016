/** What belongs to one address and one shop, and is forgotten when the page moves on to another. */

/** @import { Quote } from "../../shared/messages.js" */
/** @import { Documents } from "../checkout/documents.js" */
/** @import { PlacedLink } from "../checkout/guide.js" */

/** The page's address, with the path that some apps keep in the fragment. */
const address = () => location.pathname + location.search + (/^#!?\/.*/.exec(location.hash)?.[0] ?? "");

const REPLACED_LINES = 2; // the shop's name and one of its goods
const NOT_OF_THE_CART =
  "nav, footer, fieldset, label, [role=alert], [role=status], [aria-live], [class*=carousel i], [class*=slide i]";

/** The words of each line that may say whose cart this is. @param {(element: Element) => boolean} isInTerms */
function linesBeside(isInTerms) {
  const skips = (/** @type {Element} */ element) => element.matches(`${NOT_OF_THE_CART}, ${klauselGate.DIALOGS}`);
  const lines = klauselLines
    .linesIn(document.body, skips)
    .filter(({ block, isProse }) => !isProse && !isInTerms(block));
  return new Set(lines.map(({ text }) => klauselWords.wordsIn(text).join(" ")).filter(Boolean));
}

export class Visit {
  #address = address();
  /** @type {"unasked" | "asked" | "closed"} */
  mode = "unasked";
  force = false;
  /** A click on the button or the toolbar that has not been answered yet. */
  clicked = false;
  /** Trying again would fail again, so it is left to the shopper. */
  failed = false;
  isCheckout = false;
  /** A link to terms has led here, so the page need not say what it is. */
  isLinkedTo = false;
  /** @type {Quote | null} The passage to show once it is on the page. */
  wanted = null;
  /** @type {Documents | undefined} */
  documents;
  /** @type {Set<string>} The texts that were out of sight when first read, and which the sidebar therefore lists. */
  listed = new Set();
  /** @type {(string | Element)[]} */
  #marks = [];
  /** @type {Set<string>} */
  #lines = new Set();

  isCurrent() {
    return this.#address === address();
  }

  /** Notes whose page this is, when its documents are asked for. @param {PlacedLink[]} links @param {(element: Element) => boolean} isInTerms */
  markShop(links, isInTerms) {
    this.#marks = this.#marksOf(links, isInTerms);
    this.#lines = this.isCheckout ? linesBeside(isInTerms) : new Set();
  }

  /**
   * An app can show another shop's cart under the same address. What is merely added, such as a modal, changes nothing.
   * @param {PlacedLink[]} links
   * @param {(element: Element) => boolean} isInTerms
   */
  isSameShop(links, isInTerms) {
    const now = new Set(this.#marksOf(links, isInTerms));
    const isOwnFragment = links.some(
      ({ element }) => element.getAttribute("href") === (location.hash || "#") && location.href.includes("#"),
    );
    return (
      !this.#isReplaced(isInTerms) &&
      this.#marks.every((mark) =>
        typeof mark === "string" ? now.has(mark) || (mark[0] === "#" && isOwnFragment) : mark.isConnected,
      )
    );
  }

  /** An item that is removed brings nothing new, and a way to pay that is chosen changes one line. @param {(element: Element) => boolean} isInTerms */
  #isReplaced(isInTerms) {
    if (this.#lines.size === 0) return false;
    const now = linesBeside(isInTerms);
    const replaced = Math.min(now.difference(this.#lines).size, this.#lines.difference(now).size);
    if (replaced > 0) this.#lines = now;
    return replaced >= REPLACED_LINES;
  }

  /** @param {PlacedLink[]} links @param {(element: Element) => boolean} isInTerms */
  #marksOf(links, isInTerms) {
    const accepted = links.filter(({ role }) => role === "accepted");
    const headings = [...document.querySelectorAll("h1, h2")].filter(
      (heading) => !heading.closest(klauselGate.DIALOGS) && !isInTerms(heading),
    );
    // A button without an address is known only by itself and by its sentence.
    const sentences = accepted.flatMap(
      ({ href, consent, element }) => (!href && consent && element.parentElement) || [],
    );
    const names = [document.title, ...[...headings, ...sentences].map(klauselLines.labelOf)];
    return [
      ...(this.isCheckout ? [`#${location.hash.slice(1)}`] : []),
      ...names.map((name) => `words ${klauselWords.wordsIn(name)}`), // not the numbers, which count items
      ...accepted.map(({ href, element }) => href || element),
    ];
  }
}
