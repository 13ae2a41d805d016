/** One clause in full, with all that the popover would say about it in the page. */

/** @import { Clause, Passage } from "../shared/types.js" */
/** @import { Branch, Terms } from "./terms.js" */

import { t, uiLanguage, worded } from "../shared/i18n.js";
import { h, icon, iconButton, tinted } from "./dom.js";
import { audienceOf, branchesOf, nameIn, slicer } from "./terms.js";

/**
 * @param {Terms} terms
 * @param {number} index
 * @param {Passage[]} matches Its sentences that the filter picked.
 * @param {(() => void) | null} onOpen Null if it has no page to be opened in.
 */
export function clauseCard(terms, index, matches, onOpen) {
  const { report, taxonomy } = terms;
  const clause = report.clauses[index];
  const flagged = [...new Set(clause.flags.map(({ id }) => id))];
  const audience = audienceOf(clause);
  const card = h(
    "article",
    { class: clause.business_only ? "clause business" : "clause", "data-clause": index },
    h(
      "div",
      { class: "clause-topics" },
      !clause.text.startsWith(clause.number) && h("span", {}, clause.number),
      ...topicTags(branchesOf(clause, taxonomy)),
      clause.unsure && h("span", { class: "tag", title: t("unsureAbout") }, t("unsure")),
      clause.business_only && h("span", { class: "tag", title: t("businessOnlyAbout") }, t("businessOnly")),
      audience && h("span", { class: "reservation" }, audience),
      onOpen && iconButton("external", t("openInPage"), onOpen),
    ),
    wording(terms, clause, matches),
    ...flagged.map((id) =>
      h("p", { class: "clause-flag" }, icon("flag"), `${t("worthALook")}: ${nameIn(taxonomy.flags, id)}`),
    ),
  );
  return tinted(card, taxonomy.groups.find(({ id }) => id === clause.group)?.colour ?? "gray");
}

/**
 * The elements of the sentences that a passage touches.
 * @param {Element} card
 * @param {Clause} clause
 * @param {Passage} passage
 */
export function sentencesIn(card, { sentences }, { start, end }) {
  return [...card.querySelectorAll(".sentence")].filter(
    (_, index) => sentences[index].start < end && start < sentences[index].end,
  );
}

/**
 * @param {Terms} terms
 * @param {Clause} clause
 * @param {Passage[]} matches
 */
function wording({ report, taxonomy }, clause, matches) {
  const slice = slicer(clause.text);
  const matched = new Set(matches.map(({ start }) => start));
  const paragraph = h("p", { class: "clause-text", lang: report.language });
  let done = 0;
  for (const { start, end, label, business_only } of clause.sentences) {
    const sentence = h("span", { class: "sentence" }, slice(start, end));
    sentence.classList.toggle("business", business_only);
    sentence.classList.toggle("match", matched.has(start));
    const name = business_only ? t("businessOnly") : label && nameIn(taxonomy.labels, label);
    paragraph.append(slice(done, start));
    if (name && !clause.business_only) paragraph.append(h("span", { class: "tag", lang: uiLanguage() }, name), " ");
    paragraph.append(sentence);
    done = end;
  }
  paragraph.append(slice(done));
  return paragraph;
}

/**
 * Names each topic once, with its subtopics after it: "Delivery › Stock, Delivery time".
 * @param {Branch[]} branches
 */
function topicTags(branches) {
  return [...Map.groupBy(branches, ({ topic }) => topic)].flatMap(([topic, own]) => {
    const leaves = topic.subtopics.length > 0 && ` › ${own.map(({ leaf }) => worded(leaf.name)).join(", ")}`;
    const about = own.map(({ leaf }) => worded(leaf.about)).join(" ");
    const tag = h("span", { class: "topic", title: about }, h("strong", {}, worded(topic.name)), leaves);
    return [" ", tinted(tag, own[0].group.colour)];
  });
}
