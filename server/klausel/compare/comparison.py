"""What a comparison of two versions produces."""

from typing import Literal

from msgspec import Struct

from klausel.lang import Wording
from klausel.report import Dated, FactValue, Match, Reason, Unread

Outcome = Literal["added", "removed", "changed"]
Verdict = Literal["unchanged", "changed", "incomplete", "not_comparable"]


class MarkedText(Struct, frozen=True):
    kind: Literal["same", "removed", "added"]
    text: str


class Excerpt(Struct, frozen=True):
    clause: int  # its first; for a heading or a remark, the one beside it
    citation: str
    heading: str
    text: str


class Change(Struct, frozen=True):
    """A clause, a heading or a remark. It has several clauses where the two versions are cut differently."""

    kind: Outcome
    topic: str
    display: Wording  # "Changed · § 4 → § 5"
    old: Excerpt | None
    new: Excerpt | None
    pieces: tuple[MarkedText, ...]  # both texts in one; "…" stands for a long stretch that is the same
    marks: tuple[Match, ...] = ()  # in the new report: the added words, or one character where words went


class Stated(Struct, frozen=True):
    """One value of a fact."""

    value: FactValue
    unit: str | None
    limited: bool
    display: Wording
    sentence: str
    place: Match | None  # None where only the other version's report has it, from a sentence that is in both


class FactChange(Struct, frozen=True):
    id: str
    kind: Outcome
    old: tuple[Stated, ...]
    new: tuple[Stated, ...]
    display: Wording  # "30 → 14 days"


class FlagChange(Struct, frozen=True):
    id: str
    kind: Literal["added", "removed"]
    display: Wording  # "New: No money back · § 4"
    sentence: str
    place: Match  # in the report that has it
    elsewhere: bool  # the other version has this kind of flag too, in another place


class Compared(Struct, frozen=True):
    """What is known of one version as a whole."""

    is_terms: bool
    reason: Reason | None
    dated: Dated | None
    unread: tuple[Unread, ...]


class Comparison(Struct, frozen=True):
    verdict: Verdict  # "incomplete": no change was found, but not everything could be compared
    display: Wording  # the verdict as a sentence
    caveats: tuple[Wording, ...]  # what was not compared, and why
    old: Compared
    new: Compared
    facts: tuple[FactChange, ...] = ()
    flags: tuple[FlagChange, ...] = ()  # gravest first
    changes: tuple[Change, ...] = ()  # by topic
