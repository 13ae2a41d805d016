/** The links, buttons and frames of a page that may lead to terms, and what stands around each. */

import { lineage, shadowRootsIn } from "../text/tree.js";

/**
 * @typedef {object} Candidate
 * @property {Element} element
 * @property {string} href Empty if it has no address of its own, and so may open something in the page.
 * @property {string} label
 * @property {boolean} consent It stands by a checkbox or words of assent.
 * @property {boolean} assent It stands by words of assent.
 * @property {boolean} [isInOrder] It stands in the page's main part or in a form.
 * @property {string} about The name of a document in the text before it.
 */

const { pattern } = klauselWords;
const { labelOf, tidy } = klauselLines;

const MAX_CANDIDATES = 1_000;
const VAGUE_LABEL = 20;
const MAX_LABEL = 100;
const MAX_CONSENT_LABEL = 300;
const MAX_CONSENT_TEXT = 600;
const FOOTER = "footer, [role=contentinfo], #footer, .footer";
const BEYOND_A_SENTENCE =
  "form, select, h1, h2, input:not([type=checkbox], [type=hidden], [type=button], [type=submit])";
const EMBEDS = "iframe, embed, object";
const DECLARED_OPENERS =
  "[aria-haspopup=dialog], [data-ajax-modal], [data-toggle=modal], [data-bs-toggle=modal], [commandfor], [popovertarget]";
