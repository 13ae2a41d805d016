/** What the browser has made of an element, as far as it changes what a person reads. The server decides what follows. */

import { isHidden, isOpen } from "./visibility.js";

/**
 * @typedef {object} Appearance
 * @property {CSSStyleDeclaration} style
 * @property {boolean} isUnseen It, or an element around it.
 * @property {string} ground
 * @property {boolean} isBold
 * @property {boolean} keepsLines
 * @property {boolean} isRow Its children stand side by side.
 * @property {boolean} isInLine It flows inside a line of text.
 * @property {string} written What its tag does not say, as a style attribute.
 */

const tags = (/** @type {string} */ list) => new Set(list.split(" "));
const BOLD_TAGS = tags("b strong th h1 h2 h3 h4 h5 h6");
const STRUCK_TAGS = tags("s del strike");
const BLOCK_TAGS = tags("div p section");
const TEXT_TAGS = tags("a b em font i label small span strong sub sup u");
const FAR_OUTSIDE = -999; // pixels
const LEAST_GAP = 2;
const STYLES_WAIT_MS = 3_000;

/** A page's text can be there before the style sheets that say what of it is seen. */
export async function stylesLoaded() {
  const links = /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll("link[rel=stylesheet]"));
  const pending = [...links].filter((link) => !link.sheet);
  if (document.readyState === "complete" || pending.length === 0) return;
  /** @param {EventTarget} target */
  const settled = (target) =>
    new Promise((resolve) => ["load", "error"].map((type) => target.addEventListener(type, resolve)));
  const patience = new Promise((resolve) => setTimeout(resolve, STYLES_WAIT_MS));
  await Promise.race([Promise.all(pending.map(settled)), settled(window), patience]);
}

/** Tooltips wait at no opacity, and text for screen readers is clipped or moved away. @param {Element} element @param {CSSStyleDeclaration} style */
function isOutOfSight(element, style) {
  if (element.childElementCount === 0 && style.fontSize === "0px") return true;
  if (style.position !== "absolute") return false;
  const isClipped = /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || style.clipPath === "inset(50%)";
  return style.opacity === "0" || isClipped || Number.parseFloat(style.left) < FAR_OUTSIDE;
}

/** The colour behind an element, or "" where a picture may be. @param {CSSStyleDeclaration} style @param {string} outer */
function groundOf(style, outer) {
  if (style.backgroundImage !== "none") return "";
  return style.backgroundColor === "rgba(0, 0, 0, 0)" ? outer : style.backgroundColor;
}

/** @param {Element} element @returns {string} */
function groundAround({ parentElement }) {
  return parentElement ? groundOf(getComputedStyle(parentElement), groundAround(parentElement)) : "rgb(255, 255, 255)";
}

/**
 * Text in the colour of its ground. Text of the usual colour must stand beside it, or it may lie on top of a photo.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {Appearance} outer
 */
function blendsIn(element, style, outer) {
  const { color } = style;
  if (color !== groundOf(style, outer.ground) || color === outer.style.color || style.position !== "static")
    return false;
  if (/^(a|button)$/.test(element.localName)) return false;
  const beside = [element.previousElementSibling, element.nextElementSibling];
  return (
    [element.previousSibling, element.nextSibling].some((node) => node instanceof Text && node.data.trim()) ||
    beside.some((other) => other?.localName === "p" && getComputedStyle(other).color === outer.style.color)
  );
}

/** @param {CSSStyleDeclaration} style @param {CSSStyleDeclaration} outer */
function isRaised(style, outer) {
  const { verticalAlign } = style;
  if (verticalAlign === "super") return true;
  const isHigher =
    /^(text-)?top$|^[1-9]/.test(verticalAlign) || (style.position === "relative" && style.top[0] === "-");
  return isHigher && Number.parseFloat(style.fontSize) < 0.9 * Number.parseFloat(outer.fontSize);
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {Appearance} outer */
function flowsInLine(element, style, outer) {
  const { display } = style;
  const tag = element.localName;
  if (display === "none" || display === "contents")
    return !BLOCK_TAGS.has(tag) && (TEXT_TAGS.has(tag) || tag.includes("-"));
  if (display === "inline") return true;
  if (outer.isRow) return TEXT_TAGS.has(tag);
  if (display.startsWith("inline")) return TEXT_TAGS.has(tag) || !element.querySelector("div, p, li, br");
  return TEXT_TAGS.has(tag) && style.float !== "none";
}

/**
 * @param {Element} element
 * @param {Appearance | null} outer Null for the part's root, which is read even while it is closed.
 * @returns {Appearance}
 */
export function appearanceOf(element, outer) {
  const style = getComputedStyle(element);
  const tag = element.localName;
  const isBold = Number(style.fontWeight) >= 600;
  const keepsLines = style.whiteSpaceCollapse !== "collapse";
  const isRow = style.display.endsWith("flex") && style.flexDirection.startsWith("row");
  const own = { style, ground: groundOf(style, outer?.ground ?? groundAround(element)), isBold, keepsLines, isRow };
  if (!outer) {
    const written = keepsLines ? "white-space:pre-wrap" : "";
    return { ...own, isUnseen: !isOpen(element), isInLine: false, written };
  }
  // Inside what is closed nothing has a size, and all may have inherited its `visibility`.
  const hides =
    isOutOfSight(element, style) ||
    (outer.isUnseen ? style.display === "none" || style.visibility !== outer.style.visibility : isHidden(element));
  const isInLine = flowsInLine(element, style, outer);
  const isBlank = blendsIn(element, style, outer);
  const isStruck = style.textDecorationLine.includes("line-through");
  const declarations = [
    hides && "display:none",
    !hides && isInLine && BLOCK_TAGS.has(tag) && "display:inline",
    !hides && !isInLine && (TEXT_TAGS.has(tag) || tag.includes("-")) && "display:block",
    !hides && isRow && !isInLine && element.firstElementChild?.localName === "div" && "display:flex;gap:1em",
    style.opacity === "0" && "opacity:0",
    isBlank && "color:transparent",
    isStruck !== STRUCK_TAGS.has(tag) && `text-decoration:${isStruck ? "line-through" : "none"}`,
    isInLine && tag !== "sup" && isRaised(style, outer.style) && "vertical-align:super",
    isBold && !outer.isBold && !BOLD_TAGS.has(tag) && "font-weight:bold",
    keepsLines && !outer.keepsLines && tag !== "pre" && "white-space:pre-wrap",
  ];
  return { ...own, isUnseen: hides || outer.isUnseen, isInLine, written: declarations.filter(Boolean).join(";") };
}

/**
 * Whether the page leaves a gap at one edge of an element in a line, although its text has no space there.
 * @param {Element} element
 * @param {"start" | "end"} edge
 */
export function leavesGap(element, edge) {
  const style = getComputedStyle(element);
  const gaps = [`margin-inline-${edge}`, `padding-inline-${edge}`].map((name) => style.getPropertyValue(name));
  const row = element.parentElement && getComputedStyle(element.parentElement);
  if (row?.display.endsWith("flex")) gaps.push(row.columnGap);
  if (gaps.some((gap) => Number.parseFloat(gap) >= LEAST_GAP)) return true;
  // Words in boxes of their own are placed by their widths. Single letters in boxes are being animated.
  if (style.display !== "inline" && style.display !== "contents" && element.textContent.length > 1) return true;
  return /^".*\s.*"$/.test(getComputedStyle(element, edge === "start" ? "::before" : "::after").content);
}
