/** The server's comparisons, and the copies that "My terms" keeps. Types only. */

/** @import { Passage, Source, Wording } from "./types.js" */

/**
 * @typedef {object} Change
 * @property {"added" | "removed" | "changed"} kind
 * @property {string} topic
 * @property {Wording} display
 * @property {{clause: number} | null} new
 * @property {{kind: "same" | "removed" | "added", text: string}[]} pieces
 * @property {Passage[]} marks In the new report.
 */

/** @typedef {{limited: boolean, sentence: string, place: Passage | null}} Stated */

/**
 * @typedef {object} Comparison
 * @property {"unchanged" | "changed" | "incomplete" | "not_comparable"} verdict
 * @property {Wording} display
 * @property {Wording[]} caveats
 * @property {{id: string, old: Stated[], new: Stated[], display: Wording}[]} facts
 * @property {{id: string, kind: "added" | "removed", display: Wording, sentence: string, place: Passage}[]} flags
 * @property {Change[]} changes By topic.
 */

/** @typedef {{saved: string, sources: number[], comparison: Comparison}} Revisit Some documents, against one copy. */

/**
 * Stored format 1.
 * @typedef {object} KeptCopy
 * @property {number} format
 * @property {number} id
 * @property {string} shop The host of the page on which it was kept.
 * @property {string} saved ISO 8601.
 * @property {string[]} hosts Under which it is looked up.
 * @property {Source[]} sources
 * @property {string} html The file that was downloaded, which holds the shop's text and names its own format.
 */

export {};
