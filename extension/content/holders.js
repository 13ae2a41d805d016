/** Finds the elements of a checkout that hold terms, so that the shopper's name and address around them stay behind. */

/** @import { Gate } from "./signposts.js" */

const FIELDS = "input:not([type=hidden], [type=checkbox]), select, textarea, address";
const WORDS_IN_A_BOX = 3;
const MIN_LENGTH = 300;

/** A modal, or a box that scrolls or is still closed. @param {Element} element */
function isBox(element) {
  const { overflowY, display } = getComputedStyle(element);
  return element.matches("dialog, [role=dialog], details") || display === "none" || /auto|scroll/.test(overflowY);
}

/** @param {Gate} gate @returns {Element[]} */
export function termsHolders(gate) {
  const orderButtons = gate.buttons();
  const hosts = gate.shadowRootsIn(document.body).map((root) => root.host);
  /** @param {Element} element */
  const textOf = (element) => {
    const inside = hosts.filter((host) => element.contains(host)).flatMap((host) => host.shadowRoot ?? []);
    return [element, ...inside].map(gate.proseOf).join(" ");
  };
  /** @param {string} text */
  const isLegal = (text) => text.length >= MIN_LENGTH && gate.soundsLegal(text, WORDS_IN_A_BOX);
  /** @param {Element} element */
  const isPartOfOrder = (element) =>
    element.querySelector(FIELDS) !== null || orderButtons.some((button) => element.contains(button));

  /** Goes inwards for as long as what is left behind is not itself legal text. @param {Element} element @returns {Element[]} */
  function search(element) {
    const children = [...element.children, ...(element.shadowRoot?.children ?? [])]
      .filter((child) => !child.matches("script, style, noscript, textarea, select, [contenteditable]"))
      .map((child) => ({ child, text: textOf(child) }));
    const legal = children.filter(({ text }) => isLegal(text));
    if (element !== document.body && !isPartOfOrder(element)) {
      const rest = legal.reduce((text, inner) => text.replace(inner.text, ""), textOf(element));
      const isOneBox = isBox(element) && !legal.some(({ child }) => isBox(child));
      if (legal.length === 0 || isOneBox || isLegal(rest)) return [element];
    }
    return legal.flatMap(({ child }) => search(child));
  }

  return isLegal(textOf(document.body)) ? search(document.body) : [];
}
