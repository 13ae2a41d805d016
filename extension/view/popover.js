/** What Klausel puts on the shop's page itself: the card for a clicked clause, and the checkout's button. */

/** @import { Clause, Taxonomy } from "../shared/types.js" */
/** @import { Branch } from "./terms.js" */

import { t, uiLanguage, worded } from "../shared/i18n.js";
import { button, h, icon, iconButton, tinted } from "./dom.js";
import { audienceOf, branchesOf, nameIn, reasonFor, slicer } from "./terms.js";

export { PAGE_CSS } from "./page-style.js";

/**
 * @param {Clause} clause
 * @param {Taxonomy} taxonomy
 * @param {object} options
 * @param {number} [options.sentence] The index of the sentence that was clicked.
 * @param {(topic: string) => void} options.onTopic
 * @param {(label: string) => void} options.onLabel
 * @param {() => void} options.onClose
 */
export function popoverContent(clause, taxonomy, { sentence: clicked, onTopic, onLabel, onClose }) {
  /** @param {Branch} branch */
  const path = ({ group, topic, leaf }) =>
    topic === leaf || topic.id === group.id ? worded(group.name) : `${worded(group.name)} › ${worded(topic.name)}`;
  const topics = [...Map.groupBy(branchesOf(clause, taxonomy), path)].map(([above, branches]) => {
    const leaves = branches.map(({ leaf }) =>
      h(
        "div",
        { "data-topic": leaf.id },
        h("p", { class: "name" }, worded(leaf.name)),
        h("p", {}, worded(leaf.about)),
        button({ class: "link", "aria-description": worded(leaf.name) }, () => onTopic(leaf.id), t("onlyThisTopic")),
      ),
    );
    return tinted(h("div", { class: "topic" }, h("p", { class: "group" }, above), ...leaves), branches[0].group.colour);
  });

  const flags = [...new Map(clause.flags.map((flag) => [flag.id, flag])).values()].map((flag) =>
    h(
      "div",
      { class: "flag" },
      h("p", { class: "name" }, icon("flag"), `${t("worthALook")}: ${nameIn(taxonomy.flags, flag.id)}`),
      h("p", {}, reasonFor(flag, taxonomy), " ", flag.statute && h("span", { class: "statute" }, `(${flag.statute})`)),
    ),
  );

  const audience = audienceOf(clause);
  const slice = slicer(clause.text);
  const sentences = clause.sentences.flatMap(({ start, end, label, business_only }, index) => {
    const tag = business_only
      ? h("span", { class: "tag" }, t("businessOnly"))
      : label &&
        button({ class: "tag", title: t("onlyThisLabel") }, () => onLabel(label), nameIn(taxonomy.labels, label));
    if (!tag || clause.business_only) return [];
    return h("li", { "aria-current": index === clicked && "true" }, tag, " ", slice(start, end));
  });

  return h(
    "div",
    { class: "popover", role: "dialog", "aria-label": t("aboutClause"), lang: uiLanguage(), tabindex: -1 },
    iconButton("close", t("close"), onClose),
    clause.business_only &&
      h("p", { class: "remark" }, h("strong", {}, `${t("businessOnly")}. `), t("businessOnlyAbout")),
    audience && h("p", { class: "remark" }, h("strong", {}, audience)),
    clause.unsure && h("p", { class: "remark" }, t("unsureAbout")),
    ...topics,
    ...flags,
    sentences.length > 0 && h("ul", { class: "sentences" }, ...sentences),
  );
}

/** @param {(event: MouseEvent) => void} onClick */
export function checkoutButton(onClick) {
  return button({ class: "checkout-button", lang: uiLanguage() }, onClick, icon("lines"), t("checkoutButton"));
}
