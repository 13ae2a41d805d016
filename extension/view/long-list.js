/**
 * A scrolling list that draws a few items at once and the others in the frames that follow, so that showing a
 * thousand takes no longer than showing ten.
 */

const BATCH = 8;
const UNASKED = 200; // enough for the browser's own search to find all of most terms

/** @param {HTMLElement} scroller */
export function createLongList(scroller) {
  let length = 0;
  let from = 0;
  let to = 0;
  let frame = 0;
  /** @type {(index: number) => HTMLElement} */
  let draw;

  /**
   * @param {number} start
   * @param {number} end
   */
  const drawn = (start, end) => Array.from({ length: end - start }, (_, offset) => draw(start + offset));

  function grow() {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    if (!clientHeight) return;
    const wanted = (/** @type {number} */ distance) => to - from < UNASKED || distance < 2 * clientHeight;
    const before = from > 0 && wanted(scrollTop) ? Math.min(BATCH, from) : 0;
    const after = wanted(scrollHeight - scrollTop - clientHeight) ? Math.min(BATCH, length - to) : 0;
    if (before) {
      scroller.prepend(...drawn(from - before, from));
      scroller.scrollTop = scrollTop + scroller.scrollHeight - scrollHeight;
    }
    scroller.append(...drawn(to, to + after));
    from -= before;
    to += after;
    if (before || after) growSoon();
  }

  function growSoon() {
    cancelAnimationFrame(frame);
    // Not in the very next frame, which is the one that answers a click.
    frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(grow);
    });
  }

  /** @param {number} index */
  function startAt(index) {
    from = Math.max(0, index - BATCH / 2);
    to = Math.min(length, index + BATCH);
    scroller.replaceChildren(...drawn(from, to));
    growSoon();
  }

  scroller.addEventListener("scroll", grow);
  new ResizeObserver(growSoon).observe(scroller);

  return {
    /**
     * @param {number} count
     * @param {(index: number) => HTMLElement} drawItem
     */
    replace(count, drawItem) {
      length = count;
      draw = drawItem;
      startAt(0);
      scroller.scrollTop = 0;
    },

    /** The item's element, drawn now if need be. @param {number} index */
    item(index) {
      if (index < from || Math.min(length, index + BATCH / 2) > to) startAt(index);
      return scroller.children[index - from];
    },
  };
}
