/** Finds the elements of a checkout that hold terms, so that the shopper's name and address around them stay behind. */

/** @import { Gate } from "./signposts.js" */

const FIELDS = "input:not([type=hidden], [type=checkbox]), select, textarea, address";
const FEW_WORDS = 3;
const MANY_WORDS = 5;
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
  /** @param {string} text @param {number} words */
  const isLegal = (text, words) => text.length >= MIN_LENGTH && gate.soundsLegal(text, words);
  /** @param {Element} element */
  const isPartOfOrder = (element) =>
    element.querySelector(FIELDS) !== null || orderButtons.some((button) => element.contains(button));

  /**
   * Goes inwards for as long as what is left behind is not itself part of a legal text.
   * @param {Element} element
   * @param {boolean} isInBox Whether it lies in a box that is apart from the order.
   * @returns {Element[]}
   */
  function search(element, isInBox) {
    const legal = [...element.children, ...(element.shadowRoot?.children ?? [])]
      .filter((child) => !child.matches(gate.NOT_PROSE))
      .map((child) => ({ child, text: textOf(child) }))
      .filter(({ text }) => isLegal(text, FEW_WORDS));
    const isApart = element !== document.body && !isPartOfOrder(element);
    const boxed = isApart && (isInBox || isBox(element));
    if (isApart) {
      const own = legal.reduce((text, inner) => text.replace(inner.text, ""), textOf(element));
      const isSectioned = boxed && legal.length > 1 && !legal.some(({ child }) => isBox(child));
      // Outside a box, a few legal words may just be the fine print beside the address.
      if (isSectioned || isLegal(own, boxed || legal.length > 0 ? FEW_WORDS : MANY_WORDS)) return [element];
    }
    const found = legal.flatMap(({ child }) => search(child, boxed));
    return found.length === 0 && isApart && legal.length > 1 ? legal.map(({ child }) => child) : found;
  }

  return isLegal(textOf(document.body), FEW_WORDS) ? search(document.body, false) : [];
}
