"""Finds every sentence that states a value for a fact, by matching the rules around each value that it mentions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from klausel.report import Clause, FactValue
from klausel.rules.facts.patterns import fold
from klausel.rules.facts.rules import FactRules, Kind, Rule, Rulebook
from klausel.rules.quantities import Money, Period, periods, sums_of_money

_REACH = 400  # characters that the rules see on either side of a value
_LONGEST_LEAD_IN = 160
_CAPTION = re.compile(r"\D{0,48}[^\W\d]\)?")  # "Österreich", above its row of a table
_MOST_MENTIONS = 1_000  # per fact, which bounds the time that a page made of numbers can take
# Clauses on these name periods, costs and payment services too, but not those of an order.
_OTHER_MATTERS = {
    "batteryElectronicsAndPackaging", "dataProtectionAndProcessing", "delivery:acceptance",
    "delivery:inspectionAndDamages", "forceMajeure", "intellectualProperty", "payment:default", "retentionOfTitle",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence that binds consumers, folded, with what it is read under."""

    clause: int
    start: int
    end: int
    text: str
    above: tuple[str, ...]  # nearest first: a caption, a question or "…:" line, the heading
    topics: frozenset[str]
    with_question: str  # the text, after any question that it answers


@dataclass(frozen=True, slots=True)
class Mention:
    """A value in a sentence, or, without a value, one of the parts that the sentence sets against each other."""

    sentence: str  # with "@" in place of the value
    phrase: str  # the part of that which is about this value rather than its neighbours
    value: FactValue | None = None
    quantity: Period | Money | None = None


@dataclass(frozen=True, slots=True)
class Statement:
    value: FactValue
    passage: Passage
    rank: tuple[bool, int]  # the lowest is the clearest
    wording: str | None
    quantity: Period | Money | None
    countries: tuple[str, ...]  # the destinations that it is limited to


def passages(clauses: Sequence[Clause]) -> Iterator[Passage]:
    last_heading, pending = "", ("", "")
    for index, clause in enumerate(clauses):
        topics = frozenset(name for topic in clause.topics for name in (topic.id, topic.id.partition(":")[0]))
        heading = fold(clause.heading[:_LONGEST_LEAD_IN])
        caption, lead_in = pending if heading == last_heading else ("", "")
        for sentence in clause.sentences:
            text = fold(clause.text[sentence.start : sentence.end])
            if not sentence.business_only:
                above = tuple(filter(None, (caption, lead_in, heading)))
                questions = "".join(line for line in above if line.endswith("?"))
                yield Passage(index, sentence.start, sentence.end, text, above, topics, questions + text)
            if text.endswith((":", "?")):
                pending = caption, lead_in = "", text[-_LONGEST_LEAD_IN:]
            elif _CAPTION.fullmatch(text):
                pending = caption, lead_in = text, lead_in
            else:
                pending = "", ""  # only a line that ends its clause reaches into the next
        last_heading = heading


def statements(kind: Kind, text: Sequence[Passage], book: Rulebook) -> Iterator[Statement]:
    fact = book.facts[kind.id]
    if kind.value == "methods":
        text = list(_with_headings(text))
    cued = (passage for passage in text if any(map(passage.with_question.__contains__, fact.cues)))
    mentions = ((passage, mention) for passage in cued for mention in _mentions(kind, passage.text, book))
    for passage, mention in islice(mentions, _MOST_MENTIONS):
        rule = _first_rule(kind, fact, passage, mention)
        if not rule or _is_about_something_else(kind, fact, passage, mention):
            continue
        if _is_exception(fact, passage, mention, book):
            continue
        countries = _destinations(passage, mention, book) if kind.by_destination else ()
        value = mention.value if rule.value is None else rule.value
        if value is not None and countries is not None:
            second_choice = any(map(fact.second_choice.search, (mention.phrase, *passage.above)))
            yield Statement(value, passage, (second_choice, rule.rank), rule.wording, mention.quantity, countries)


