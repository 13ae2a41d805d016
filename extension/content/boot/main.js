/**
 * Wires up one frame. Each frame reads and marks its own text; the top frame also has the sidebar.
 * Loading modules takes longer than analysing a page, so those that the first highlights do not need come later.
 */

import { TOP_FRAME, tell } from "../../shared/messages.js";
import { removeHighlights } from "../highlight/highlights.js";
import { Marking } from "../highlight/marking.js";
import { removeHosts } from "../sidebar/shadow-hosts.js";
import { Reader } from "./frame-reader.js";
import { Publisher } from "./publisher.js";

/** @import { Deliver, Notice, Notices } from "../../shared/messages.js" */
/** @import { MayBe } from "./frame-reader.js" */
/** @import { Gate } from "../checkout/clues.js" */

const SUCCESSOR_EVENT = "klausel-loaded";

/** After an update, the old version's script is still in the page, cut off from the extension. @param {Watcher} watcher */
function replacePredecessor({ stopping }) {
  document.dispatchEvent(new Event(SUCCESSOR_EVENT));
  removeHosts();
  removeHighlights();
  document.addEventListener(SUCCESSOR_EVENT, () => chrome.runtime?.id || stopping.abort());
}

/** @param {Gate} gate @param {Watcher} watcher @param {Promise<boolean>} readsUnasked */
export function start(gate, watcher, readsUnasked) {
  replacePredecessor(watcher);
  const { signal } = watcher.stopping;

  /** @type {Deliver} */
  const deliver = (frame, type, body) =>
    window === top && frame === TOP_FRAME ? receive({ type, body, from: TOP_FRAME }) : tell(frame, type, body);
  const marking = new Marking((choice) => deliver(TOP_FRAME, "chose", choice), signal);
  const reader = new Reader({ gate, watcher, marking, publisher: new Publisher(deliver), readsUnasked });
  /** @type {import("../sidebar/top-frame.js").Panel | undefined} */
  let panel;
  /** @type {Promise<typeof import("../sidebar/top-frame.js")> | undefined} */
  let panelModule;
  signal.addEventListener("abort", () => panel?.close());

  /** @type {{[T in Exclude<keyof Notices, "alive">]: (body: Notices[T][0], from: number) => Notices[T][1] | Promise<Notices[T][1]>}} */
  const handlers = {
    read: ({ force }) => reader.read(force),
    find: ({ quote, force }) => reader.read(force, quote),
    filter: ({ matches }) => marking.filter(matches),
    show: ({ passage }) => reader.show(passage),
    close: () => reader.close(),
    findings: async ({ findings, asked }, from) => {
      panelModule ??= import("../sidebar/top-frame.js"); // one promise keeps the findings in order
      const { Panel } = await panelModule;
      panel ??= new Panel(deliver, () => reader.essentials());
      await panel.update(from, findings, asked);
      return true;
    },
    chose: (choice, from) => panel?.choose(from, choice),
    vouch: ({ token }) => panel?.vouches(token) ?? false,
  };

  /** @param {Notice} notice @returns {unknown} */
  function receive({ type, body, from = TOP_FRAME }) {
    return handlers[/** @type {keyof typeof handlers} */ (type)](/** @type {never} */ (body), from);
  }

  return {
    receive,
    isOfInterest: () => reader.isOfInterest(),
    /** @param {MayBe} mayBe @param {boolean} changed */
    look(mayBe, changed) {
      reader.look(mayBe, changed);
      panel?.look();
    },
  };
}
