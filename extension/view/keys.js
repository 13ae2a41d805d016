/** The keys that step through the matches, in the sidebar and in the page beside it. */

/** @param {KeyboardEvent} event @returns {1 | -1 | null} */
export function stepOf({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (!altKey || ctrlKey || metaKey || shiftKey) return null;
  return key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : null;
}
