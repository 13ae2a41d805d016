/**
 * Wires up one frame. Each frame reads and marks its own text; the top frame also has the sidebar.
 * Loading modules takes longer than analysing a page, so only those that the first request needs come before it.
 */

import { TOP_FRAME, tell } from "../../shared/messages.js";
import { Reader } from "./frame-reader.js";
import { Publisher } from "./publisher.js";

/** @import { Deliver, Notice, Notices } from "../../shared/messages.js" */

const SUCCESSOR_EVENT = "klausel-loaded";

/** @param {Watcher} watcher @param {() => Signs} gates @param {Promise<boolean>} readsUnasked */
export function start(watcher, gates, readsUnasked) {
  const { signal } = watcher.stopping;
  // After an update, the old version's script is still in the page, cut off from the extension.
  document.dispatchEvent(new Event(SUCCESSOR_EVENT));
  for (const host of document.querySelectorAll("[data-klausel]")) host.remove();
  document.addEventListener(SUCCESSOR_EVENT, () => chrome.runtime?.id || watcher.stopping.abort());

  /** @type {Deliver} */
  const deliver = (frame, type, body) =>
    window === top && frame === TOP_FRAME ? receive({ type, body, from: TOP_FRAME }) : tell(frame, type, body);
  const marking = import("../highlight/marking.js").then(
    ({ Marking }) => new Marking((choice) => deliver(TOP_FRAME, "chose", choice), signal),
  );
  const reader = new Reader({ watcher, gates, marking, publisher: new Publisher(deliver), readsUnasked });
  chrome.storage.onChanged.addListener((changed) => reader.followSettings(changed));
  /** @type {import("../sidebar/top-frame.js").TopFrame | undefined} */
  let topFrame;
  /** @type {Promise<typeof import("../sidebar/top-frame.js")> | undefined} */
  let topFrameModule;
  signal.addEventListener("abort", () => topFrame?.close());

  /** @type {{[T in Exclude<keyof Notices, "alive" | "isMailbox">]: (body: Notices[T][0], from: number) => Notices[T][1] | Promise<Notices[T][1]>}} */
  const handlers = {
    read: ({ force }) => reader.read(force),
    readDocuments: ({ ids }) => reader.readDocuments(ids),
    find: ({ quote, force }) => reader.read(force, quote),
    open: ({ id, quote }) => reader.open(id, quote),
    filter: async ({ matches, keepsMark }) => (await marking).filter(matches, keepsMark),
    changed: async ({ passages }) => (await marking).markChanged(passages),
    show: async ({ text, passage }) => void (await (await marking).show(text, passage)),
    close: () => reader.close(),
    findings: async ({ findings, asked }, from) => {
      topFrameModule ??= import("../sidebar/top-frame.js"); // one promise keeps the findings in order
      const { TopFrame } = await topFrameModule;
      topFrame ??= new TopFrame(deliver);
      await topFrame.update(from, findings, asked);
      return true;
    },
    chose: (choice, from) => topFrame?.choose(from, choice),
    vouch: ({ token }) => topFrame?.vouches(token) ?? false,
  };

  /** @param {Notice} notice @returns {unknown} */
  function receive({ type, body, from = TOP_FRAME }) {
    return handlers[/** @type {keyof typeof handlers} */ (type)](/** @type {never} */ (body), from);
  }

  return {
    receive,
    isOfInterest: () => reader.isOfInterest(),
    /** @param {Signs} signs @param {boolean} changed */
    look(signs, changed) {
      reader.look(signs, changed);
      topFrame?.look();
    },
  };
}
