/** A text box takes no highlights, so a clause in one is selected. */

import { inkOffsets } from "../text/ink.js";

/** @param {HTMLTextAreaElement} box @param {import("../../shared/types.js").Clause} clause */
export function selectIn(box, { span }) {
  const offsets = inkOffsets(box.value);
  const start = offsets[span[0]];
  box.scrollIntoView({ block: "center", behavior: "instant" });
  // A box scrolls to its caret when it gets the focus, but not to a selection.
  box.blur();
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, offsets[span[1] - 1] + 1);
  return box.checkVisibility();
}
