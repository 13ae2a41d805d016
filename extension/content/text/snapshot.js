/**
 * Writes the DOM as HTML for the server, and remembers which text node each character came from.
 * Hidden text is included; form values and editable text never are.
 */

import { inkOf } from "./ink.js";
import { inSlices } from "./slices.js";

/**
 * @typedef {object} Piece
 * @property {Text} node
 * @property {string} text As it was sent.
 * @property {number} start In the snapshot's ink.
 * @property {number} run Neighbours of one run lie in one tree, in order, so that one range can span them.
 */

/** @typedef {{html: string, ink: string, pieces: Piece[], shadowRoots: ShadowRoot[]}} Snapshot */

const words = (/** @type {string} */ list) => new Set(list.split(" "));
const LEFT_OUT = words("head script style noscript template title");
const EMPTIED = words("svg iframe textarea select output");
const VOID = words("area base br col embed frame hr img input link meta param source track wbr");
const EMBEDDING = words("iframe frame embed");
const ATTRIBUTES = words("id class role lang href start type hidden aria-hidden aria-modal contenteditable");
const STYLES = /(?:font-weight|white-space):[^;]{1,20}/gi;
const MAX_ATTRIBUTE = 2_000;
/** The server's parser would read these as raw text, or as the start of another document. */
const RENAMED = new Map([
  ["xmp", "pre"],
  ["plaintext", "pre"],
  ["noembed", "div"],
  ["noframes", "div"],
  ["html", "div"],
  ["frameset", "body"],
]);
// biome-ignore lint/suspicious/noControlCharactersInRegex: a parser replaces or drops these, which would shift positions
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f]/g;

/** @param {string} text */
function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

/** The same length, with nothing that would not survive the way to the server. @param {string} text */
function sendable(text) {
  return text
    .toWellFormed()
    .replace(CONTROL, " ")
    .replace(/[\ufffe\uffff]/g, "\ufffd");
}

/** @param {Element} element */
function attributesOf(element) {
  const tag = element.localName;
  let written = "";
  for (const name of element.getAttributeNames()) {
    const wanted = ATTRIBUTES.has(name) || (name === "value" && tag === "li") || (name === "src" && EMBEDDING.has(tag));
    if (!wanted && name !== "style") continue;
    const value = element.getAttribute(name) ?? "";
    const kept = wanted ? value.slice(0, MAX_ATTRIBUTE) : value.match(STYLES)?.join(";");
    if (kept !== undefined) written += ` ${name}="${escaped(kept)}"`;
  }
  return written;
}

/** @param {Element} element */
function isEditable(element) {
  return (element.getAttribute("contenteditable") ?? "false").toLowerCase() !== "false";
}

/** @param {Node} node */
function childrenOf(node) {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The nodes shown in place of an element's children, if it is a shadow host or a filled slot. @param {Element} element */
function projected(element) {
  if (element.shadowRoot) return childrenOf(element.shadowRoot);
  const assigned = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : null;
  return assigned?.length ? assigned : null;
}

const NEXT_RUN = null;

/** @param {Node[]} roots The body, or the parts of a checkout that hold terms. @returns {Promise<Snapshot>} */
export async function takeSnapshot(roots) {
  const title = roots[0] === document.body ? document.title : "";
  const html = [`<html lang="${escaped(document.documentElement.lang)}"><head><title>${escaped(title)}</title></head>`];
  /** @type {Snapshot} */
  const snapshot = { html: "", ink: "", pieces: [], shadowRoots: [] };
  /** @type {(Node | string | null)[]} What is still to be written, last first. */
  const pending = document.designMode === "on" ? [] : roots.flatMap((root) => [root, NEXT_RUN]).reverse();
  let run = 0;

  /** @param {Text} node */
  function writeText(node) {
    const text = sendable(node.data);
    const ink = inkOf(text);
    html.push(escaped(text));
    if (ink) snapshot.pieces.push({ node, text, start: snapshot.ink.length, run });
    snapshot.ink += ink;
  }

  /** @param {Element} element */
  function writeElement(element) {
    const name = element.localName;
    if (LEFT_OUT.has(name) || element.hasAttribute("data-klausel")) return;
    const tag = RENAMED.get(name) ?? (/^[a-z][a-z\d:-]*$/.test(name) ? name : "span");
    html.push(`<${tag}${attributesOf(element)}>`);
    if (VOID.has(tag)) return;
    pending.push(`</${tag}>`);
    if (EMPTIED.has(tag) || isEditable(element)) return;
    if (element.shadowRoot) snapshot.shadowRoots.push(element.shadowRoot);
    const shown = projected(element);
    for (const child of (shown ?? childrenOf(element)).reverse()) {
      if (shown) pending.push(NEXT_RUN);
      pending.push(child);
    }
    if (shown) run++;
  }

  await inSlices(() => {
    const next = pending.pop();
    if (next === NEXT_RUN) run++;
    else if (typeof next === "string") html.push(next);
    else if (next?.nodeType === Node.TEXT_NODE) writeText(/** @type {Text} */ (next));
    else if (next?.nodeType === Node.ELEMENT_NODE) writeElement(/** @type {Element} */ (next));
    return next !== undefined;
  });
  snapshot.html = html.join("");
  return snapshot;
}
