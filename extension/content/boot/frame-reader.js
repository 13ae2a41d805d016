/** Reads one frame: the terms in it, and after a click the documents that it links to. It follows the page as it changes. */

import { hasEngine, NOTICEABLE_MS } from "../../shared/engine.js";
import { ask } from "../../shared/messages.js";
import { answerTo, awaitChange, ServerProblem } from "../../shared/server.js";
import { stylesLoaded } from "../text/appearance.js";
import { PageTexts } from "../text/page-texts.js";
import { termsOfPage } from "../text/terms-page.js";
import { isOnShow } from "../text/visibility.js";
import { findingsOf, isIntroduction } from "./findings.js";
import { Visit } from "./visit.js";

/** @import { Quote } from "../../shared/messages.js" */
/** @import { Problem, Taxonomy } from "../../shared/types.js" */
/** @import { Linking } from "../checkout/linking.js" */
/** @import { Marking } from "../highlight/marking.js" */
/** @import { Part } from "../text/parts.js" */
/** @import { Publisher } from "./publisher.js" */

/** @type {Signs} */
const NO_SIGNS = { terms: null, checkout: false };

export class Reader {
  #visit = new Visit();
  #signs = NO_SIGNS;
  #texts = new PageTexts(() => this.#refresh());
  /** @type {Taxonomy | null} */
  #taxonomy = null;
  /** @type {Promise<Linking> | undefined} All that has to do with links, which the first highlights do not need. */
  #linking;
  #queue = stylesLoaded();
  #isQueued = false;
  #stopWaiting = () => {};
  /** @type {Set<Element>} */
  #observed = new Set();
  #sizes = new ResizeObserver(() => this.#watcher.wake());
  #readsUnasked;
  #watcher;
  #gates;
  #marking;
  #publisher;

  /** @param {{watcher: Watcher, gates: () => Signs, marking: Promise<Marking>, publisher: Publisher, readsUnasked: Promise<boolean>}} parts */
  constructor({ watcher, gates, marking, publisher, readsUnasked }) {
    const { signal } = watcher.stopping;
    this.#readsUnasked = readsUnasked;
    this.#watcher = watcher;
    this.#gates = gates;
    this.#marking = marking;
    this.#publisher = publisher;
    addEventListener("transitionend", (event) => event.propertyName === "visibility" && watcher.wake(), { signal });
    addEventListener("pagehide", () => window !== top && publisher.publish({ status: "idle" }), { signal });
  }

