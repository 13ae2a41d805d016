/** Asks the server whether this is a checkout and where its terms are, from links, labels and nothing else. */

import { ask } from "../../shared/messages.js";
import { answerTo } from "../../shared/server.js";
import { findCandidates } from "./candidates.js";

/** @import { Clues, Directions } from "../../shared/messages.js" */
/** @import { Candidate } from "./candidates.js" */
/** @typedef {Candidate & Pick<Directions["links"][number], "kind" | "role"> & {namesSeller?: boolean}} PlacedLink */

const { pattern } = klauselWords;
const MAX_BUTTONS = 100;
const PRICE = /\d\s?(?:€|EUR|CHF)|(?:[€£$]|EUR|CHF)\s?\d/;
const WORD = /^(?:[A-Z]?[a-zäöüß]+|[A-Z]+)$/;

/**
 * An address may hold a name, an order's number or a token, so only the host and the words that the server looks for
 * are left. Each other word becomes "x1", "x2" and so on, which still tells two addresses apart.
 */
function masker() {
  /** @type {Map<string, string>} */
  const masks = new Map();
  /** @param {string} word */
  const masked = (word) => {
    const plain = new URLSearchParams(`w=${word}`).get("w") ?? "";
    if (WORD.test(plain) && (pattern("link").test(plain) || pattern("addressWord").test(plain))) return word;
    if (!masks.has(word)) masks.set(word, `x${masks.size + 1}`);
    return masks.get(word) ?? "";
  };
  /** @param {string} href */
  return (href) => {
    const url = URL.parse(href);
    if (!url || url.origin === "null") return "";
    return (
      url.origin +
      (url.pathname + url.search + url.hash).replace(/(?:[^-_./?&=#!+%]|%(?!20)..)+|%20/g, (word) =>
        word === "%20" ? "-" : masked(word),
      )
    );
  };
}

/** "Delivery to Erika Musterfrau" is no document. Only terms are named after their owner. @param {Candidate} candidate */
function maskedLabel({ label, assent }) {
  const text = label.replace(/\d{3,}|\S+@\S+/g, "");
  if (assent || pattern("terms").test(text)) return text;
  const isNeeded = (/** @type {string} */ word) =>
    /** @type {const} */ (["link", "labelWord", "beforeName"]).some((name) => pattern(name).test(word));
  return text.replace(/(?<=\S\P{L}+)\p{Lu}[\p{L}\xad]+/gu, (word) => (isNeeded(word) ? word : "X"));
}

/** @param {Candidate[]} candidates @returns {Clues} */
function cluesFrom(candidates) {
  const { consentForm, orderButtons, titlesNaming } = klauselCheckoutGate;
  const mask = masker();
  const labels = orderButtons().map((button) => klauselLines.labelOf(button).replace(/\d/g, ""));
  return {
    url: mask(location.href),
    titles: [...titlesNaming("cart"), ...titlesNaming("order")],
    buttons: [...new Set(labels)].slice(0, MAX_BUTTONS),
    fields: [...new Set([...(consentForm()?.querySelectorAll("input") ?? [])].map((input) => input.type))],
    priced: klauselLines.linesIn(document.body).some(({ text }) => PRICE.test(text)),
    anchors: candidates.map((candidate) => ({
      href: mask(candidate.href),
      label: maskedLabel(candidate),
      consent: candidate.consent,
      assent: candidate.assent,
      in_order: candidate.isInOrder ?? false,
      about: candidate.about,
    })),
  };
}

export class Guide {
  /** @type {{question: string, answer: Directions} | null} */
  #last = null;

  /** Without the server: the links to terms, if the page is plainly a checkout. @returns {PlacedLink[]} */
  guess() {
    const links = findCandidates(() => false).filter(({ label, about }) => pattern("terms").test(`${label} ${about}`));
    const { orderButtons, titlesNaming } = klauselCheckoutGate;
    const isPlain =
      orderButtons().length > 0 || (titlesNaming("cart").length > 0 && links.some(({ consent }) => consent));
    return isPlain ? links.map((link) => ({ ...link, kind: "terms", role: "accepted" })) : [];
  }

  /** @param {(element: Element) => boolean} isInTerms @returns {Promise<{checkout: boolean, links: PlacedLink[]}>} */
  async directions(isInTerms) {
    const candidates = findCandidates(isInTerms);
    const clues = cluesFrom(candidates);
    const question = JSON.stringify(clues);
    if (question !== this.#last?.question) this.#last = { question, answer: await answerTo(ask("links", clues)) };
    const { checkout, links } = this.#last.answer;
    return {
      checkout,
      links: links.map(({ anchor, kind, role, names_seller: namesSeller }) => ({
        ...candidates[anchor],
        kind,
        role,
        namesSeller,
      })),
    };
  }
}
