/** Every message that passes over the extension's own channel, which pages can neither read nor write. */

/** @import { Comparison, KeptCopy, Revisit } from "./comparison.js" */
/** @import { Answer, Cause, Language, Link, Passage, Problem, Report, Source, Taxonomy, TermsDocument, ViewState, Wording } from "./types.js" */

/** @typedef {{status: "connected", port: number, version: string} | Exclude<Problem, {status: "failed"}>} Connection */

/**
 * @template T
 * @typedef {{status: "ok", value: T} | Problem} Outcome
 */

/** @typedef {{url: string, base64: string, contentType: string}} Download */
/** @typedef {{base64: string, contentType: string, name?: string}} Upload A download, or a file of the shopper's. */
/** @typedef {{cause: Cause}} Refusal */
/** @typedef {Download | {url: string, html: string}} Content A linked document. `url` is empty if it has none. */

/**
 * All that leaves a checkout, but for the terms in it: the body of `POST /v1/links`. Addresses are masked.
 * @typedef {object} Clues
 * @property {string} url
 * @property {string[]} titles The parts of the title and the heading that name a cart or an order.
 * @property {string[]} buttons The labels of buttons that do.
 * @property {string[]} fields The types of the inputs in the form that asks for consent.
 * @property {boolean} priced Whether the page shows a price.
 * @property {{href: string, label: string, consent: boolean, assent: boolean, in_order: boolean, about: string}[]} anchors
 */

/** @typedef {{checkout: boolean, links: (Link & {anchor: number, role: "accepted" | "related" | "other", names_seller: boolean})[]}} Directions */

/** @typedef {{report: Report, parts: {repeats: boolean, clauses: (number | null)[]}[]}} Merged */

/**
 * @typedef {object} Text
 * @property {string} id Unique in its frame.
 * @property {string} title
 * @property {string} url
 * @property {Source["kind"]} kind
 * @property {Report} report
 * @property {"page" | "shown" | "hidden" | "linked"} place It is the page, is in the page, or is behind a link.
 * @property {boolean} adds Otherwise it counts only as a copy of another text.
 */

/**
 * What one frame has to show. The top frame merges those of all frames.
 * @typedef {{status: "idle"}
 *   | {status: "loading"}
 *   | Problem
 *   | {status: "read", taxonomy: Taxonomy, texts: Text[], documents: TermsDocument[], reason: Report["reason"], isCheckout: boolean}} Findings
 */

/** @typedef {{text: string, start: number, end: number}} Quote A passage, named by its clause's text. */

/** @typedef {{type: "clause", clause: number} | {type: "topic" | "label", id: string}} Choice Made in the page. */
/** @typedef {{type: "clause", text: string, clause: number} | Exclude<Choice, {type: "clause"}>} PageChoice As a frame knows it. */

/** @typedef {{report: Report, sources: Source[], language: Language, missed: {title: string, kind: string}[], shop: string}} CopyRequest */

/**
 * Requests to the background: what each carries, and its answer.
 * @typedef {object} Requests
 * @property {[{}, Connection]} connection
 * @property {[{}, Outcome<Taxonomy>]} taxonomy
 * @property {[{content: {html: string} | Upload, force: boolean, country?: string | null}, Outcome<Report>]} analyze
 * @property {[Clues, Outcome<Directions>]} links
 * @property {[{reports: Report[], copies?: Report[]}, Outcome<Merged>]} merge
 * @property {[{old: Report, new: Report}, Outcome<Comparison>]} compare
 * @property {[CopyRequest, Outcome<{html: string, memory?: "kept" | "private" | "full" | "failed"}>]} copy
 * @property {[{report: Report, sources: Source[]}, Outcome<Revisit[]>]} revisit Against the copies in "My terms".
 * @property {[{}, Outcome<Pick<KeptCopy, "id" | "shop" | "saved" | "sources">[]>]} keptCopies The newest first.
 * @property {[{id: number}, Outcome<string>]} keptCopy Its HTML.
 * @property {[{id: number}, Outcome<null>]} deleteCopy
 * @property {[{report: Report, question: string}, Outcome<Answer>]} question
 * @property {[{report: Report}, Outcome<{questions: Wording[]}>]} suggestions
 * @property {[{url: string, isPatient: boolean}, Download | Refusal]} download From another origin than the asking frame's.
 * @property {[{}, boolean]} readsUnasked Whether the asking frame may be read without a click.
 * @property {[{shown: boolean}, void]} hint On the toolbar button, that there may be terms.
 * @property {[{url: string, quote: Quote, force: boolean, isPdf: boolean}, void]} openClause
 * @property {[{page: "options" | "my-terms" | "welcome" | "locked", site?: string}, void]} openPage
 * @property {[{frame: number, type: keyof Notices, body: object}, unknown]} relay To a frame of the same tab.
 */

/**
 * Notices to a frame's content script: what each carries, and its answer.
 * @typedef {object} Notices
 * @property {[{force: boolean}, void]} read The shopper asked for this page.
 * @property {[{quote: Quote, force: boolean}, void]} find
 * @property {[{ids: string[]}, void]} readDocuments
 * @property {[{id: string, quote: Quote}, void]} open A linked document, at a passage.
 * @property {[{matches: Record<string, Passage[]> | null, keepsMark?: boolean}, void]} filter By text.
 * @property {[{passages: Record<string, Passage[]>}, void]} changed Since the shopper's copy, by text.
 * @property {[{text: string, passage: Passage}, void]} show
 * @property {[{}, void]} close
 * @property {[{}, boolean]} alive
 * @property {[{findings: Findings, asked: boolean}, boolean]} findings To the top frame, as are the next three.
 * @property {[{}, boolean]} isMailbox
 * @property {[PageChoice, void]} chose
 * @property {[{token: string}, boolean]} vouch Whether the sidebar got this token from the content script.
 */

/** @typedef {{type: keyof Notices, body: object, from?: number}} Notice `from` is the frame that sent it. */

/** @typedef {<T extends keyof Notices>(frame: number, type: T, body: Notices[T][0]) => unknown} Deliver */

/**
 * What the top frame sends to the sidebar, over a port of their own. `ViewAction`s come back.
 * @typedef {{type: "render", state: ViewState}
 *   | {type: "collapse", collapsed: boolean}
 *   | {type: "step", direction: 1 | -1}
 *   | Choice} SidebarCommand
 */

export const TOP_FRAME = 0;

/** The hosts that the manifest asks for, and that a user can withhold. */
export const HOSTS = { origins: ["http://*/*", "https://*/*"] };

/**
 * @template {keyof Requests} T
 * @param {T} type
 * @param {Requests[T][0]} body
 * @returns {Promise<Requests[T][1]>}
 */
export function ask(type, body) {
  const send = () => chrome.runtime.sendMessage({ type, body });
  // The browser may stop the worker mid-request. Sending again starts a new one.
  return send().catch(send);
}

/**
 * @template {keyof Notices} T
 * @param {number} frame
 * @param {T} type
 * @param {Notices[T][0]} body
 * @returns {Promise<Notices[T][1] | null>} Null if that frame is gone.
 */
export function tell(frame, type, body) {
  return /** @type {Promise<Notices[T][1] | null>} */ (ask("relay", { frame, type, body }));
}
