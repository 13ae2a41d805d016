"""Mentions of businesses, with whether each restricts what follows to them. The labels are those of whole clauses."""

from collections.abc import Iterator
from dataclasses import dataclass

from klausel.classify.audience import SIGNALS, Mentions, headings_of
from klausel.inference.sparse import Floats
from klausel.lang import Language
from klausel.report import Clause
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.findings.marks import MarkedTerms


@dataclass(frozen=True)
class Example:
    text: str
    signals: Floats
    restricts: bool
    group: str | None  # the company; None for a written example


def sentence_examples(marked: MarkedTerms) -> Iterator[Example]:
    """Sentences that the labels leave open are left out.

    Below a clause's first sentence, a mention may be under a restriction without stating it. And a clause that also
    binds consumers may hold one sentence for businesses.
    """
    terms, mentions = marked.terms, Mentions.of(Scopes(marked.terms))
    stating = {mark.sentence for mark in (*marked.flags, *marked.facts)}
    for sentence, signals in zip(mentions.sentences, mentions.signals, strict=True):
        clause = int(terms.owners[sentence])
        has_condition = signals[SIGNALS.index("condition")] and not signals[SIGNALS.index("others_too")]
        if restricts := clause in marked.business_clauses:
            is_known = has_condition or sentence == terms.firsts[clause]
        else:
            is_known = not has_condition or sentence in stating
        if is_known:
            yield Example(terms.texts[sentence], signals, restricts, marked.document.group)


def heading_examples(marked: MarkedTerms) -> Iterator[Example]:
    mentions = Mentions.of(Scopes(headings_of(marked.terms)))
    for row, signals in zip(mentions.sentences, mentions.signals, strict=True):
        heading = mentions.terms.texts[row]
        below = {number for number, clause in enumerate(marked.terms.clauses) if clause.heading == heading}
        if (restricts := below <= marked.business_clauses) or not below & marked.business_clauses:
            yield Example(heading, signals, restricts, marked.document.group)


def written_examples(language: Language, field: str) -> Iterator[Example]:
    """Those that have a "text", or those that have a "heading"."""
    for line in read_jsonl(LABELS / "written-audience.jsonl"):
        if line["language"] == language and field in line:
            mentions = Mentions.of(Scopes(Terms([Clause("", line[field])], language)))
            yield from (Example(line[field], signals, line["business_only"], None) for signals in mentions.signals[:1])
