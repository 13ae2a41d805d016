/** Reads one frame: its own text, and after a click the documents that it links to. It follows the page as it changes. */

import { ask } from "../shared/messages.js";
import { lineage } from "./anchors.js";
import { Glance } from "./glance.js";
import { termsHolders } from "./holders.js";
import { inkOf } from "./ink.js";
import { readLinked } from "./linked.js";
import { readOwnText } from "./own.js";
import { isHidden } from "./reveal.js";
import { answerTo, ServerProblem } from "./server.js";
import { Guide } from "./signposts.js";

/** @import { Findings, Quote, Text } from "../shared/messages.js" */
/** @import { Problem, Taxonomy } from "../shared/types.js" */
/** @import { Linked } from "./linked.js" */
/** @import { Marking } from "./marking.js" */
/** @import { OwnText } from "./own.js" */
/** @import { Gate, PlacedLink } from "./signposts.js" */
/** @typedef {{terms: boolean, checkout: boolean}} MayBe */

const RETRY_MS = 1_500;
const WORDS_TO_REPORT_OUTAGE = 10;

const address = () => location.pathname + location.search;

/** What belongs to one address, and is forgotten when the page moves on to another. */
class Visit {
  address = address();
  /** @type {"unasked" | "asked" | "closed"} */
  mode = "unasked";
  force = false;
  /** A click that has not been answered yet. Each click allows one round of fetching. */
  clicked = false;
  /** @type {OwnText | null} */
  own = null;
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
  /** @type {unknown[]} What the last published findings were made of. */
  #published = ["idle"];
  #readsUnasked = ask("readsUnasked", {});
  #changed = true;
  #queue = Promise.resolve();
  #isQueued = false;
  #retry = 0;
  #visibility = new ResizeObserver(() => this.#refresh());
  #gate;
  #watcher;
  #marking;
  #guide;
  #glance;
  #onFindings;