  /** @param {Signs} signs @param {boolean} changed Otherwise there was only a click, which can show what was hidden. */
  look(signs, changed) {
    const isAsItWas =
      !changed && !signs.checkout && signs.terms?.scope === this.#signs.terms?.scope && this.#visit.isCurrent();
    this.#signs = signs;
    if (!isAsItWas || !this.#texts.isAllJudged()) this.#refresh();
  }

  /** The shopper asked. What has been read already is only brought forward. @param {boolean} force @param {Quote | null} wanted */
  read(force, wanted = null) {
    const visit = this.#currentVisit();
    Object.assign(visit, { mode: "asked", clicked: !wanted, failed: false, wanted });
    visit.force ||= force;
    visit.isLinkedTo ||= wanted !== null;
    this.#publisher.bringForward();
    this.look(this.#gates(), true);
  }

  /** @param {string[]} ids */
  readDocuments(ids) {
    this.#visit.mode = "asked";
    this.#linking?.then((linking) => linking.request(this.#visit, ids)).then(() => this.#refresh());
  }

  /** Shows a passage of a linked document as the shop has it. @param {string} id @param {Quote} quote */
  async open(id, quote) {
    const linking = await this.#linking;
    if (await (await this.#marking).showQuote(quote, linking?.openerOf(this.#visit, id))) return;
    if (await linking?.open(this.#visit, id, quote)) this.#visit.wanted = quote;
    this.#watcher.wake();
  }

  async close() {
    Object.assign(this.#visit, { mode: "closed", clicked: false });
    this.#stopWaiting();
    this.#publisher.publish({ status: "idle" });
    (await this.#marking).clear();
  }

  /** @param {Record<string, unknown>} changed The settings that have changed. */
  followSettings(changed) {
    if ("automatic" in changed || "neverOn" in changed) this.#readsUnasked = ask("readsUnasked", {});
    else if (!("country" in changed)) return;
    if ("country" in changed) for (const reports of [this.#texts, this.#visit.documents]) reports?.outdate();
    this.#refresh();
  }

  /** Whether the server has found terms or a checkout here. */
  isOfInterest() {
    return this.#visit.isCheckout || this.#visit.mode === "asked" || this.#read().length > 0;
  }

  #read() {
    return this.#texts.all.filter(({ report }) => report.clauses.length > 0);
  }

  #currentVisit() {
    if (!this.#visit.isCurrent()) this.#visit = new Visit();
    return this.#visit;
  }

  #links() {
    this.#linking ??= import("../checkout/linking.js").then(({ Linking }) => {
      /** @param {Problem} [outage] */
      const onArrival = (outage) => (outage ? this.#fail(this.#visit, outage) : this.#refresh());
      return new Linking(() => this.read(false), onArrival, this.#watcher.stopping.signal);
    });
    return this.#linking;
  }

  /** One pass at a time, and at most one waiting. */
  #refresh() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#queue = this.#queue.then(async () => {
      this.#isQueued = false;
      this.#stopWaiting();
      if (!chrome.runtime?.id) return this.#watcher.stopping.abort();
      const visit = this.#currentVisit();
      if (visit.failed) return;
      try {
        if (!(await this.#linking)?.isOpening()) await this.#update(visit);
        await this.#present(visit);
      } catch (error) {
        this.#fail(visit, error instanceof ServerProblem ? error.problem : { status: "failed", error: String(error) });
      }
    });
  }

  /** @param {Visit} visit */
  async #update(visit) {
    const { clicked } = visit;
    const isAsked = visit.mode === "asked";
    const signs = isAsked || (await this.#readsUnasked) ? this.#signs : NO_SIGNS;
    let survey = signs.checkout ? await (await this.#links()).survey() : null;
    visit.isCheckout = survey?.checkout === true;
    const parts = visit.isCheckout && survey ? survey.parts : await this.#partsOfPage(visit, signs);
    await this.#readParts(visit, parts);

    const isTermsPage = this.#read().some(({ part }) => part.form === "page");
    if (isTermsPage && !clicked && !visit.documents) await this.#present(visit);
    const followsLinks = visit.isCheckout || (window === top && (isTermsPage || isAsked));
    if (followsLinks) survey ??= await (await this.#links()).survey(parts);
    const linking = await this.#linking;
    const pageKind = this.#read().some(isIntroduction) ? null : parts[0]?.kind;
    const ownKind = isTermsPage ? pageKind : undefined;
    if (linking && !linking.follow(visit, followsLinks ? survey : null, ownKind)) {
      this.#visit = Object.assign(new Visit(), clicked && { mode: "asked", clicked });
      return this.#refresh();
    }
    const hasOwnTerms = !visit.isCheckout && this.#read().length > 0;
    if (clicked && !hasOwnTerms) linking?.request(visit, null);
    if (clicked) visit.clicked = false;
    visit.documents?.advance(visit.force);
  }

  /** Unasked, only a page that presents itself as terms has any. @param {Visit} visit @param {Signs} signs @returns {Promise<Part[]>} */
  async #partsOfPage({ force, mode, isLinkedTo }, signs) {
    const { body } = document;
    const presentation =
      signs.terms ?? (isLinkedTo ? { scope: body, kind: /** @type {const} */ ("terms"), isPlain: true } : null);
    const part = presentation && termsOfPage(presentation);
    if (part && part !== "mixed") return [part];
    if (force && window === top)
      return [{ root: body, leftOut: new Set(), form: "page", kind: null, title: document.title }];
    if (!part && !(mode === "asked" && window === top)) return [];
    return (await import("../text/terms-amid.js")).termsAmid(body, klauselCheckoutGate.orderButtons());
  }

  /** Terms in a closed modal, as some sites have on every page, wait until it is opened. @param {Visit} visit @param {Part[]} parts */
  async #readParts({ mode, force }, parts) {
    const due = parts.filter((part) => mode === "asked" || (mode === "unasked" && isOnShow(part)));
    const needsTaxonomy = !this.#taxonomy && (due.length > 0 || mode === "asked");
    // While the engine starts, a page that is plainly terms shows that it is being read.
    const showsWait = needsTaxonomy && hasEngine() && this.#signs.terms?.isPlain;
    const showWait = () => this.#visit.mode === "unasked" && this.#publisher.publish({ status: "loading" });
    const waiting = showsWait ? setTimeout(showWait, NOTICEABLE_MS) : undefined;
    [, this.#taxonomy] = await Promise.all([
      this.#texts.follow(due, force),
      needsTaxonomy ? answerTo(ask("taxonomy", {})) : this.#taxonomy,
    ]).finally(() => clearTimeout(waiting));
    // From now on, notice changes inside shadow roots, and a box that opens or closes.
    for (const { anchors } of this.#texts.all)
      for (const root of anchors.snapshot.shadowRoots) this.#watcher.observe(root);
    const boxes = new Set(parts.flatMap(({ root, form }) => (form === "page" ? [] : root)));
    for (const box of this.#observed.difference(boxes)) this.#sizes.unobserve(box);
    for (const box of boxes.difference(this.#observed)) this.#sizes.observe(box);
    this.#observed = boxes;
  }

  /** @param {Visit} visit */
  async #present(visit) {
    const marking = await this.#marking;
    // If the page has moved on, or the shopper has clicked again, another pass is waiting.
    if (visit !== this.#currentVisit() || visit.clicked) return;
    const taxonomy = this.#taxonomy;
    const read = visit.mode === "closed" ? [] : this.#read();
    if (read.length > 0 && taxonomy) marking.paint(read, taxonomy);
    else marking.clear();

    const reason = this.#texts.all[0]?.report.reason ?? null;
    const isForeign = visit.mode === "unasked" && reason === "other_language" && this.#signs.terms?.isPlain;
    if (!taxonomy || !(read.length > 0 || isForeign || visit.mode === "asked"))
      return this.#publisher.publish({ status: "idle" });
    // The sidebar takes its space first, which moves the text.
    await this.#publisher.publish({
      status: "read",
      taxonomy,
      reason,
      isCheckout: visit.isCheckout,
      ...findingsOf(visit, read),
    });
    const { wanted } = visit;
    if (wanted && marking.has(wanted)) {
      visit.wanted = null;
      marking.showQuote(wanted);
    }
  }

  /**
   * Unasked, only a page that presents itself as terms opens the sidebar for this. A checkout keeps its button, which does.
   * @param {Visit} visit
   * @param {Problem} problem
   */
  async #fail(visit, problem) {
    visit.failed = problem.status === "failed";
    this.#texts.all = [];
    this.#taxonomy = null;
    const isShown = visit.mode === "asked" || (visit.mode === "unasked" && this.#signs.terms !== null);
    this.#publisher.publish(isShown ? problem : { status: "idle" });
    this.#stopWaiting();
    if (!visit.failed && visit.mode !== "closed") this.#stopWaiting = awaitChange(problem, () => this.#refresh());
    (await this.#marking).clear();
    if (this.#signs.checkout && !visit.isCheckout) (await this.#links()).offerGuess();
  }
}
