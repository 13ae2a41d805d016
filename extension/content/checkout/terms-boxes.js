/** Finds the parts of a checkout that hold terms, so that the shopper's name and address around them stay behind. */

/** @import { Gate } from "./clues.js" */

const FIELDS = "input:not([type=hidden], [type=checkbox], [type=button]), select, textarea, address";
const FEW_WORDS = 3;
const MANY_WORDS = 5;
const MIN_LENGTH = 300;
const OPENING = 60; // characters: a heading, after the label of a close button

/** A modal, or a box that scrolls or is still closed. @param {Element} element */
function isBox(element) {
  const { overflowY, display } = getComputedStyle(element);
  return element.matches("dialog, [role=dialog], details") || display === "none" || /auto|scroll/.test(overflowY);
}

/** @param {Gate} gate @returns {Node[]} */
export function termsHolders(gate) {
  const orderButtons = gate.orderButtons();
  const hosts = gate.shadowRootsIn(document.body).map((root) => root.host);
  /** @param {Node} node */
  const textOf = (node) => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    if (node.matches(gate.NOT_PROSE)) return "";
    const inside = hosts.filter((host) => node.contains(host)).flatMap((host) => host.shadowRoot ?? []);
    return [node, ...inside].map(gate.proseOf).join(" ");
  };
  /** @param {string} text @param {number} words */
  const isLegal = (text, words) => text.length >= MIN_LENGTH && gate.soundsLegal(text, words);
  /** @param {string} text */
  const openingOf = (text) => text.replace(/\s+/g, " ").trim().slice(0, OPENING);
  /** @param {string} text */
  const isOfTerms = (text) => gate.namesTerms(openingOf(text)) || gate.soundsLegal(text, 1);

  /** Fine print can share its element with the address, unless the element starts with it. @param {Element} element */
  function trimmed(element) {
    if (element.shadowRoot || gate.namesTerms(openingOf(textOf(element)))) return [element];
    const nodes = [...element.childNodes];
    const texts = nodes.map(textOf);
    const first = texts.findIndex(isOfTerms);
    const startsWithTerms = texts.slice(0, first).every((text) => /^\s*(?:§|\d|$)/.test(text));
    return startsWithTerms ? [element] : nodes.slice(first, texts.findLastIndex(isOfTerms) + 1);
  }

  /**
   * Goes inwards for as long as what is left behind is not itself part of a legal text.
   * @param {Element} element
   * @param {{box: boolean, terms: boolean}} within Whether it lies in a box apart from the order, and one named as terms.
   * @returns {Node[]}
   */
  function search(element, within) {
    const legal = [...element.children, ...(element.shadowRoot?.children ?? [])]
      .map((child) => ({ child, text: textOf(child) }))
      .filter(({ text }) => isLegal(text, FEW_WORDS));
    const whole = textOf(element);
    const isInBox = within.box || isBox(element);
    const mayBeApart = element !== document.body && !orderButtons.some((button) => element.contains(button));
    // The address in a box of terms is the seller's, and its fields are the withdrawal form.
    const isNamedBox = isInBox && gate.namesTerms(openingOf(whole)) && !element.querySelector(gate.CHECKBOXES);
    const terms = within.terms || (mayBeApart && isNamedBox);
    const isApart = terms || (mayBeApart && !element.querySelector(FIELDS));
    const box = isApart && isInBox;
    if (isApart) {
      const own = legal.reduce((text, inner) => text.replace(inner.text, ""), whole);
      const isSectioned = box && legal.length > 1 && !legal.some(({ child }) => isBox(child));
      // Outside a box, a few legal words may just be the fine print beside the address.
      if (isSectioned || isLegal(own, box || legal.length > 0 ? FEW_WORDS : MANY_WORDS))
        return terms ? [element] : trimmed(element);
    }
    const found = legal.flatMap(({ child }) => search(child, { box, terms }));
    return found.length === 0 && isApart && legal.length > 1 ? legal.map(({ child }) => child) : found;
  }

  return isLegal(textOf(document.body), FEW_WORDS) ? search(document.body, { box: false, terms: false }) : [];
}
