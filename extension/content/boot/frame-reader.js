/** Reads one frame: its own text, and after a click the documents that it links to. It follows the page as it changes. */

import { ask } from "../../shared/messages.js";
import { answerTo, awaitChange, ServerProblem } from "../../shared/server.js";
import { Guide, isLegal, route } from "../checkout/clues.js";
import { inkOf } from "../text/ink.js";
import { readOwnText } from "../text/page-report.js";
import { isOnShow, samplesOf } from "../text/visibility.js";

/** @import { Quote, Text } from "../../shared/messages.js" */
/** @import { Link, Passage, Problem, Taxonomy } from "../../shared/types.js" */
/** @import { Linked } from "../checkout/linked-documents.js" */
/** @import { Marking } from "../highlight/marking.js" */
/** @import { OwnText } from "../text/page-report.js" */
/** @import { Publisher } from "./publisher.js" */
/** @import { Gate, PlacedLink } from "../checkout/clues.js" */
/** @typedef {{terms: boolean, checkout: boolean}} MayBe */

const WORDS_TO_REPORT_OUTAGE = 10;
const SMALLEST_FRAME = 50; // pixels

const address = () => route() + location.search;

/** What belongs to one address, and is forgotten when the page moves on to another. */
class Visit {
  address = address();
  /** @type {"unasked" | "asked" | "closed"} */
  mode = "unasked";
  force = false;
  /** A click that has not been answered yet. Each click allows one round of fetching. */
  clicked = false;
  /** Whether the page has changed since `own` was read. */
  changed = true;
  /** Trying again would fail again, so it is left to the shopper. */
  failed = false;
  /** @type {OwnText | null} */
  own = null;
  /** The own text was asked for while its modal was closed, so the sidebar lists it like a linked one. */
  isListed = false;
  /** @type {PlacedLink[]} Those of a checkout. */
  links = [];
  /** @type {Linked} */
  linked = { texts: [], unread: [] };
  /** @type {Quote | null} The passage to show once the page is read. */
  wanted = null;
}

export class Reader {
  #visit = new Visit();
  /** @type {MayBe} */
  #mayBe = { terms: false, checkout: false };
  /** @type {Taxonomy | null} */
  #taxonomy = null;
  #queue = Promise.resolve();
  #isQueued = false;
  #stopWaiting = () => {};
  #visibility = new ResizeObserver(() => this.#refresh());
  #readsUnasked;
  #gate;
  #watcher;
  #marking;
  #publisher;
  #guide;
  /** @type {import("../checkout/button.js").Glance | undefined} */
  #glance;

  /** @param {{gate: Gate, watcher: Watcher, marking: Marking, publisher: Publisher, readsUnasked: Promise<boolean>}} parts */
  constructor({ gate, watcher, marking, publisher, readsUnasked }) {
    const { signal } = watcher.stopping;
    this.#readsUnasked = readsUnasked;
    this.#gate = gate;
    this.#watcher = watcher;
    this.#marking = marking;
    this.#publisher = publisher;
    this.#guide = new Guide(gate);
    addEventListener("transitionend", (event) => event.propertyName === "visibility" && watcher.wake(), { signal });
    addEventListener("pagehide", () => window !== top && publisher.publish({ status: "idle" }), { signal });
  }

  /** @param {MayBe} mayBe @param {boolean} changed */
  look(mayBe, changed) {
    this.#mayBe = mayBe;
    this.#visit.changed ||= changed;
    this.#refresh();
  }

  /** The shopper asked. @param {boolean} force @param {Quote | null} wanted */
  read(force, wanted = null) {
    const visit = this.#currentVisit();
    visit.force ||= force;
    Object.assign(visit, { mode: "asked", clicked: !wanted, changed: true, failed: false, wanted });
    this.#mayBe = { terms: this.#gate.mayBeTerms(this.#watcher.observe), checkout: this.#gate.mayBeCheckout() };
    this.#publisher.publish({ status: "loading" }, true);
    this.#refresh();
  }

  close() {
    Object.assign(this.#visit, { mode: "closed", clicked: false });
    this.#stopWaiting();
    this.#marking.clear();
    this.#publisher.publish({ status: "idle" });
  }

  /** @param {Passage} passage */
  show(passage) {
    const { links, isListed } = this.#visit;
    const opener = links.find(({ kind, href }) => isListed && kind === "terms" && !href);
    this.#marking.show(passage, opener?.element);
  }

  /** Whether the server has found terms or a checkout here. */
  isOfInterest() {
    const { own, links } = this.#visit;
    return links.length > 0 || Boolean(own?.report.clauses.length);
  }

  /** What the sidebar must not cover. */
  essentials() {
    return [this.#visit.own?.anchors.container() ?? [], this.#gate.orderButtons()].flat();
  }

  #currentVisit() {
    if (this.#visit.address !== address()) this.#visit = new Visit();
    return this.#visit;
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
        await this.#update(visit);
        // If the page has moved on, or the shopper has clicked again, another pass is waiting.
        if (visit === this.#currentVisit() && !visit.clicked) this.#present(visit);
      } catch (error) {
        this.#fail(visit, error instanceof ServerProblem ? error.problem : { status: "failed", error: String(error) });
      }
    });
  }

