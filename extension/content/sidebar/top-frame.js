/** The top frame's part: it shows the findings of all frames in one sidebar, and routes the shopper's actions to them. */

import { ask, TOP_FRAME, tell } from "../../shared/messages.js";
import { loadSettings, saveSettings } from "../../shared/settings.js";
import { Dock, isNarrow } from "./dock.js";
import { merge } from "./merge.js";

/** @import { Choice, Deliver, Findings } from "../../shared/messages.js" */
/** @import { Marked } from "./merge.js" */
/** @import { Passage, Source, ViewAction, ViewState } from "../../shared/types.js" */

/** @param {Passage} passage @param {Source} source */
const isIn = ({ clause }, { first, count }) => clause >= first && clause < first + count;
/** @param {Passage} passage @param {Source} source */
const within = (passage, source) => ({ ...passage, clause: passage.clause - source.first });

export class Panel {
  /** @type {Map<number, Findings>} */
  #findings = new Map();
  /** @type {ViewState | null} */
  #state = null;
  /** @type {Marked[]} */
  #marked = [];
  /** @type {Dock | null} */
  #dock = null;
  #deliver;
  #essentials;

  /** @param {Deliver} deliver @param {() => Element[]} essentials What the sidebar must not cover. */
  constructor(deliver, essentials) {
    this.#deliver = deliver;
    const hasFramedText = () => this.#marked.some(({ frame }) => frame !== TOP_FRAME);
    this.#essentials = () => [...essentials(), ...(hasFramedText() ? document.querySelectorAll("iframe") : [])];
  }

  /** @param {number} frame @param {Findings} findings @param {boolean} asked Whether the shopper just asked for them. */
  async update(frame, findings, asked) {
    if (findings.status === "idle") this.#findings.delete(frame);
    else this.#findings.set(frame, findings);
    const startsCollapsed = !this.#dock && !asked && (isNarrow() || (await loadSettings()).collapsed);

    const { state, marked } = merge(this.#findings);
    this.#state = state;
    this.#marked = marked;
    if (!state) return this.close();
    this.#dock?.render(state);
    this.#dock ??= new Dock(state, startsCollapsed, (action) => this.#act(action), this.#essentials);
    if (!asked) return;
    this.#dock.setCollapsed(false);
    this.#dock.focus();
  }

  /** A frame that is removed cannot always say goodbye. */
  async look() {
    this.#dock?.keepInPlace();
    for (const frame of this.#findings.keys()) {
      if (frame !== TOP_FRAME && !(await tell(frame, "alive", {}))) this.update(frame, { status: "idle" }, false);
    }
  }

  /** @param {number} frame @param {Choice} choice */
  choose(frame, choice) {
    const first = this.#marked.find((text) => text.frame === frame)?.source.first ?? 0;
    if (choice.type !== "clause") this.#dock?.setCollapsed(false);
    this.#dock?.send(choice.type === "clause" ? { ...choice, clause: first + choice.clause } : choice);
  }

  /** @param {string} token */
  vouches(token) {
    return token === this.#dock?.token;
  }

  close() {
    this.#dock?.close();
    this.#dock = null;
  }

  /** @param {ViewAction} action */
  #act(action) {
    switch (action.type) {
      case "filter":
        for (const { source, frame } of this.#marked) {
          const matches = action.matches?.filter((match) => isIn(match, source)).map((match) => within(match, source));
          this.#deliver(frame, "filter", { matches: matches ?? null });
        }
        break;
      case "show":
      case "open":
        this.#goTo(action.passage, action.type === "open");
        break;
      case "collapse":
        this.#dock?.setCollapsed(action.collapsed);
        saveSettings({ collapsed: action.collapsed });
        break;
      case "close":
        for (const frame of [...this.#findings.keys()]) this.#deliver(frame, "close", {});
        break;
      case "read_documents":
      case "retry":
      case "force":
        for (const frame of [...this.#findings.keys()])
          this.#deliver(frame, "read", { force: action.type === "force" });
        break;
      case "options":
        ask("openPage", { page: "options", site: location.hostname });
        break;
      case "grant_permission":
        ask("openPage", { page: "welcome" });
    }
  }

  /** @param {Passage} passage @param {boolean} mayOpenTab */
  #goTo(passage, mayOpenTab) {
    const marked = this.#marked.find(({ source }) => isIn(passage, source));
    if (marked) this.#deliver(marked.frame, "show", { passage: within(passage, marked.source) });
    if (marked || !mayOpenTab || this.#state?.status !== "ready") return;
    const source = this.#state.sources.find((candidate) => isIn(passage, candidate));
    const quote = { text: this.#state.report.clauses[passage.clause].text, start: passage.start, end: passage.end };
    if (source) ask("openClause", { url: source.url, quote, force: ["shipping", "returns"].includes(source.kind) });
  }
}
