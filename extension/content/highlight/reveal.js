/** Opens the accordions, tabs and dialogs that hide a range, and scrolls to it. It ticks no box and sends no form. */

import { lineage } from "../text/anchors.js";
import { isHidden } from "../text/visibility.js";

const OPENING_MS = 400;

/** The element that the page's own markup names as the one that opens `panel`. @param {Element} panel */
function openerOf(panel) {
  const root = /** @type {Document | ShadowRoot} */ (panel.getRootNode());
  const id = CSS.escape(panel.id);
  const byTarget = ["href", "data-target", "data-bs-target"].map((name) => `[${name}="#${id}"]`);
  const candidates = [...(panel.id ? root.querySelectorAll([`[aria-controls~="${id}"]`, ...byTarget].join()) : [])];
  const tab = panel.role === "tabpanel" ? root.getElementById(panel.getAttribute("aria-labelledby") ?? "") : null;
  return [...candidates, tab].find(
    (opener) => opener instanceof HTMLElement && !opener.matches("input, label, [role=checkbox], [type=submit]"),
  );
}

/** @param {Element} opener */
function press(opener) {
  const click = new MouseEvent("click", { bubbles: true, cancelable: true, composed: true });
  // Only the page's handlers are to run: no link is followed, no form sent, no label's box ticked.
  if (opener.closest("a[href], label, button:not([type=button])")) click.preventDefault();
  opener.dispatchEvent(click);
}

/** For panels whose opener is unknown. @param {HTMLElement} panel */
function forceOpen(panel) {
  panel.hidden = false;
  const shown = { visibility: "visible", opacity: "1", height: "auto", "max-height": "none", transition: "none" };
  const display = getComputedStyle(panel).display === "none" ? { display: "block" } : {};
  for (const [name, value] of isHidden(panel) ? Object.entries({ ...shown, ...display }) : []) {
    panel.style.setProperty(name, value, "important");
  }
}

/** @param {Element} element @param {Element | undefined} link @returns {Promise<boolean>} Whether it is open now. */
async function open(element, link) {
  if (element instanceof HTMLDetailsElement) element.open = true;
  if (!(element instanceof HTMLElement) || !isHidden(element)) return true;
  const opener = openerOf(element) ?? link;
  if (opener) {
    press(opener);
    await new Promise((resolve) => setTimeout(resolve, OPENING_MS));
  }
  if (!isHidden(element)) return true;
  // A modal that its page did not open could not be closed again. The browser's own can.
  if (element instanceof HTMLDialogElement) element.showModal();
  else if (getComputedStyle(element).position === "fixed") return false;
  else forceOpen(element);
  return true;
}

/** Brings the start of `range` to the upper quarter of each box that scrolls around it. @param {Range} range */
function scrollTo(range) {
  const elements = lineage(range.startContainer);
  // Only the browser can scroll the pages around this frame.
  if (window !== top) elements[0]?.scrollIntoView({ block: "center", behavior: "instant" });
  for (const element of elements) {
    const isPage = element === document.scrollingElement;
    if (!isPage && !/auto|scroll/.test(getComputedStyle(element).overflowY)) continue;
    const box = isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
    element.scrollBy({ top: range.getBoundingClientRect().top - box.top - box.height / 4, behavior: "instant" });
    if (getComputedStyle(element).position === "fixed") break;
  }
}

/**
 * @param {() => Range | undefined} locate Is asked again afterwards, because opening may re-render the text.
 * @param {Element} [link] A link that leads nowhere, and so may open the outermost closed element.
 */
export async function reveal(locate, link) {
  const hidden = locate();
  if (!hidden) return;
  const elements = lineage(hidden.startContainer).reverse();
  const outermost = elements.find(isHidden);
  for (const element of elements) if (!(await open(element, element === outermost ? link : undefined))) return;
  scrollTo(locate() ?? hidden);
}
