/** Asks the server whether this is a checkout and where its terms are, from links, labels and nothing else. */

import { ask } from "../../shared/messages.js";
import { answerTo } from "../../shared/server.js";

/** @import { Directions, Signposts } from "../../shared/messages.js" */
/** @import { Link } from "../../shared/types.js" */
/** @typedef {typeof klauselGate} Gate */
/** @typedef {Link & {element: Element, consent: boolean}} PlacedLink Its `href` is empty if it leads to no other document. */

const MAX_ANCHORS = 1_000;
const MAX_LABEL = 100;
const MAX_CONSENT_TEXT = 600;
const OPENERS =
  "a, [role=link], label button, [aria-haspopup=dialog], [data-ajax-modal], [data-toggle=modal], [data-bs-toggle=modal], [commandfor]";
const ADDRESS_ATTRIBUTES = ["href", "data-url", "data-href", "data-remote", "data-src"];
const TARGET_ATTRIBUTES = ["href", "data-target", "data-bs-target", "aria-controls"];
const ASSENT =
  /akzeptier|einverstanden|gelesen|zur kenntnis|stimmen? .{0,120}zu\b|bestätig|es gelten|accept|agree|have read|acknowledge/i;
// Wider than the server's patterns, and only here to keep back links such as "Hello, Erika".
const MAY_LEAD_TO_TERMS =
  /a.?g.?b|bedingung|recht|derruf|r(?:ü|ue)ck|retour|umtausch|versand|liefer|kundeninfo|term|condition|\bts?\W{1,3}(?:and )?cs?\b|\b(?:tos|tac|gtc)|agreement|legal|withdraw|cancel|revo|return|refund|shipping|delivery|postage/i;
const POPUP_ADDRESS = /(?:open|popup)\w{0,20}\( ?['"]([^'"#]{0,200}(?:\/|\.html?|\.php|\.pdf)[^'"]{0,200})['"]/i;
const PRICE = /\d\s?(?:€|EUR|CHF)|(?:[€£$]|EUR|CHF)\s?\d/;

/** The page's path, with the one that some apps keep in the fragment. */
export function route() {
  return location.pathname + (/^#!?(\/[^?]*)/.exec(location.hash)?.[1] ?? "");
}

/** The address of the frame in the modal that an element names. @param {Element} element */
function framedIn(element) {
  const ids = TARGET_ATTRIBUTES.map((name) => element.getAttribute(name)?.replace(/^#/, "") ?? "");
  const frame = ids.map((id) => id && document.getElementById(id)?.querySelector("iframe")).find(Boolean);
  return frame ? (frame.dataset.src ?? frame.src) : "";
}

/** Shop systems also keep the address in a data attribute, or in a script that opens a window. @param {Element} element */
function destination(element) {
  const here = location.href.split("#")[0];
  const attribute = (/** @type {string} */ name) => element.getAttribute(name)?.trim() ?? "";
  const popup = POPUP_ADDRESS.exec(attribute("href") + attribute("onclick"))?.[1];
  for (const written of [...ADDRESS_ATTRIBUTES.map(attribute), popup, framedIn(element)]) {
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
  return (gate.labelOf(element) || described || "").replace(/[\xad\u200b]/g, "");
}

/** @param {Gate} gate */
function anchorsOf(gate) {
  return [document, ...gate.shadowRootsIn(document.body)]
    .flatMap((root) => [...root.querySelectorAll(OPENERS)])
    .map((element) => ({ element, label: labelOf(element, gate), href: destination(element) }))
    .filter(({ label, href }) => label.length <= MAX_LABEL && MAY_LEAD_TO_TERMS.test(`${label} ${pathOf(href)}`))
    .filter(({ element }) => !element.closest("[contenteditable], [href^='mailto:']"))
    .slice(-MAX_ANCHORS) // the footer's are kept before the menu's
    .map((anchor) => ({ ...anchor, consent: isByConsent(anchor.element, gate) }));
}

/** @param {string} href */
function pathOf(href) {
  return href.split("/").slice(3).join("/");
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

  /** Without the server: the links to terms, if the page is plainly a checkout. @returns {PlacedLink[]} */
  guess() {
    const links = anchorsOf(this.#gate).filter(({ href, label }) => href && this.#gate.namesTerms(label));
    const isPlain =
      this.#gate.orderButtons().length > 0 ||
      (this.#gate.cartTitles().length > 0 && links.some(({ consent }) => consent));
    return isPlain ? links.map((link) => ({ ...link, kind: "terms" })) : [];
  }

  /** @returns {Promise<{checkout: boolean, links: PlacedLink[]}>} */
  async directions() {
    const gate = this.#gate;
    const anchors = anchorsOf(gate);
    /** @type {Signposts} */
    const signposts = {
      url: origin + route(),
      titles: gate.cartTitles(),
      buttons: [...new Set(gate.orderButtons().map(gate.labelOf))].slice(0, MAX_LABEL),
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
