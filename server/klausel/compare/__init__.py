"""What changed between two versions of a shop's terms. The text is compared, and never how it was cut or read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from klausel.compare.alignment import aligned
from klausel.compare.changes import changes
from klausel.compare.comparison import Change, Compared, Comparison, Verdict
from klausel.compare.documents import document_ranges, title_of, without_surplus
from klausel.compare.edition import Edition
from klausel.compare.findings import FindingsOfSide, fact_changes, flag_changes
from klausel.compare.messages import message
from klausel.lang import LANGUAGES, Wording, in_every_language
from klausel.report import Reason, Report, Unread

__all__ = ["Comparison", "compare", "compare_editions"]


def compare(old: Report, new: Report) -> Comparison:
    (olds, old_aside), (news, new_aside) = without_surplus(old, new), without_surplus(new, old)
    aside = [
        _caveat("only_in", which, title=title_of(report, clauses))
        for which, report, documents in (("old", old, old_aside), ("new", new, new_aside))
        for clauses in filter(None, documents)
    ]
    return compare_editions(Edition(old, olds), Edition(new, news), aside)


def compare_editions(old: Edition, new: Edition, caveats: Sequence[Wording] = ()) -> Comparison:
    about = _about(old), _about(new)
    if obstacles := tuple(_obstacles(old, new)):
        return Comparison("not_comparable", message("not_comparable"), (*obstacles, *_gaps(old, new)), *about)
    sides = aligned(old, new)
    found, findings = changes(*sides), [FindingsOfSide(side) for side in sides]
    gaps = list(_gaps(old, new))
    caveats = (*gaps, *([message("gaps")] if gaps else ()), *caveats)
    verdict: Verdict = "changed" if found else "incomplete" if caveats else "unchanged"
    display = _counted(found) if found else message(verdict)
    return Comparison(
        verdict, display, caveats, *about, (*fact_changes(*findings),), (*flag_changes(*findings),), found
    )


def _about(edition: Edition) -> Compared:
    report = edition.report
    pairs = zip(report.each_document(), document_ranges(report), strict=True)
    own = [document for document, clauses in pairs if clauses in edition.documents]
    unread: list[Unread] = [part for document in own for part in document.unread]
    return Compared(report.is_terms, report.reason, own[0].dated if own else None, tuple(unread))


def _obstacles(old: Edition, new: Edition) -> Iterator[Wording]:
    for which, edition in (("old", old), ("new", new)):
        if not edition.words:
            yield _caveat("about", which, cause=in_every_language("reasons", edition.report.reason or Reason.EMPTY))
    if old.words and new.words and _languages(old).isdisjoint(_languages(new)):
        yield message("other_language")


def _languages(edition: Edition) -> set[str | None]:
    return {document.language for document in edition.report.each_document()}


def _gaps(old: Edition, new: Edition) -> Iterator[Wording]:
    for which, edition in (("old", old), ("new", new)):
        for part in _about(edition).unread:
            yield _caveat("about", which, cause=dict.fromkeys(LANGUAGES, part.detail) | part.display)
        if edition.has_only_clauses:
            yield _caveat("about", which, cause=message("only_clauses"))


def _counted(found: Sequence[Change]) -> Wording:
    counts = Counter(change.kind for change in found)
    parts = [message(f"count_{kind}", count=counts[kind]) for kind in ("changed", "added", "removed") if counts[kind]]
    return message("changed", counts={language: ", ".join(part[language] for part in parts) for language in LANGUAGES})


def _caveat(name: str, which: str, **blanks: object) -> Wording:
    return message(name, which=message(which), **blanks)
