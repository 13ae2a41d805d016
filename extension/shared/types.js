/** The server's answers, and what passes between the page and the sidebar. Types only. */

/** @typedef {"de" | "en"} Language */
/** @typedef {Record<Language, string>} Wording */

/**
 * `start` and `end` index the clause's text by code points, here and below.
 * @typedef {object} Sentence
 * @property {number} start
 * @property {number} end
 * @property {string} type
 * @property {string} party
 * @property {number} score
 * @property {string | null} label An id of `Taxonomy.labels`; null unless it is reliable enough to show.
 * @property {boolean} business_only
 */

/** @typedef {{id: string, reason: string, start: number, end: number, statute: string | null, display: Wording}} Flag */

/**
 * @typedef {object} Clause
 * @property {string} heading
 * @property {string} part The heading above its heading; may be empty.
 * @property {string} text
 * @property {string} number What a reader would cite, such as "6.1"; may be empty.
 * @property {string} citation Its place as a reader would name it: the number, or else by its heading.
 * @property {[number, number]} span Its place among the visible characters of what was sent.
 * @property {[number, number, number][]} edits Where in its ink the page has more, and how much; and how much it has less.
 * @property {Sentence[]} sentences
 * @property {{id: string, score: number}[]} topics Best first.
 * @property {string} group
 * @property {boolean} unsure
 * @property {boolean} business_only
 * @property {string[]} residents_of ISO codes or "EU", where it binds only those who live there.
 * @property {Flag[]} flags
 */

/**
 * @typedef {object} Fact
 * @property {string} id
 * @property {boolean | number | string | string[]} value
 * @property {number} clause
 * @property {number} start
 * @property {number} end
 * @property {Wording} display
 * @property {string | null} unit
 * @property {boolean} limited It holds only in some cases, so its sentence must be shown.
 * @property {Fact[]} conflicts
 */

/** @typedef {{id: string, missing: string[]}} FactGroup A matter that the terms are about, and the facts not found. */

/**
 * @typedef {object} Answer
 * @property {boolean} sure If not, the matches are only the nearest passages.
 * @property {Passage[]} matches Best first.
 * @property {Passage[]} exact Where a single word or a quoted phrase stands.
 * @property {string[]} facts The ids of those that answer it.
 * @property {string[]} flags
 */

/** @typedef {{href: string, label: string, kind: "terms" | "withdrawal" | "shipping" | "returns"}} Link */

/**
 * @typedef {object} Report
 * @property {boolean} is_terms
 * @property {Language | null} language
 * @property {"not_terms" | "other_language" | "empty" | "scanned" | "locked" | "login" | "gone" | null} reason
 * @property {{text: string, date: string | null} | null} dated
 * @property {{what: string, detail: string, reason: string, display: Wording}[]} unread
 * @property {Clause[]} clauses
 * @property {Fact[]} facts
 * @property {FactGroup[]} fact_groups
 * @property {"consumers" | "businesses"} audience
 * @property {Link[]} links
 * @property {Link[] | null} onward Null unless the page has little or no text of its own.
 * @property {string} [digest] Of the content that was read. The background adds it.
 */

/**
 * A topic without subtopics is itself a leaf; a subtopic's id is "topic:subtopic".
 * @typedef {{id: string, name: Wording, about: Wording, keywords: string[]}} Subtopic
 * @typedef {Subtopic & {subtopics: Subtopic[]}} Topic
 * @typedef {{id: string, name: Wording, colour: string, topics: Topic[]}} Group
 */

/**
 * Every list is in the order to show it in; flags come gravest first.
 * @typedef {object} Taxonomy
 * @property {Group[]} groups
 * @property {{id: string, name: Wording}[]} labels
 * @property {{id: string, name: Wording, group: string, quoted?: boolean}[]} facts `quoted`: its sentence is the answer.
 * @property {{id: string, name: Wording}[]} fact_groups
 * @property {{id: string, name: Wording, reason: Wording}[]} flags
 * @property {Record<string, Wording>} reasons
 */

/**
 * One text that was read: this page, or a document that it links to.
 * @typedef {object} Source
 * @property {string} title
 * @property {string} url
 * @property {"page" | "pasted" | Link["kind"]} kind
 * @property {number} first Its clauses are `report.clauses.slice(first, first + count)`.
 * @property {number} count
 * @property {string} [digest] That of its own report.
 */

/**
 * Why a document was not read.
 * @typedef {"unreachable" | "slow" | "refused" | "shop_error" | "too_large" | "blocked"
 *   | "opens_nothing" | "no_link" | "failed" | NonNullable<Report["reason"]>} Cause
 */

/**
 * A document that the page holds or leads to.
 * @typedef {object} TermsDocument
 * @property {string} id
 * @property {string} label May be empty.
 * @property {string} url Empty if it has no address of its own.
 * @property {Source["kind"]} kind
 * @property {"read" | "reading" | "not_read" | "offered" | "other"} status "other": not the terms of this purchase.
 * @property {Cause} [cause] Why it was not read.
 * @property {string} [error] The cause in the server's words.
 * @property {Report["unread"]} [unread] What was left out of it.
 */

/**
 * Why the server gave no answer. `command` is how it was last known to be started; `error` is in the shopper's language.
 * @typedef {{status: "offline", port: number, command?: string}
 *   | {status: "port_taken", port: number, command?: string}
 *   | {status: "outdated", which: "extension" | "server", port: number, command?: string}
 *   | {status: "no_permission"}
 *   | {status: "failed", error: string}} Problem
 */

/** @typedef {{taxonomy: Taxonomy, shop: string, documents: TermsDocument[]}} Outline `shop` is a host name, or empty. */

/**
 * What the sidebar shows.
 * @typedef {{status: "loading"}
 *   | Problem
 *   | ({status: "no_terms", reason: NonNullable<Report["reason"]>} & Outline)
 *   | ({status: "ready", report: Report, sources: Source[]} & Outline)} ViewState
 */

/** @typedef {{clause: number, start: number, end: number}} Passage A whole clause, or a sentence of it. */

/**
 * What the shopper asks of the page through the sidebar.
 * @typedef {{type: "filter", matches: Passage[] | null, keepsMark?: boolean}
 *   | {type: "changed", passages: Passage[]}
 *   | {type: "show", passage: Passage}
 *   | {type: "open", passage: Passage}
 *   | {type: "collapse", collapsed: boolean}
 *   | {type: "read_documents", ids: string[]}
 *   | {type: "close" | "leave" | "retry" | "force" | "grant_permission" | "options" | "my_terms"}} ViewAction
 */

export {};
