/** A frame's links: asks where they lead, offers the button, keeps the visit's documents, and opens one for the shopper. */

import { ask } from "../../shared/messages.js";
import { termsAmid } from "../text/terms-amid.js";
import { isInside, lineage } from "../text/tree.js";
import { isOpen } from "../text/visibility.js";
import { Documents, isInformation } from "./documents.js";
import { Guide } from "./guide.js";
import { isOpening, openForShopper } from "./opening.js";

/** @import { Quote } from "../../shared/messages.js" */
/** @import { Problem } from "../../shared/types.js" */
/** @import { Visit } from "../boot/visit.js" */
/** @import { Part } from "../text/parts.js" */
/** @import { PlacedLink } from "./guide.js" */
/** @typedef {{checkout: boolean, links: PlacedLink[], parts: Part[], isInTerms: (element: Element) => boolean}} Survey */

/** @param {PlacedLink} link */
const isLegal = ({ kind, role }) => (kind === "terms" || kind === "withdrawal") && role !== "other";

/** As in "AGB von Kerzenwerk". @param {Part} part */
function isSellersBox({ form, kind, title }) {
  const rest = title.split(klauselWords.pattern("terms")).at(-1) ?? "";
  return form === "box" && kind === "terms" && klauselWords.pattern("beforeOwner").test(rest.trim());
}

/**
 * The footer's terms are no stand-in for a seller's in the checkout itself. With several sellers, its other pages are
 * not theirs either.
 * @param {Survey} survey
 * @returns {PlacedLink[]}
 */
function besideSellersBoxes({ links, parts }) {
  const sellers = parts.filter(isSellersBox).length;
  const isOutranked = (/** @type {PlacedLink} */ { kind, consent, namesSeller }) =>
    !consent && (kind === "terms" ? sellers > 0 && !namesSeller : sellers > 1);
  return links.map((link) => (isOutranked(link) ? { ...link, role: "other" } : link));
}

export class Linking {
  isOpening = isOpening;
  #guide = new Guide();
  /** @type {Survey | null} */
  #survey = null;
  /** @type {Map<Element, string> | undefined} The terms that the page came with. */
  #served;
  /** @type {Promise<import("./button.js").CheckoutButton> | undefined} */
  #button;
  #onClick;
  #onArrival;
  #signal;

  /** @param {() => void} onClick Of the button. @param {(outage?: Problem) => void} onArrival @param {AbortSignal} signal */
  constructor(onClick, onArrival, signal) {
    this.#onClick = onClick;
    this.#onArrival = onArrival;
    this.#signal = signal;
  }

  /** @param {Part[]} parts Those of the page that hold terms. @returns {Promise<Survey>} */
  async survey(parts = termsAmid(document.body, klauselCheckoutGate.orderButtons())) {
    // A terms page's own links are welcome, and fine print is where shops link to the rest.
    const texts = parts.filter(({ form }) => form === "modal" || form === "box");
    /** @param {Element} element */
    const isInTerms = (element) =>
      texts.some(
        ({ root, leftOut }) => isInside(element, root) && !lineage(element).some((around) => leftOut.has(around)),
      );
    if (document.contentType !== "application/pdf")
      return { ...(await this.#guide.directions(isInTerms)), parts, isInTerms };
    const pdf = { element: document.body, href: location.href, label: "", consent: false, assent: false, about: "" };
    return { checkout: false, links: [{ ...pdf, kind: "terms", role: "accepted" }], parts, isInTerms };
  }

  /**
   * @param {Visit} visit
   * @param {Survey | null} survey Null where links are of no interest.
   * @param {NamedKind | null | undefined} ownKind What the page itself is, if it is terms; null if it only introduces them.
   * @returns {boolean} False if the visit's documents are another shop's by now.
   */
  follow(visit, survey, ownKind) {
    this.#survey = survey;
    if (survey && !visit.isSameShop(survey.links, survey.isInTerms)) return false;
    let links = survey && visit.isCheckout ? besideSellersBoxes(survey) : (survey?.links ?? []);
    if (ownKind !== undefined)
      links = links.filter(({ kind, role, href }) => kind !== ownKind && role !== "other" && href);
    else if (!visit.isCheckout && !links.some(isLegal)) links = []; // shipping information alone is not what was asked for
    visit.documents ??= new Documents(this.#onArrival);
    visit.documents.list(links, this.#withoutLeftovers(survey?.parts ?? []));
    this.#offer(visit.isCheckout ? links.filter(isLegal) : []);
    return true;
  }

  /** @param {Visit} visit @param {string[] | null} ids Null for all. */
  request(visit, ids) {
    if (this.#survey) visit.markShop(this.#survey.links, this.#survey.isInTerms);
    visit.documents?.request(ids);
  }

  /** While the server is away, so that a click can say what is wrong. */
  offerGuess() {
    this.#offer(this.#guide.guess());
  }

  /** The control that shows a document in the page, if it has no address. @param {Visit} visit @param {string} id */
  openerOf(visit, id) {
    const link = visit.documents?.get(id)?.link;
    return link && !link.href ? link.element : undefined;
  }

  /** @param {Visit} visit @param {string} id @param {Quote} quote @returns {Promise<boolean>} Whether it opens in this page. */
  async open(visit, id, quote) {
    const { link, content } = visit.documents?.get(id) ?? {};
    if (!link || !content) return false;
    const url = content.url || link.href;
    if (!url) openForShopper(link.element);
    else
      await ask("openClause", {
        url,
        quote,
        force: isInformation(link.kind),
        isPdf: "base64" in content && content.base64.startsWith(btoa("%PDF-1").slice(0, 6)),
      });
    return !url;
  }

  /** What a script has put into a modal that is closed by now may be another seller's. @param {Part[]} parts */
  #withoutLeftovers(parts) {
    this.#served ??= new Map(parts.map(({ root }) => [root, root.textContent]));
    return parts.filter(({ root }) => isOpen(root) || this.#served?.get(root) === root.textContent);
  }

  /** @param {PlacedLink[]} links */
  async #offer(links) {
    if (links.length > 0)
      this.#button ??= import("./button.js").then(
        ({ CheckoutButton }) => new CheckoutButton(this.#onClick, this.#signal),
      );
    (await this.#button)?.offer(links);
  }
}
