/**
 * Positions are counted in "ink", as on the server: the code points of the text, without white space, invisible
 * characters and combining accents. Leaving out the first half of each surrogate pair makes an index a code point.
 */

// biome-ignore lint/suspicious/noControlCharactersInRegex lint/suspicious/noMisleadingCharacterClass: each is meant singly
const NOT_INK = /[\s\x00-\x20\x7f-\xa0\xad\u0300-\u036f\u200b\u200c\u200e\u200f\u2060\ufeff\ud800-\udbff]+/g;

/** @param {string} text */
export function inkOf(text) {
  return text.replace(NOT_INK, "");
}

/** The offset in `text` of each character of its ink. @param {string} text */
export function inkOffsets(text) {
  const blanked = text.replace(NOT_INK, (run) => " ".repeat(run.length));
  const offsets = [];
  for (let offset = 0; offset < blanked.length; offset++) if (blanked[offset] !== " ") offsets.push(offset);
  return offsets;
}

/** The server composes characters that the page may hold decomposed. @param {string} ink @param {string} text */
export function isInkOf(ink, text) {
  return ink === inkOf(text) || inkOf(ink.normalize("NFD")) === inkOf(text.normalize("NFD"));
}

/**
 * The last index whose value is at most `target`, or -1.
 * @template T
 * @param {T[]} sorted
 * @param {number} target
 * @param {(item: T) => number} value
 */
export function lastAtMost(sorted, target, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value(sorted[middle]) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
