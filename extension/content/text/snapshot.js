/**
 * Writes a part of the page as well-formed HTML for the server, and remembers which text node each character came from.
 * Unseen text is included, and marked as such. What the shopper can type never is, nor where a link leads.
 */

import { appearanceOf, leavesGap } from "./appearance.js";
import { inkOf } from "./ink.js";
import { inSlices } from "./slices.js";

/** @import { Appearance } from "./appearance.js" */
/** @import { Part } from "./parts.js" */

/**
 * @typedef {object} Piece
 * @property {Text} node
 * @property {string} text As it was sent.
 * @property {number} start In the snapshot's ink.
 * @property {number} run Neighbours of one run lie in one tree, in order, so that one range can span them.
 * @property {boolean} isUnseen
 */

/** @typedef {{html: string, ink: string, pieces: Piece[], shadowRoots: ShadowRoot[]}} Snapshot */

const words = (/** @type {string} */ list) => new Set(list.split(" "));
const LEFT_OUT = words("head script style noscript template title");
const EMPTIED = words("svg iframe textarea select output");
const VOID = words("area base br col embed frame hr img input link meta param source track wbr");
const ATTRIBUTES = words(
  "id class role lang start type colspan rowspan open aria-hidden aria-modal aria-expanded aria-controls aria-describedby data-toggle data-bs-toggle",
);
const MAX_ATTRIBUTE = 2_000;
const LARGE_PICTURE = 300; // pixels high, as for the server
/** A parser would read these as raw text, or as the start of another document. */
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
const STARTS_WORD = /^[\p{L}\p{N}€£$§(„]/u;

/** @param {string} text */
function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

/** The same length, with nothing that would not survive the way to the server. @param {string} text */
function sendable(text) {
  return text
    .toWellFormed()
    .replace(CONTROL, " ")
    .replace(/[\ufffe\uffff]/g, "\ufffd");
}

/** @param {Element} element @param {Appearance} appearance */
function attributesOf(element, { written }) {
  let attributes = written && ` style="${written}"`;
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name) ?? "";
    if (ATTRIBUTES.has(name) || (name === "value" && element.localName === "li")) {
      attributes += ` ${name}="${escaped(sendable(value.slice(0, MAX_ATTRIBUTE)))}"`;
    } else if (name === "href") attributes += ` href="${/^#[\w-]{0,40}$/.test(value) ? value : "/"}"`;
    else if (name === "onclick") attributes += ' onclick=""';
  }
  // A large picture may hold terms. Its true height would change with the window, and the digest with it.
  const isLarge = element.localName === "img" && /** @type {HTMLImageElement} */ (element).height >= LARGE_PICTURE;
  return isLarge ? `${attributes} height="${LARGE_PICTURE}"` : attributes;
}

/** @param {Pick<Part, "root" | "leftOut" | "title">} part @returns {Promise<Snapshot>} */
export async function takeSnapshot({ root, leftOut, title }) {
  const { lang } = root.ownerDocument.documentElement;
  const html = [`<html lang="${escaped(lang)}" data-computed=""><head><title>${escaped(title)}</title></head>`];
  /** @type {Snapshot} */
  const snapshot = { html: "", ink: "", pieces: [], shadowRoots: [] };
  /** @type {{element: Element, tag: string, appearance: Appearance, children: Node[], isProjected: boolean}[]} */
  const open = [];
  /** @type {[Element, "start" | "end"][] | null} The edges passed since the last text; null if white space came after it. */
  let edges = null;
  let run = 0;

  /** @param {Text} node @param {Appearance} around */
  function writeText(node, around) {
    const text = sendable(node.data);
    const ink = inkOf(text);
    const isRaised = around.written.includes("super") || node.parentElement?.localName === "sup";
    if (edges && !isRaised && STARTS_WORD.test(text) && edges.some((edge) => leavesGap(...edge))) html.push(" ");
    if (text) edges = /\s$/.test(text) ? null : [];
    html.push(escaped(text));
    if (ink) snapshot.pieces.push({ node, text, start: snapshot.ink.length, run, isUnseen: around.isUnseen });
    snapshot.ink += ink;
  }

  /** @param {Element} element @param {Appearance | null} outer */
  function enter(element, outer) {
    const name = element.localName;
    if (LEFT_OUT.has(name) || element.hasAttribute("data-klausel")) return;
    // That the part's root is a cell, a dialog or an aside says nothing about the text in it.
    const isMereRoot = !outer && !/^(body|frameset|pre|ol|ul|table)$/.test(name);
    const tag = isMereRoot ? "div" : (RENAMED.get(name) ?? (/^[a-z][a-z\d:-]*$/.test(name) ? name : "span"));
    const appearance = appearanceOf(element, outer);
    html.push(
      `<${tag}${outer ? attributesOf(element, appearance) : appearance.written && ` style="${appearance.written}"`}>`,
    );
    if (!appearance.isInLine || tag === "br") edges = null;
    if (VOID.has(tag)) return;
    edges?.push([element, "start"]);
    const isEmptied = EMPTIED.has(tag) || klauselLines.isEditable(element);
    if (element.shadowRoot && !isEmptied) snapshot.shadowRoots.push(element.shadowRoot);
    const children = isEmptied ? [] : klauselLines.childrenOf(element).reverse();
    open.push({ element, tag, appearance, children, isProjected: klauselLines.projectedIn(element) !== null });
  }

  function step() {
    const current = open.at(-1);
    if (!current) return false;
    const node = current.children.pop();
    if (current.isProjected || (node && leftOut.has(node))) run++;
    if (!node) {
      html.push(`</${current.tag}>`);
      if (current.appearance.isInLine) edges?.push([current.element, "end"]);
      else edges = null;
      open.pop();
    } else if (leftOut.has(node)) edges = null;
    else if (node.nodeType === Node.TEXT_NODE) writeText(/** @type {Text} */ (node), current.appearance);
    else if (node.nodeType === Node.ELEMENT_NODE) enter(/** @type {Element} */ (node), current.appearance);
    return true;
  }

  const isBody = /^(body|frameset)$/.test(root.localName);
  if (!isBody) html.push("<body>");
  if (root.localName === "textarea") {
    const text = sendable(/** @type {HTMLTextAreaElement} */ (root).value); // only a read-only one is ever a part
    html.push(`<pre>${escaped(text)}</pre>`);
    snapshot.ink = inkOf(text);
  } else if (root.ownerDocument.designMode !== "on") enter(root, null);
  await inSlices(step);
  snapshot.html = `${html.join("")}${isBody ? "" : "</body>"}</html>`;
  return snapshot;
}
