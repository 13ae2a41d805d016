/** The top frame's part: it shows the findings of all frames in one sidebar, and routes the shopper's actions to them. */

import { ask, TOP_FRAME, tell } from "../../shared/messages.js";
import { awaitChange, ServerProblem } from "../../shared/server.js";
import { loadSettings, saveSettings } from "../../shared/settings.js";
import { Dock, isNarrow } from "./dock.js";
import { overviewOf } from "./overview.js";

/** @import { Deliver, Findings, PageChoice } from "../../shared/messages.js" */
/** @import { Passage, ViewAction, ViewState } from "../../shared/types.js" */
/** @import { MergedText } from "./overview.js" */

/** Passages of the merged report, as those of one text. @param {Passage[]} passages @param {MergedText} text */
function within(passages, { clauses }) {
  const places = new Map(clauses.map((merged, clause) => [merged, clause]));
  return passages.flatMap((passage) => {
    const clause = places.get(passage.clause);
    return clause === undefined ? [] : { ...passage, clause };
  });
}

export class TopFrame {
  /** @type {Map<number, Findings>} */
  #findings = new Map();
  /** @type {MergedText[]} */
  #texts = [];
  /** @type {Dock | null} */
  #dock = null;
  /** @type {Passage[] | null} */
  #matches = null;
  /** @type {Passage[]} What has changed since the shopper's copy. */
  #changed = [];
  /** @type {ViewState | null} */
  #state = null;
  #turn = 0;
  #isAsked = false;
  #stopWaiting = () => {};
  #deliver;

  /** @param {Deliver} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /** @param {number} frame @param {Findings} findings @param {boolean} asked Whether the shopper just asked for them. */
  update(frame, findings, asked) {
    if (findings.status === "idle") this.#findings.delete(frame);
    else this.#findings.set(frame, findings);
    this.#isAsked ||= asked;
    return this.#render();
  }

  /** A frame that is removed cannot always say goodbye. */
  async look() {
    this.#dock?.keepInPlace();
    for (const frame of this.#findings.keys()) {
      if (frame !== TOP_FRAME && !(await tell(frame, "alive", {}))) this.update(frame, { status: "idle" }, false);
    }
  }

  /** @param {number} frame @param {PageChoice} choice */
  choose(frame, choice) {
    if (choice.type !== "clause") {
      this.#dock?.setCollapsed(false);
      return this.#dock?.send(choice);
    }
    const clause = this.#texts.find((text) => text.frame === frame && text.id === choice.text)?.clauses[choice.clause];
    if (typeof clause === "number") this.#dock?.send({ type: "clause", clause });
  }

  /** @param {string} token */
  vouches(token) {
    return token === this.#dock?.token;
  }

  close() {
    this.#dock?.close();
    this.#dock = null;
  }

  async #render() {
    const turn = ++this.#turn;
    this.#stopWaiting();
    const [{ state, texts }, startsCollapsed] = await Promise.all([
      overviewOf(this.#findings).catch((error) => this.#outage(error)),
      !this.#dock && (isNarrow() || loadSettings().then(({ collapsed }) => collapsed)),
    ]);
    if (turn !== this.#turn) return;
    this.#texts = texts;
    if (!state) return this.close();
    // A copy that opens or closes in the page changes nothing in the sidebar, and takes its filter.
    const isSame = this.#dock !== null && JSON.stringify(state) === JSON.stringify(this.#state);
    if (isSame) this.#filter(true);
    else this.#dock?.render(state);
    if (this.#changed.length > 0) this.#markChanged(isSame ? this.#changed : []);
    this.#state = state;
    this.#dock ??= new Dock(state, startsCollapsed && !this.#isAsked, (action) => this.#act(action));
    if (!this.#isAsked) return;
    this.#isAsked = false;
    this.#dock.setCollapsed(false);
    this.#dock.focus();
  }

  /** @param {unknown} error @returns {{state: ViewState, texts: MergedText[]}} */
  #outage(error) {
    if (!(error instanceof ServerProblem)) throw error;
    this.#stopWaiting();
    if (error.problem.status !== "failed") this.#stopWaiting = awaitChange(error.problem, () => this.#render());
    return { state: error.problem, texts: [] };
  }

  /** @param {ViewAction} action */
  #act(action) {
    // A private window leaves nothing behind, and the settings open in an ordinary one.
    const isPrivate = chrome.extension.inIncognitoContext;
    switch (action.type) {
      case "filter":
        this.#matches = action.matches;
        this.#filter(action.keepsMark);
        break;
      case "changed":
        this.#markChanged(action.passages);
        break;
      case "show":
      case "open":
        this.#goTo(action.passage);
        break;
      case "read_documents":
        this.#readDocuments(action.ids);
        break;
      case "collapse":
        this.#dock?.setCollapsed(action.collapsed);
        if (!isPrivate) saveSettings({ collapsed: action.collapsed });
        break;
      case "close":
        for (const frame of [...this.#findings.keys()]) this.#deliver(frame, "close", {});
        break;
      case "retry":
      case "force":
        this.#readAgain(action.type === "force");
        break;
      case "options":
        ask("openPage", { page: "options", site: isPrivate ? "" : location.hostname });
        break;
      case "my_terms":
        ask("openPage", { page: "my-terms" });
        break;
      case "grant_permission":
        ask("openPage", { page: "welcome" });
    }
  }

  /** @param {boolean} [keepsMark] */
  #filter(keepsMark) {
    for (const [frame, matches] of this.#byFrame(this.#matches ?? []))
      this.#deliver(frame, "filter", { matches: this.#matches && matches, keepsMark });
  }

  /** @param {Passage[]} changed */
  #markChanged(changed) {
    this.#changed = changed;
    for (const [frame, passages] of this.#byFrame(changed)) this.#deliver(frame, "changed", { passages });
  }

  /** @param {Passage[]} passages @returns {[number, Record<string, Passage[]>][]} For each frame, by text. */
  #byFrame(passages) {
    return [...Map.groupBy(this.#texts, (text) => text.frame)].map(([frame, texts]) => [
      frame,
      Object.fromEntries(texts.map((text) => [text.id, within(passages, text)])),
    ]);
  }

  /** @param {boolean} force */
  #readAgain(force) {
    for (const frame of [...this.#findings.keys()]) this.#deliver(frame, "read", { force });
  }

  /** @param {string[]} ids Each is a frame's number and its own id for the document, which is empty if it has none. */
  #readDocuments(ids) {
    if (ids.some((id) => !id.includes(" ") || id.endsWith(" "))) return this.#readAgain(false);
    for (const [frame, own] of Map.groupBy(ids, (id) => Number.parseInt(id, 10))) {
      this.#deliver(frame, "readDocuments", { ids: own.map((id) => id.slice(id.indexOf(" ") + 1)) });
    }
  }

  /** Where it is in sight, if anywhere; or else by way of the document that it came from. @param {Passage} passage */
  #goTo(passage) {
    const copies = this.#texts.filter(({ clauses }) => clauses.includes(passage.clause));
    const text = copies.find(({ place }) => place === "page" || place === "shown") ?? copies[0];
    if (!text) return;
    const [own] = within([passage], text);
    if (text.place !== "linked") return this.#deliver(text.frame, "show", { text: text.id, passage: own });
    const quote = { text: text.report.clauses[own.clause].text, start: own.start, end: own.end };
    this.#deliver(text.frame, "open", { id: text.id, quote });
  }
}