const LIKE_LINKS = "label :is([onclick], [class*=link i], u):not(:is(a, button) *, :has(a, button))";
const CONTROLS = `a, button, [role=link], [role=button], ${LIKE_LINKS}, ${DECLARED_OPENERS}, ${EMBEDS}`;
const NOT_OPENERS = `${EMBEDS}, input, [role=checkbox], [role=switch], [aria-checked], [aria-pressed], [type=submit], :disabled`;
const ADDRESS_ATTRIBUTES = ["href", "data-url", "data-href", "data-remote", "data-src"];
const TARGET_ATTRIBUTES = ["href", "data-target", "data-bs-target", "aria-controls", "commandfor", "popovertarget"];
const POPUP_ADDRESS = /(?:open|popup)\w{0,20}\( ?['"]([^'"#]{0,200}(?:\/|\.html?|\.php|\.pdf)[^'"]{0,200})['"]/i;

/** Without its fragment, unless that is a page of an app, as "#/agb" is. @param {string} href */
export function documentAt(href) {
  return href.replace(/#(?!!?\/).*/, "");
}

/** The element that a control names as the one it opens. @param {Element} control */
export function targetOf(control) {
  const ids = TARGET_ATTRIBUTES.map((name) => control.getAttribute(name)?.replace(/^#/, "") ?? "");
  const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
  return ids.map((id) => (id ? root.getElementById?.(id) : null)).find(Boolean) ?? null;
}

/** The address of the frame in an element, or of the frame that it is. @param {Element | null} element */
export function framedIn(element) {
  const frame = element?.matches(EMBEDS) ? element : element?.querySelector(EMBEDS);
  return ["data-src", "src", "data"].map((name) => elsewhere(frame?.getAttribute(name), frame)).find(Boolean) ?? "";
}

/** @param {string | null | undefined} written @param {Element | null | undefined} element */
function elsewhere(written, element) {
  const url = written?.trim() && !/^#(?!!?\/)/.test(written) ? URL.parse(written, element?.baseURI) : null;
  return url && /^https?:$/.test(url.protocol) && documentAt(url.href) !== documentAt(location.href) ? url.href : "";
}

/** Shop systems also keep the address in a data attribute, or in a script that opens a window. @param {Element} element */
function destination(element) {
  if (element.matches(EMBEDS)) return framedIn(element);
  const attribute = (/** @type {string} */ name) => element.getAttribute(name) ?? "";
  const popup = POPUP_ADDRESS.exec(attribute("href") + attribute("onclick"))?.[1];
  const written = [...ADDRESS_ATTRIBUTES.map(attribute), popup];
  return written.map((address) => elsewhere(address, element)).find(Boolean) ?? framedIn(targetOf(element));
}

/** @param {Element} element @param {Element} around */
function textSinceLastLink(element, around) {
  const before = new Range();
  const links = [...around.querySelectorAll("a")];
  const previous = links[links.indexOf(/** @type {HTMLAnchorElement} */ (element)) - 1];
  before.setStart(around, 0);
  if (previous) before.setStartAfter(previous);
  before.setEndBefore(element);
  return tidy(String(before));
}

/** As in "Our terms apply. Read them here", or with one more word, as in "the terms of". @param {string} before */
function nameIn(before) {
  const text = before.split(pattern("privacy")).at(-1) ?? "";
  const kinds = /** @type {const} */ (["terms", "withdrawal", "returns"]);
  const name = kinds.map((kind) => pattern(kind).exec(text)).find(Boolean);
  if (!name) return "";
  return pattern("afterName").test(text.slice(name.index + name[0].length).trim()) ? text.slice(name.index) : name[0];
}

/** Whether an element holds more than one sentence and its checkbox. @param {Element} around @param {Element} inner */
function isBroad(around, inner) {
  const isInText = [inner.previousSibling, inner.nextSibling].some(
    (node) => node instanceof Text && /\S/.test(node.data),
  );
  return (
    around.childElementCount > 12 ||
    around.matches("body, nav") ||
    (!isInText && around.matches(`form, :has(${BEYOND_A_SENTENCE})`))
  );
}

/** @param {Element} element */
function surroundingsOf(element) {
  const isInFooter = element.closest(FOOTER) !== null && !element.closest("dialog, form, main");
  const isInOrder = element.closest(`main, [role=main], form, nav, ${FOOTER}`)?.matches("main, [role=main], form");
  const found = { consent: false, assent: false, about: "", isInOrder };
  if (isInFooter || !klauselGate.isSeen(element)) return found;
  const [, ...outwards] = lineage(element).slice(0, 4);
  for (const [level, around] of outwards.entries()) {
    const text = tidy(around.textContent.slice(0, 10 * MAX_CONSENT_TEXT));
    if (text.length > MAX_CONSENT_TEXT || isBroad(around, outwards[level - 1] ?? element)) break;
    const assent = pattern("assent").test(text);
    if (assent || around.matches(`label[for], :has(${klauselCheckoutGate.CHECKBOXES})`)) {
      const before = around.contains(element) ? textSinceLastLink(element, around) : "";
      // "Add insurance, under these terms" is not what the order is placed under.
      if (pattern("extra").test(before.split(/[.!?] /).at(-1) ?? "")) return { ...found, isInOrder: false };
      return { consent: true, assent, about: nameIn(before), isInOrder };
    }
  }
  return found;
}

/** @param {Element} element */
function nameOf(element) {
  const described = element.ariaLabel ?? element.getAttribute("title") ?? element.querySelector("img")?.alt;
  return (element.matches(EMBEDS) ? "" : labelOf(element)) || tidy(described ?? "");
}

/** Whether a control can only be meant to show a text. "Accept terms and pay" is not. @param {Element} control */
function isPressable(control) {
  if (control.matches(NOT_OPENERS)) return false;
  // Where a checkbox does the accepting, its whole sentence may be the button that shows the terms.
  if (control.closest("label")?.control?.matches("[type=checkbox]")) return true;
  const withoutName = labelOf(control).replace(pattern("terms"), "");
  const acts = /** @type {const} */ (["assent", "orderButton", "buyButton", "onwardButton"]);
  return !acts.some((act) => pattern(act).test(withoutName));
}

/** Without an address, "Shipping" is more likely a step of the checkout than a document. @param {Candidate} candidate */
function mayOpenDocument({ element, label, assent }) {
  const isApart =
    element.closest(`${DECLARED_OPENERS}, ${FOOTER}`) !== null || (assent && element.closest("label, p") !== null);
  const isNamed = pattern("terms").test(label) || pattern("withdrawal").test(label);
  return (isApart || isNamed) && isPressable(element);
}

/** @param {Element} element @returns {Candidate | null} */
function candidateOf(element) {
  const label = nameOf(element);
  if (label.length > MAX_CONSENT_LABEL || element.closest("[contenteditable], [data-klausel], [href^='mailto:']"))
    return null;
  const href = destination(element);
  const isNamed = pattern("link").test(`${label} ${href.split("/").slice(3).join("/")}`);
  // "here" and a frame say nothing themselves, but the text around them may.
  const around = element.parentElement?.parentElement;
  const mayBeMeant = () =>
    (label.length < VAGUE_LABEL || element.closest("label, p") !== null) &&
    pattern("terms").test(around?.textContent.slice(0, MAX_CONSENT_TEXT) ?? "");
  const mayBeRules = pattern("rules").test(label) && !pattern("privacy").test(label);
  const isPdf = element.matches(EMBEDS) && (element.matches("[type='application/pdf']") || /\.pdf\b/i.test(href));
  const pageName =
    isPdf &&
    href &&
    klauselGate.presentation() &&
    pattern("terms").exec(`${document.title} ${klauselCheckoutGate.heading()}`);
  if (pageName) return { element, label, href, consent: false, assent: false, about: pageName[0] };
  if (!isNamed && !mayBeRules && !(href && mayBeMeant())) return null;
  const candidate = { element, label, href, ...surroundingsOf(element) };
  const isMeant = isNamed || candidate.about || (mayBeRules && candidate.assent);
  if (!isMeant || (label.length > MAX_LABEL && !candidate.consent)) return null;
  return href || mayOpenDocument(candidate) ? candidate : null;
}

/** Words by a checkbox that only their style shows to be a link. @param {Document | ShadowRoot} root */
function styledAsLinks(root) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(klauselCheckoutGate.CHECKBOXES)]);
  const sentences = boxes.flatMap((box) => [...(box.labels ?? []), box.parentElement]);
  /** @param {Element | null} element */
  const looksSo = (element) => {
    const style = element && getComputedStyle(element);
    return [style?.cursor === "pointer", style?.textDecorationLine === "underline"];
  };
  return sentences
    .flatMap((sentence) => [...(sentence?.querySelectorAll(`span:not(:has(*), :is(${CONTROLS}) *)`) ?? [])])
    .filter((span) => looksSo(span).some((has, index) => has && !looksSo(span.parentElement)[index]));
}

/** @param {(element: Element) => boolean} isInTerms Links in the terms themselves are not what the shopper accepts. */
export function findCandidates(isInTerms) {
  return [document, ...shadowRootsIn(document.body)]
    .flatMap((root) => [...new Set([...root.querySelectorAll(CONTROLS), ...styledAsLinks(root)])])
    .flatMap((element) => candidateOf(element) ?? [])
    .filter(({ element }) => !isInTerms(element))
    .slice(-MAX_CANDIDATES); // the footer's are kept before the menu's
}
