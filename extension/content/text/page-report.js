/** Keeps a report in step with the page's own text, and asks the server again only when the terms may have changed. */

import { ask } from "../../shared/messages.js";
import { answerTo } from "../../shared/server.js";
import { Anchors } from "./anchors.js";
import { takeSnapshot } from "./snapshot.js";

/** @import { Report } from "../../shared/types.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @typedef {{report: Report, anchors: Anchors, analysedInk: string, force: boolean}} OwnText */

const SMALL_CHANGE = 200; // characters of ink: a clock, a cart's total, a carousel's caption
const CONTEXT = 40;

/**
 * How far the terms have moved in the ink; null if they, or much else, changed.
 * @param {OwnText} earlier
 * @param {Snapshot} now
 */
function shiftSince({ report: { clauses }, analysedInk }, { ink }) {
  if (Math.abs(ink.length - analysedInk.length) > SMALL_CHANGE) return null;
  const middle = analysedInk.length >> 1;
  if (clauses.length === 0) return ink.includes(analysedInk.slice(middle, middle + SMALL_CHANGE)) ? 0 : null;
  const start = Math.max(0, clauses[0].span[0] - CONTEXT);
  const end = clauses[clauses.length - 1].span[1] + CONTEXT;
  const found = ink.indexOf(analysedInk.slice(start, end));
  const grewAtEnd = end > analysedInk.length && ink.length - found !== analysedInk.length - start;
  return found < 0 || grewAtEnd ? null : found - start;
}

/**
 * @param {Node[]} roots
 * @param {OwnText | null} earlier
 * @param {{force: boolean, onStale: () => void}} options `onStale` is called before a new report is awaited.
 * @returns {Promise<OwnText>}
 */
export async function readOwnText(roots, earlier, { force, onStale }) {
  const snapshot = await takeSnapshot(roots);
  const shift = earlier?.force === force ? shiftSince(earlier, snapshot) : null;
  if (earlier && shift !== null) {
    return { ...earlier, anchors: await Anchors.of(snapshot, earlier.report.clauses, shift) };
  }
  onStale();
  const report = await answerTo(ask("analyze", { content: { html: snapshot.html }, force }));
  return { report, anchors: await Anchors.of(snapshot, report.clauses, 0), analysedInk: snapshot.ink, force };
}
