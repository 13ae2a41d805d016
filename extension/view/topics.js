/** The tree of groups, topics and subtopics that occur in the terms, with a box to tick for each. */

/** @import { Wording } from "../shared/types.js" */
/** @import { Choice, Outcome } from "./filter.js" */
/** @import { Terms } from "./terms.js" */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string[]} above Its ancestors' keys.
 * @property {HTMLElement} item
 * @property {HTMLInputElement} box
 * @property {HTMLElement} count
 */

import { t, worded } from "../shared/i18n.js";
import { h, iconButton, tinted } from "./dom.js";
import { groupKey, keysOf } from "./filter.js";
import { branchesOf } from "./terms.js";

/**
 * @param {Terms} terms
 * @param {Choice} choice Changed in place.
 * @param {() => void} onChange
 */
export function createTopicTree({ report, taxonomy }, choice, onChange) {
  const occurring = report.clauses.flatMap((clause) => branchesOf(clause, taxonomy));
  const present = new Set(occurring.flatMap(keysOf));
  for (const key of choice.topics) if (!present.has(key)) choice.topics.delete(key);
  /** @type {Row[]} */
  const rows = [];
  /** @type {Map<string, (open: boolean) => void>} */
  const folds = new Map();

  /**
   * A tick narrows or widens the choice within its branch, and adds to it across branches.
   * @param {Row} row
   */
  function toggle({ key, above, box }) {
    for (const other of rows) {
      if (above.includes(other.key) || other.above.includes(key)) choice.topics.delete(other.key);
    }
    if (box.checked) choice.topics.add(key);
    else choice.topics.delete(key);
    if (box.checked) folds.get(key)?.(true);
    onChange();
  }

  /**
   * @param {string} key
   * @param {string[]} above
   * @param {{name: Wording, about?: Wording}} entry
   */
  function addRow(key, above, { name, about }) {
    const box = h("input", { type: "checkbox", id: `topic-${key}` });
    const count = h("span", { class: "count" });
    const label = h("label", { title: about && worded(about) }, box, h("span", { class: "name" }, worded(name)), count);
    const row = { key, above, box, count, item: h("li", { "data-topic": key }, h("div", { class: "row" }, label)) };
    box.addEventListener("change", () => toggle(row));
    rows.push(row);
    return row.item;
  }

  /** @param {import("../shared/types.js").Group} group */
  function groupItem(group) {
    const key = groupKey(group);
    const item = tinted(addRow(key, [], group), group.colour);
    const list = h("ul", { hidden: true });
    const topics = [...group.topics, ...occurring.filter((branch) => branch.group === group).map(({ topic }) => topic)];
    for (const topic of new Map(topics.map((topic) => [topic.id, topic])).values()) {
      if (!present.has(topic.id)) continue;
      const leaves = topic.subtopics
        .filter(({ id }) => present.has(id))
        .map((leaf) => addRow(leaf.id, [key, topic.id], leaf));
      // "Delivery" under "Delivery" would be a row that says nothing.
      if (topic.id === group.id) list.append(...leaves);
      else list.appendChild(addRow(topic.id, [key], topic)).append(leaves.length ? h("ul", {}, ...leaves) : "");
    }
    const opener = iconButton("down", t("topicsOf", worded(group.name)), () => setOpen(Boolean(list.hidden)));
    /** @param {boolean} open */
    function setOpen(open) {
      list.hidden = !open;
      opener.setAttribute("aria-expanded", String(open));
    }
    setOpen(false);
    folds.set(key, setOpen);
    item.firstElementChild?.append(opener);
    item.append(list);
    return item;
  }

  const element = h(
    "ul",
    { class: "tree" },
    ...taxonomy.groups.filter((group) => present.has(groupKey(group))).map(groupItem),
  );

  return {
    element,

    /** @param {Outcome} outcome */
    update({ topicCounts }) {
      const aboveChosen = new Set(rows.filter(({ key }) => choice.topics.has(key)).flatMap(({ above }) => above));
      for (const { key, item, box, count } of rows) {
        box.checked = choice.topics.has(key);
        box.indeterminate = aboveChosen.has(key);
        const clauses = String(topicCounts.get(key) ?? 0);
        if (count.textContent !== clauses) count.textContent = clauses;
        const empty = !topicCounts.has(key) && !box.checked && !box.indeterminate;
        item.classList.toggle("empty", empty);
      }
    },

    /** Opens the groups that hold a chosen topic. */
    revealChosen() {
      const chosen = rows.filter(({ key }) => choice.topics.has(key));
      for (const { key, above } of chosen) folds.get(above[0] ?? key)?.(true);
      return chosen[0]?.item;
    },

    /**
     * Marks the rows of the clause that the shopper is looking at.
     * @param {number} clause
     */
    markTopicsOf(clause) {
      const keys = branchesOf(report.clauses[clause], taxonomy).flatMap(keysOf);
      for (const { key, item } of rows) item.classList.toggle("current", keys.includes(key));
    },
  };
}
