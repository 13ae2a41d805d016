/** Paints clauses with the CSS Custom Highlight API, which leaves the page's elements and text as they are. */

import { Sheet } from "../sidebar/shadow-hosts.js";

/** @import { Group, Passage } from "../../shared/types.js" */
/** @import { Anchors } from "../text/anchors.js" */

const PREFIX = "klausel-";
const FAINT = "-faint"; // for clauses that bind only businesses

/** @param {Group[]} groups @param {boolean} dark */
function styles(groups, dark) {
  /** @param {string} name @param {string} colour @param {number} percent */
  const tint = (name, colour, percent) =>
    `::highlight(${PREFIX}${CSS.escape(name)}) { background-color: color-mix(in srgb, ${colour} ${percent}%, transparent); }`;
  const strength = dark ? 30 : 20;
  const tints = groups.map(({ id, colour }) => tint(id, colour, strength) + tint(id + FAINT, colour, strength / 2.5));
  return `${tints.join("\n")}
    ::highlight(${PREFIX}dim) { color: ${dark ? "#969696" : "#767676"}; }
    ::highlight(${PREFIX}unsure) { text-decoration: underline dotted #888 1px; }
    ::highlight(${PREFIX}flag) { text-decoration: underline wavy ${dark ? "#ffb84d" : "#b45309"} 1px; }
    ::highlight(${PREFIX}changed) { background-color: ${dark ? "#dbe4ff" : "#27408b"}; color: ${dark ? "#111" : "#fff"}; }
    ::highlight(${PREFIX}current) { background-color: #ffe45c; color: #111; }`;
}

/** Light text is the one sign of a dark page that images and gradients do not hide. @param {Element} element */
function isOnDark(element) {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.fillStyle = getComputedStyle(element).color; // it may be written in any colour space
  context.fillRect(0, 0, 1, 1);
  const pixel = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * pixel[0] + 0.59 * pixel[1] + 0.11 * pixel[2] > 160;
}

/** What is left of a clause around some of its passages. @param {Passage} whole @param {Passage[]} passages */
function around(whole, passages) {
  const rest = [];
  let start = 0;
  for (const passage of passages.toSorted((a, b) => a.start - b.start)) {
    if (passage.start > start + 1) rest.push({ ...whole, start, end: passage.start });
    start = Math.max(start, passage.end);
  }
  return start < whole.end ? [...rest, { ...whole, start }] : rest;
}

/** @param {string} name @param {Range[]} ranges @param {number} priority */
function setHighlight(name, ranges, priority) {
  const highlight = new Highlight();
  highlight.priority = priority;
  for (const range of ranges) highlight.add(range);
  if (ranges.length > 0) CSS.highlights.set(PREFIX + name, highlight);
  else CSS.highlights.delete(PREFIX + name);
}

/** Also those that an earlier version of the extension left behind. */
function removeHighlights() {
  CSS.highlights.forEach((_, name) => {
    if (name.startsWith(PREFIX)) CSS.highlights.delete(name);
  });
}

export class Highlights {
  #sheet = new Sheet();
  /** @type {Group[]} */
  #groups = [];
  /** @type {Map<string, Anchors>} By the id of each text in the page. */
  #texts = new Map();
  /** @type {Record<string, Passage[]> | null} */
  #matches = null;
  /** @type {{text: string, passage: Passage} | null} */
  #current = null;
  /** @type {Record<string, Passage[]>} */
  #changed = {};

  /** The filter and the mark outlast a re-rendering of the same texts. @param {Map<string, Anchors>} texts @param {Group[]} groups */
  paint(texts, groups) {
    this.#texts = texts;
    this.#groups = groups;
    const ranges = [...texts.values()].flatMap((anchors) => anchors.ranges.flat());
    this.#sheet.write(
      styles(groups, isOnDark(ranges[ranges.length >> 1]?.startContainer.parentElement ?? document.body)),
    );
    const shadowRoots = [...texts.values()].flatMap(({ snapshot }) => snapshot.shadowRoots);
    for (const root of [document, ...shadowRoots]) this.#sheet.applyTo(root);
    this.#draw();
    this.mark(this.#current);
    this.markChanged(this.#changed);
  }

  /** @param {Record<string, Passage[]> | null} matches Null shows everything. */
  filter(matches) {
    const isSame = JSON.stringify(matches) === JSON.stringify(this.#matches);
    this.#matches = matches;
    if (!isSame) this.#draw();
  }

  /** @param {{text: string, passage: Passage} | null} place */
  mark(place) {
    this.#current = place;
    setHighlight("current", (place && this.#texts.get(place.text)?.rangesOf(place.passage)) ?? [], 3);
  }

  /** @param {Record<string, Passage[]>} changed By text. */
  markChanged(changed) {
    this.#changed = changed;
    const ranges = [...this.#texts].flatMap(
      ([id, anchors]) => changed[id]?.flatMap((one) => anchors.rangesOf(one)) ?? [],
    );
    setHighlight("changed", ranges, 4);
  }

  clear() {
    this.#changed = {};
    this.#texts = new Map();
    this.#matches = this.#current = null;
    removeHighlights();
  }

  #draw() {
    /** @type {Map<string, Range[]>} */
    const tints = new Map(this.#groups.flatMap(({ id }) => [id, id + FAINT]).map((name) => [name, []]));
    /** @type {Record<"dim" | "unsure" | "flag", Range[]>} */
    const marks = { dim: [], unsure: [], flag: [] };
    for (const [id, anchors] of this.#texts) {
      const matches = this.#matches?.[id] && Map.groupBy(this.#matches[id], (passage) => passage.clause);
      anchors.clauses.forEach((clause, index) => {
        const whole = { clause: index, start: 0, end: clause.text.length };
        const rangesOf = (/** @type {{start: number, end: number}[]} */ parts) =>
          parts.flatMap(({ start, end }) => anchors.rangesOf({ clause: index, start, end }));
        const shown = matches ? (matches.get(index) ?? []) : [whole];
        tints.get(clause.business_only ? clause.group + FAINT : clause.group)?.push(...rangesOf(shown));
        marks.dim.push(...rangesOf(clause.business_only ? [whole] : around(whole, shown)));
        if (shown.length === 0 || clause.business_only) return;
        marks.dim.push(...rangesOf(clause.sentences.filter((sentence) => sentence.business_only)));
        marks.flag.push(...rangesOf(clause.flags));
        if (clause.unsure) marks.unsure.push(...rangesOf(shown));
      });
    }
    for (const [name, ranges] of tints) setHighlight(name, ranges, 1);
    for (const [name, ranges] of Object.entries(marks)) setHighlight(name, ranges, 2);
  }
}