  /**
   * @param {Gate} gate
   * @param {Watcher} watcher
   * @param {Marking} marking
   * @param {(findings: Findings, asked: boolean) => void} onFindings
   */
  constructor(gate, watcher, marking, onFindings) {
    const { signal } = watcher.stopping;
    this.#gate = gate;
    this.#watcher = watcher;
    this.#marking = marking;
    this.#onFindings = onFindings;
    this.#guide = new Guide(gate);
    this.#glance = new Glance(() => this.read(false), gate, signal);
    document.addEventListener("visibilitychange", () => this.#retry && this.#refresh(), { signal });
    addEventListener("pagehide", () => window !== top && this.#publish({ status: "idle" }, ["idle"]), { signal });
  }

  /** @param {MayBe} mayBe @param {boolean} changed */
  look(mayBe, changed) {
    this.#mayBe = mayBe;
    this.#changed ||= changed;
    this.#refresh();
  }

  /** The shopper asked. @param {boolean} force @param {Quote | null} wanted */
  read(force, wanted = null) {
    const visit = this.#currentVisit();
    Object.assign(visit, { mode: "asked", clicked: !wanted, force: force || visit.force, wanted });
    this.#mayBe = { terms: this.#gate.mayBeTerms(this.#watcher.observe), checkout: this.#gate.mayBeCheckout() };
    this.#changed = true;
    this.#publish({ status: "loading" }, [], true);
    this.#refresh();
  }

  close() {
    Object.assign(this.#visit, { mode: "closed", clicked: false });
    this.#marking.clear();
    this.#publish({ status: "idle" }, ["idle"]);
  }

  /** What the sidebar must not cover. */
  essentials() {
    return [this.#visit.own?.anchors.container() ?? [], this.#gate.buttons()].flat();
  }

  #currentVisit() {
    if (this.#visit.address !== address()) {
      this.#visit = new Visit();
      this.#changed = true;
    }
    return this.#visit;
  }

  /** One pass at a time, and at most one waiting. */
  #refresh() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#queue = this.#queue.then(async () => {
      this.#isQueued = false;
      clearTimeout(this.#retry);
      this.#retry = 0;
      if (!chrome.runtime?.id) return this.#watcher.stopping.abort();
      const visit = this.#currentVisit();
      try {
        await this.#update(visit);
        this.#show(visit);
      } catch (error) {
        this.#fail(visit, error instanceof ServerProblem ? error.problem : { status: "failed", error: String(error) });
      }
    });
  }

  /** @param {Visit} visit */
  async #update(visit) {
    const { clicked, mode } = visit;
    const mayBe = mode === "asked" || (await this.#readsUnasked) ? this.#mayBe : { terms: false, checkout: false };
    const { checkout, links } = mayBe.checkout ? await this.#guide.directions() : { checkout: false, links: [] };

    const readsWholePage = mayBe.terms || (mode === "asked" && window === top);
    if (this.#changed) {
      this.#changed = false;
      const roots = checkout ? termsHolders(this.#gate) : readsWholePage ? [document.body] : [];
      const options = { force: visit.force, onStale: () => this.#marking.clear() };
      [visit.own] = await Promise.all([
        roots.length > 0 ? readOwnText(roots, visit.own, options) : null,
        (roots.length > 0 || mode === "asked") && this.#loadTaxonomy(),
      ]);
      this.#follow(visit.own);
    }
    const holdsTerms = Boolean(visit.own?.report.clauses.length);
    this.#offerGlance(checkout ? links : [], holdsTerms);

    if (!clicked) return;
    if (checkout || !holdsTerms) {
      const found = checkout ? links : (await this.#guide.directions()).links;
      const leadingAway = found.filter((link) => link.href);
      // A page with shipping information and no terms is not what was asked for.
      const isShop = holdsTerms || leadingAway.some(({ kind }) => kind === "terms" || kind === "withdrawal");
      visit.linked = await readLinked(isShop ? leadingAway : [], visit.force);
    }
    visit.clicked = false;
  }

  async #loadTaxonomy() {
    this.#taxonomy ??= await answerTo(ask("taxonomy", {}));
  }

  /** Watches for changes inside shadow roots, and for a modal that opens or closes. @param {OwnText | null} own */
  #follow(own) {
    for (const root of own?.anchors.snapshot.shadowRoots ?? []) this.#watcher.observe(root);
    const container = own?.anchors.container();
    this.#visibility.disconnect();
    if (container) this.#visibility.observe(container);
  }

  /** @param {PlacedLink[]} links @param {boolean} holdsTerms */
  #offerGlance(links, holdsTerms) {
    const legal = links.filter(({ kind }) => kind === "terms" || kind === "withdrawal");
    const byCheckbox = legal.find(({ consent, element }) => consent && element.checkVisibility());
    const isOffered = legal.some(({ href }) => href) || (holdsTerms && legal.length > 0);
    if (isOffered) this.#glance.place(byCheckbox?.element);
    else this.#glance.remove();
  }

  /** Terms in a closed modal, or in every page's footer, wait until they are opened. @param {Visit} visit */
  #showsOwn({ own, mode }) {
    const container = own?.anchors.container();
    if (!container) return false;
    if (mode === "asked" || (this.#gate.namedAsTerms() && !this.#mayBe.checkout)) return true;
    return !lineage(container).some(isHidden);
  }

  /** @param {Visit} visit */
  #show(visit) {
    if (visit !== this.#currentVisit() || visit.clicked || this.#watcher.stopping.signal.aborted) return;
    const { own, linked, mode } = visit;
    const taxonomy = this.#taxonomy;
    const shown = own && mode !== "closed" && this.#showsOwn(visit) ? own : null;
    const isForeign = mode === "unasked" && own?.report.reason === "other_language" && this.#gate.namedAsTerms();
    if (shown && taxonomy) this.#marking.paint(shown.anchors, taxonomy);
    else this.#marking.clear();
    if (!taxonomy || !(shown || isForeign || mode === "asked")) return this.#publish({ status: "idle" }, ["idle"]);

    /** @type {Text[]} */
    const texts = shown ? [{ title: document.title, url: location.href, kind: "page", report: shown.report }] : [];
    const reason = own?.report.reason ?? null;
    const findings = { taxonomy, texts: [...texts, ...linked.texts], unread: linked.unread, reason };
    this.#publish({ status: "read", ...findings }, [shown?.report, linked, reason]);
    this.#showWanted(visit);
  }

  /** @param {Visit} visit */
  #showWanted(visit) {
    const { own, wanted } = visit;
    const ink = wanted && inkOf(wanted.text);
    const clause = wanted && own ? own.report.clauses.findIndex(({ text }) => inkOf(text) === ink) : -1;
    if (!wanted || clause < 0) return;
    visit.wanted = null;
    // The sidebar takes its room first, which moves the text.
    setTimeout(() => this.#marking.show({ clause, start: wanted.start, end: wanted.end }), 100);
  }

  /** @param {Visit} visit @param {Problem} problem */
  #fail(visit, problem) {
    const gate = this.#gate;
    const isTransient = problem.status !== "failed";
    this.#changed ||= isTransient;
    this.#taxonomy = null;
    visit.own = null;
    visit.clicked &&= isTransient;
    this.#marking.clear();
    const isLikelyTerms =
      this.#mayBe.terms &&
      !this.#mayBe.checkout &&
      (gate.namedAsTerms() || gate.soundsLegal(gate.proseOf(document.body), WORDS_TO_REPORT_OUTAGE));
    const isShown = visit.mode === "asked" || (visit.mode === "unasked" && isLikelyTerms);
    if (isShown) this.#publish(problem, [JSON.stringify(problem)]);
    else this.#publish({ status: "idle" }, ["idle"]);
    if (isTransient) this.#retry = window.setTimeout(() => document.hidden || this.#refresh(), RETRY_MS);
  }

  /** @param {Findings} findings @param {unknown[]} madeOf @param {boolean} asked */
  #publish(findings, madeOf, asked = false) {
    const isSame = madeOf.length === this.#published.length && madeOf.every((part, i) => part === this.#published[i]);
    if (isSame && !asked) return;
    this.#published = madeOf;
    this.#onFindings(findings, asked);
  }
}
