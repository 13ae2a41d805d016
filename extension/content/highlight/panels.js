/** Opens an accordion, tab, box or modal: by the page's own control if it has one. It ticks no box and sends no form. */

import { press } from "../checkout/press.js";
import { isHidden } from "../text/visibility.js";

const OPENING_MS = 800;
const GLANCE_MS = 40;
const DISMISSERS =
  "[data-dismiss], [data-bs-dismiss], [data-role=closeBtn], [class*=close i]:is(button, a), button[command=close]";

/** @type {Map<Element, () => void>} The modals that we opened, each with the way to close it. */
const modals = new Map();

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

/**
 * Undoes only what hides the panel, so that a box which scrolls keeps its height.
 * @param {HTMLElement} panel
 * @returns {() => void} Hides it again.
 */
function unhide(panel) {
  const { hidden } = panel;
  const { cssText } = panel.style;
  const style = getComputedStyle(panel);
  const set = (/** @type {string} */ name, /** @type {string} */ value) =>
    panel.style.setProperty(name, value, "important");
  panel.hidden = false;
  if (isHidden(panel)) set("transition", "none");
  if (style.display === "none") set("display", "block");
  if (style.visibility !== "visible") set("visibility", "visible");
  if (style.contentVisibility === "hidden") set("content-visibility", "visible");
  if (style.opacity === "0") set("opacity", "1");
  if (style.pointerEvents === "none") set("pointer-events", "auto");
  if (isHidden(panel) && style.position === "fixed") set("transform", "none");
  if (isHidden(panel)) set("height", "auto");
  if (isHidden(panel)) set("max-height", "none");
  return () => {
    panel.hidden = hidden;
    panel.style.cssText = cssText;
  };
}

/** The page does not know that it is open, so we close it too: on its buttons, beside it, or on Escape. @param {HTMLElement} modal */
function showAsModal(modal) {
  const hide = unhide(modal);
  modal.style.setProperty("z-index", "2147483647", "important");
  if (getComputedStyle(modal).backgroundColor === "rgba(0, 0, 0, 0)") modal.style.backgroundColor = "#0008";
  const closing = new AbortController();
  const close = () => {
    closing.abort();
    hide();
    modals.delete(modal);
  };
  /** @param {MouseEvent} event */
  const onClick = ({ target }) => {
    if (!(target instanceof Element) || target.matches("[data-klausel]")) return;
    const isOnBackdrop = target === modal && modal.offsetHeight >= innerHeight - 1;
    if (isOnBackdrop || !modal.contains(target) || target.closest(`button, ${DISMISSERS}`)) close();
  };
  addEventListener("click", onClick, { capture: true, signal: closing.signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal: closing.signal });
  modals.set(modal, close);
}

/** @param {Element} modal */
function dismiss(modal) {
  const dismisser = modal.querySelector(DISMISSERS);
  if (modal instanceof HTMLDialogElement) modal.close();
  else if (dismisser && !isHidden(modal)) press(dismisser);
  modals.delete(modal);
}

/** A modal that we opened for an earlier passage would cover this one. @param {Element[]} around The passage. */
export function closeModalsBeside(around) {
  for (const [modal, close] of modals) if (!around.includes(modal)) close();
}

/**
 * @param {Element} panel
 * @param {Element | undefined} link Tried if the page's markup names no opener.
 * @param {() => boolean} isDone Whether the passage is on show, which the page may achieve with a copy of the panel.
 */
export async function openPanel(panel, link, isDone) {
  if (panel instanceof HTMLDetailsElement) panel.open = true;
  if (!(panel instanceof HTMLElement) || !isHidden(panel)) return;
  const isModal = panel instanceof HTMLDialogElement || getComputedStyle(panel).position === "fixed";
  if (isModal) modals.set(panel, () => dismiss(panel));
  const opener = openerOf(panel) ?? link;
  if (opener) press(opener);
  for (let waited = 0; opener && waited < OPENING_MS && isHidden(panel) && !isDone(); waited += GLANCE_MS) {
    await new Promise((resolve) => setTimeout(resolve, GLANCE_MS));
  }
  if (!isHidden(panel) || isDone()) return;
  if (panel instanceof HTMLDialogElement) panel.showModal();
  else if (isModal) showAsModal(panel);
  else unhide(panel);
}