def _with_headings(text: Sequence[Passage]) -> Iterator[Passage]:
    """A section on one way to pay may name it in its heading alone."""
    for passage in text:
        yield passage
        heading = passage.above[-1] if passage.above else ""
        # "Prices, invoice, payment" lists the section's subjects instead.
        if passage.start == 0 and heading and "," not in heading and "payment:method" in passage.topics:
            headed = f"{heading}: {passage.text}"
            yield replace(passage, text=headed, with_question=headed)


def _first_rule(kind: Kind, fact: FactRules, passage: Passage, mention: Mention) -> Rule | None:
    on_topic = not passage.topics.isdisjoint(kind.topics) or any(map(fact.heading.search, passage.above))
    for rule in fact.rules:
        if (
            (rule.value is None) != (mention.value is None)
            and (on_topic or not rule.on_topic)
            and (rule.topic is None or rule.topic in passage.topics)
            and (rule.only is None or str(mention.quantity) in rule.only)
            and rule.says.search(mention.sentence)
            and (not rule.needs or any(map(rule.needs.search, (mention.sentence, *passage.above))))
            and not rule.unless.search(mention.sentence)
        ):
            return rule
    return None


def _is_about_something_else(kind: Kind, fact: FactRules, passage: Passage, mention: Mention) -> bool:
    off_topic = passage.topics.isdisjoint(kind.topics) and not passage.topics.isdisjoint(_OTHER_MATTERS)
    return bool(off_topic or fact.unless.search(mention.sentence)) and not fact.plainly.search(mention.sentence)


def _is_exception(fact: FactRules, passage: Passage, mention: Mention, book: Rulebook) -> bool:
    return bool(
        fact.not_for.search(mention.phrase)
        or any(map(fact.not_under.search, passage.above))
        or (book.business.search(mention.phrase) and not book.consumer.search(mention.phrase))
    )


def _destinations(passage: Passage, mention: Mention, book: Rulebook) -> tuple[str, ...] | None:
    """The countries that the nearest words on destinations name; None if they speak of abroad only."""
    for line in (mention.phrase, *passage.above):
        words = book.excepted_places.sub("", line)
        if book.at_home.search(words):
            break
        if countries := book.countries.find(book.abroad.sub("", words)):
            return tuple(country for _, _, country in countries)
        if book.abroad.search(words):
            return None
    return ()


def _mentions(kind: Kind, text: str, book: Rulebook) -> Iterator[Mention]:
    found = _values(kind, text, book)
    cuts = [0, *(_phrase_break(text, left[1], right[0], book) for left, right in pairwise(found)), len(text)]
    for (start, end, value, quantity), (first, last) in zip(found, pairwise(cuts), strict=False):
        if not isinstance(value, int | float) or kind.plausible[0] <= value <= kind.plausible[1]:
            low, high = max(0, start - _REACH), end + _REACH
            sentence = f"{text[low:start]}@{text[end:high]}".replace("\n", " ")
            yield Mention(sentence, f"{text[max(low, first) : start]}@{text[end : min(high, last)]}", value, quantity)
    if kind.value in ("choice", "money"):
        for part in book.contrast.split(text[: 4 * _REACH].replace("\n", " ")):
            yield Mention(part, part)


def _values(kind: Kind, text: str, book: Rulebook) -> Sequence[tuple[int, int, FactValue, Period | Money | None]]:
    match kind.value:
        case "days" | "months":
            return [(p.start, p.end, getattr(p, kind.value), p) for p in periods(text, book.language)]
        case "money":
            return [(m.start, m.end, m.amount, m) for m in sums_of_money(text, book.language)]
        case "country":
            return [(*name, None) for name in book.countries.find(text)]
        case "methods":
            return [(*name, None) for name in book.methods.find(text)]
        case "choice":
            return []


def _phrase_break(text: str, start: int, end: int, book: Rulebook) -> int:
    """Where the words about one value end and those about the next begin: at the strongest break between them."""
    breaks = (pattern.search(text, start, end) for pattern in book.phrase_breaks)
    return next((found.start() for found in breaks if found), start)
