/** Asks the server whether this is a checkout and where its terms are, from links, labels and nothing else. */

import { ask } from "../shared/messages.js";
import { answerTo } from "./server.js";

/** @import { Directions, Signposts } from "../shared/messages.js" */
/** @import { Link } from "../shared/types.js" */
/** @typedef {typeof klauselGate} Gate */
/** @typedef {Link & {element: Element, consent: boolean}} PlacedLink Its `href` is empty if it leads to no other document. */

const MAX_ANCHORS = 1_000;
const MAX_LABEL = 100;
const MAX_CONSENT_TEXT = 600;
const OPENERS =
  "a, label button, [aria-haspopup=dialog], [data-ajax-modal], [data-toggle=modal], [data-bs-toggle=modal], [commandfor]";
const ASSENT =
  /akzeptier|einverstanden|gelesen|zur kenntnis|stimmen? .{0,120}zu\b|bestätig|es gelten|accept|agree|have read|acknowledge/i;
const BUYING = /kauf|bestell|buch|bezahl|buy|order|book|pay|purchase/i;
const PRICE = /\d\s?(?:€|EUR|CHF)|(?:[€£$]|EUR|CHF)\s?\d/;

/** The page's path, with the one that some apps keep in the fragment. */
export function route() {
  return location.pathname + (/^#!?(\/[^?]*)/.exec(location.hash)?.[1] ?? "");
}

/** Shop systems also keep a modal's address in a data attribute. @param {Element} element */
function destination(element) {
  const here = location.href.split("#")[0];
  for (const name of ["href", "data-url", "data-href", "data-remote", "data-src"]) {
    const written = element.getAttribute(name)?.trim();
    const url = written && !written.startsWith("#") ? URL.parse(written, element.baseURI) : null;
    if (url && /^https?:$/.test(url.protocol) && url.href.split("#")[0] !== here) return url.href;
  }
  return "";
}

/** @param {Element} element @param {Gate} gate */
function isByConsent(element, gate) {
  let around = element.parentElement;
  for (let level = 0; around && level < 3; level++, around = around.parentElement) {
    if (around.childElementCount > 12 || around.matches("body, form, nav, footer")) return false;
    const text = around.textContent.slice(0, 10 * MAX_CONSENT_TEXT).replace(/\s+/g, " ");
    if (text.length > MAX_CONSENT_TEXT) return false;
    if (ASSENT.test(text) || around.querySelector(gate.CHECKBOXES) || around.matches("label[for]")) return true;
  }
  return false;
}

/** @param {Element} element @param {Gate} gate */
function labelOf(element, gate) {
  const described = element.ariaLabel ?? element.getAttribute("title") ?? element.querySelector("img")?.alt;
  return gate.labelOf(element) || described || "";
}

/** Where there are too many, the footer's are kept before the menu's. @param {Gate} gate */
function anchorsOf(gate) {
  return [document, ...gate.shadowRootsIn(document.body)]
    .flatMap((root) => [...root.querySelectorAll(OPENERS)])
    .slice(-MAX_ANCHORS)
    .map((element) => ({ element, label: labelOf(element, gate) }))
    .filter(({ element, label }) => label.length <= MAX_LABEL && !element.closest("[contenteditable]"))
    .map((anchor) => ({ ...anchor, href: destination(anchor.element), consent: isByConsent(anchor.element, gate) }));
}

/** @param {Link} link */
export function isLegal({ kind }) {
  return kind === "terms" || kind === "withdrawal";
}

export class Guide {
  /** @type {{question: string, answer: Directions} | null} */
  #last = null;
  #gate;

  /** @param {Gate} gate */
  constructor(gate) {
    this.#gate = gate;
  }

  /** @returns {Promise<{checkout: boolean, links: PlacedLink[]}>} */
  async directions() {
    const gate = this.#gate;
    const anchors = anchorsOf(gate);
    /** @type {Signposts} */
    const signposts = {
      url: origin + route(),
      titles: gate.cartTitles(),
      buttons: [...new Set([...gate.buttons(), ...gate.buttons(BUYING)].map(gate.labelOf))].slice(0, MAX_LABEL),
      fields: [...new Set([...(gate.consentForm()?.querySelectorAll("input") ?? [])].map((input) => input.type))],
      priced: PRICE.test(gate.proseOf(document.body)),
      anchors: anchors.map(({ href, label, consent }) => ({ href, label, consent })),
    };
    const question = JSON.stringify(signposts);
    if (question !== this.#last?.question)
      this.#last = { question, answer: await answerTo(ask("links", { signposts })) };
    const { checkout, links } = this.#last.answer;
    return { checkout, links: links.map(({ anchor, ...link }) => ({ ...anchors[anchor], ...link })) };
  }
}