  /** @param {Visit} visit */
  async #update(visit) {
    const { clicked, mode } = visit;
    const mayBe = mode === "asked" || (await this.#readsUnasked) ? this.#mayBe : { terms: false, checkout: false };
    const directions = mayBe.checkout ? await this.#guide.directions() : null;
    const isCheckout = directions?.checkout === true;
    visit.links = isCheckout ? directions.links : [];

    if (visit.changed) {
      const wholePage = mayBe.terms || (mode === "asked" && window === top) ? [document.body] : [];
      await this.#readOwn(
        visit,
        isCheckout ? (await import("../checkout/terms-boxes.js")).termsHolders(this.#gate) : wholePage,
      );
    }
    const holdsTerms = Boolean(visit.own?.report.clauses.length);
    await this.#offerButton(visit.links.filter(isLegal), holdsTerms);
    if (!clicked) return;
    if (isCheckout || (!holdsTerms && window === top)) {
      const { readLinked } = await import("../checkout/linked-documents.js");
      visit.linked = await readLinked(await this.#linksToFollow(holdsTerms), visit.force);
    }
    visit.clicked = false;
  }

  /** @param {PlacedLink[]} links @param {boolean} holdsTerms */
  async #offerButton(links, holdsTerms) {
    if (links.length > 0) {
      const { Glance } = await import("../checkout/button.js");
      this.#glance ??= new Glance(() => this.read(false), this.#gate, this.#watcher.stopping.signal);
    }
    this.#glance?.offer(links, holdsTerms);
  }

  /** @param {Visit} visit @param {Node[]} roots */
  async #readOwn(visit, roots) {
    visit.changed = false;
    const needsTaxonomy = !this.#taxonomy && (roots.length > 0 || visit.mode === "asked");
    const options = { force: visit.force, onStale: () => this.#marking.clear() };
    [visit.own, this.#taxonomy] = await Promise.all([
      roots.length > 0 ? readOwnText(roots, visit.own, options) : null,
      needsTaxonomy ? answerTo(ask("taxonomy", {})) : this.#taxonomy,
    ]);
    // From now on, notice changes inside shadow roots, and a modal that opens or closes.
    this.#visibility.disconnect();
    if (!visit.own) return;
    for (const root of visit.own.anchors.snapshot.shadowRoots) this.#watcher.observe(root);
    for (const sample of samplesOf(visit.own.anchors)) this.#visibility.observe(sample);
  }

  /** Shipping information alone is not what was asked for. @param {boolean} holdsTerms @returns {Promise<Link[]>} */
  async #linksToFollow(holdsTerms) {
    if (document.contentType === "application/pdf") return [{ href: location.href, label: "PDF", kind: "terms" }];
    const links = (await this.#guide.directions()).links.filter((link) => link.href);
    return holdsTerms || links.some(isLegal) ? links : [];
  }

  /** Terms in a closed modal, as some sites have on every page, wait until it is opened. @param {OwnText} own */
  #isInSight({ anchors }) {
    if (window !== top && Math.min(innerWidth, innerHeight) < SMALLEST_FRAME) return false;
    return (this.#gate.namedAsTerms() && !this.#mayBe.checkout) || isOnShow(anchors);
  }

  /** @param {Visit} visit */
  async #present(visit) {
    const { own, linked, mode } = visit;
    const taxonomy = this.#taxonomy;
    const terms = own?.report.clauses.length && mode !== "closed" ? own : null;
    const isInSight = terms !== null && this.#isInSight(terms);
    const shown = isInSight || mode === "asked" ? terms : null;
    visit.isListed ||= shown !== null && !isInSight;
    if (shown && taxonomy) this.#marking.paint(shown.anchors, taxonomy);
    else this.#marking.clear();

    const reason = own?.report.reason ?? null;
    const isForeign = mode === "unasked" && reason === "other_language" && this.#gate.namedAsTerms();
    if (!taxonomy || !(shown || isForeign || mode === "asked")) return this.#publisher.publish({ status: "idle" });
    const kind = visit.isListed ? "terms" : "page";
    const title = (visit.isListed && visit.links[0]?.label) || document.title;
    /** @type {Text[]} */
    const texts = shown ? [{ title, url: location.href, kind, report: shown.report, inPage: true }] : [];
    // The sidebar takes its room first, which moves the text.
    await this.#publisher.publish({ status: "read", taxonomy, ...linked, texts: [...texts, ...linked.texts], reason });
    this.#showWanted(visit);
  }

  /** @param {Visit} visit */
  #showWanted(visit) {
    const { own, wanted } = visit;
    if (!own || !wanted) return;
    const clause = own.report.clauses.findIndex(({ text }) => inkOf(text) === inkOf(wanted.text));
    if (clause < 0) return;
    visit.wanted = null;
    this.#marking.show({ clause, start: wanted.start, end: wanted.end });
  }

  /**
   * Unasked, only a page that is very likely terms opens the sidebar for this. A checkout keeps its button, which does.
   * @param {Visit} visit
   * @param {Problem} problem
   */
  #fail(visit, problem) {
    Object.assign(visit, { own: null, changed: true, failed: problem.status === "failed" });
    this.#taxonomy = null;
    this.#marking.clear();
    if (visit.links.length === 0) this.#offerButton(this.#mayBe.checkout ? this.#guide.guess() : [], false);
    const { namedAsTerms, soundsLegal, proseOf } = this.#gate;
    const isLikelyTerms =
      this.#mayBe.terms &&
      (namedAsTerms() || (!this.#mayBe.checkout && soundsLegal(proseOf(document.body), WORDS_TO_REPORT_OUTAGE)));
    const isShown = visit.mode === "asked" || (visit.mode === "unasked" && isLikelyTerms);
    this.#publisher.publish(isShown ? problem : { status: "idle" });
    if (!visit.failed && visit.mode !== "closed") this.#stopWaiting = awaitChange(problem, () => this.#refresh());
  }
}
