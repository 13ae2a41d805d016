/** Whether text is there to be seen, or waits in a closed panel or modal. */

import { lineage } from "./tree.js";

const SMALLEST_FRAME = 50; // pixels

/** As a closed drawer is. @param {Element} element @param {CSSStyleDeclaration} style */
function isPushedOut(element, style) {
  if (style.position !== "fixed") return false;
  const { left, right, top, width } = element.getBoundingClientRect();
  return (
    width > 0 && (right <= 1 || left >= element.ownerDocument.documentElement.clientWidth - 1 || top >= innerHeight - 1)
  );
}

/** @param {Element} element */
export function isHidden(element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility !== "visible" || style.contentVisibility === "hidden") return true;
  // Opacity alone is no sign: pages fade their text in.
  if (style.opacity === "0" && style.pointerEvents === "none") return true;
  if (isPushedOut(element, style)) return true;
  const clips = style.overflowY !== "visible" && !/^(inline|contents)$/.test(style.display);
  return clips && element.clientHeight < 4 && !element.matches("html, body");
}

/** @param {Element} element */
export function isOpen(element) {
  return (
    element.isConnected && !lineage(element).some((around) => around.matches("details:not([open])") || isHidden(around))
  );
}

/** @param {import("./parts.js").Part} part */
export function isOnShow({ root, form }) {
  if (window !== top && Math.min(innerWidth, innerHeight) < SMALLEST_FRAME) return false;
  return form === "page" || isOpen(root);
}
