/** The bar that steps through the matches of a filter or a question: "3 of 9". */

/** @import { Passage } from "../shared/types.js" */

import { counted, t } from "../shared/i18n.js";
import { button, h, iconButton } from "./dom.js";

/**
 * @param {(passage: Passage) => void} show
 * @param {() => void} onClear
 */
export function createStepper(show, onClear) {
  /** @type {Passage[]} */
  let matches = [];
  let current = -1;

  const position = h("span", { class: "position", role: "status" });
  const arrows = [iconButton("up", t("previous"), () => step(-1)), iconButton("down", t("next"), () => step(1))];
  for (const [index, key] of ["Alt+ArrowUp", "Alt+ArrowDown"].entries()) arrows[index].ariaKeyShortcuts = key;
  const element = h(
    "div",
    { class: "stepper", role: "group", "aria-label": t("matches"), hidden: true },
    ...arrows,
    position,
    button({ class: "clear" }, onClear, t("showAll")),
  );

  /** @param {number} index -1 for none. */
  function moveTo(index) {
    current = index;
    if (!matches.length) position.textContent = t("noMatches");
    else
      position.textContent = index < 0 ? counted("matches", matches.length) : t("position", index + 1, matches.length);
  }

  /** @param {1 | -1} direction */
  function step(direction) {
    if (!matches.length) return;
    const from = current < 0 && direction < 0 ? 0 : current;
    moveTo((from + direction + matches.length) % matches.length);
    show(matches[current]);
  }

  return {
    element,
    step,

    /** @param {Passage[] | null} passages */
    update(passages) {
      matches = passages ?? [];
      element.hidden = !passages;
      for (const arrow of arrows) arrow.disabled = !matches.length;
      moveTo(-1);
    },

    /**
     * Carries on from what the shopper clicked, if it is a match.
     * @param {number} clause
     * @param {Passage} [passage] In that clause.
     */
    continueFrom(clause, passage) {
      const touches = (/** @type {Passage} */ { start, end }) =>
        !passage || (start < passage.end && passage.start < end);
      if (passage && matches[current] === passage) return;
      moveTo(matches.findIndex((match) => match.clause === clause && touches(match)));
    },
  };
}
