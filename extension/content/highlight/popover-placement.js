/** Places the popover at a clicked character, and keeps it there while the page or a box in it scrolls. */

import { PAGE_CSS } from "../../view/popover.js";
import { freeSpace } from "../sidebar/page-narrowing.js";
import { createHost, FLOATING_CSS, float, floatingBox } from "../sidebar/shadow-hosts.js";
import { lineage } from "../text/tree.js";

export { popoverContent } from "../../view/popover.js";

const GAP = 8;
const SHORT_CLAUSE = 130; // pixels of height; the popover leaves all of such a clause in view

/** Whether no scrolling box around `range` has moved it out of sight. @param {Range} range @param {DOMRect} line */
function isInSight(range, line) {
  const middle = (line.top + line.bottom) / 2;
  for (const element of lineage(range.startContainer)) {
    if (element === document.body) break;
    const { overflowY, position } = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    if (overflowY !== "visible" && (middle < box.top || middle > box.bottom)) return false;
    if (position === "fixed") break;
  }
  return middle > 0 && middle < innerHeight;
}

/**
 * @param {HTMLElement} content
 * @param {Range} character
 * @param {Range} clause
 * @param {AbortSignal} signal Closes it.
 */
export function openPopover(content, character, clause, signal) {
  const box = floatingBox(content);
  const host = createHost("popover", `${PAGE_CSS} ${FLOATING_CSS}`, box);
  float(host, box);

  function place() {
    const line = character.getClientRects()[0];
    box.style.visibility = line && isInSight(character, line) ? "visible" : "hidden";
    if (!line) return;
    const { width, height } = box.getBoundingClientRect();
    const room = freeSpace();
    const whole = clause.getBoundingClientRect();
    const spared = whole.height < SHORT_CLAUSE ? whole : line;
    const [above, below] = [spared.top - GAP - height, spared.bottom + GAP];
    const top = below + height <= room.height || above < 0 ? below : above;
    box.style.top = `${Math.max(0, Math.min(top, room.height - height))}px`;
    box.style.left = `${Math.max(GAP, Math.min(line.left - 3 * GAP, room.width - width - GAP))}px`;
  }

  place();
  const options = { capture: true, passive: true, signal };
  // Scroll events do not leave a shadow root.
  for (const root of new Set(lineage(character.startContainer).map((element) => element.getRootNode()))) {
    root.addEventListener("scroll", place, options);
  }
  addEventListener("resize", place, options);
  signal.addEventListener("abort", () => host.remove());
  return host;
}
