/** Going up the tree as it is shown, through slots and shadow roots. */

/** The node if it is an element, or else the element that it is shown in. @param {Node} node @returns {Element | null} */
export function elementAround(node) {
  return node.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (node) : parentOf(node);
}

/** @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  if (node.nodeType === Node.DOCUMENT_FRAGMENT_NODE) return /** @type {ShadowRoot} */ (node).host ?? null;
  const parent = /** @type {Text} */ (node).assignedSlot ?? node.parentNode;
  return parent && elementAround(parent);
}

/** The element that a node is shown in, and those around that one, innermost first. @param {Node} node */
export function lineage(node) {
  const elements = [];
  for (let element = elementAround(node); element; element = parentOf(element)) elements.push(element);
  return elements;
}

/** @param {Node} node @param {Element} ancestor */
export function isInside(node, ancestor) {
  return ancestor.contains(node) || lineage(node).includes(ancestor);
}

/** @param {Element | ShadowRoot} root @returns {ShadowRoot[]} */
export function shadowRootsIn(root) {
  return [...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
    shadowRoot ? [shadowRoot, ...shadowRootsIn(shadowRoot)] : [],
  );
}
