"""From findings to the flags of each clause: which concern this shopper, and what they are told."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from klausel.classify.flags.definitions import definitions
from klausel.classify.flags.kinds import reason_for
from klausel.classify.flags.model import Finding
from klausel.report import Clause, Fact, Flag
from klausel.rules.law.jurisdiction import applicable_law, names_courts_at_home, sentence_of, statements_of
from klausel.rules.law.norms import remark_on
from klausel.rules.residents import covers, residents_addressed
from klausel.rules.scopes import Scopes


def with_flags(
    scopes: Scopes, findings: Sequence[Finding], facts: Sequence[Fact], country: str | None
) -> tuple[Clause, ...]:
    """`country` is where the shopper lives, if that is known."""
    terms = scopes.terms
    if country:
        findings = [*findings, *_foreign_law(scopes, facts, country)]
        findings = [finding for finding in findings if _concerns(country, finding, scopes, facts)]
    law = applicable_law(scopes, facts, country) if findings else None
    flags: list[list[Flag]] = [[] for _ in terms.clauses]
    for finding in sorted(findings, key=lambda finding: list(definitions()).index(finding.kind)):
        flags[terms.owners[finding.sentence]].append(_flag(finding, scopes, law, country))
    return tuple(replace(clause, flags=tuple(own)) for clause, own in zip(terms.clauses, flags, strict=True))


def _foreign_law(scopes: Scopes, facts: Sequence[Fact], country: str) -> Iterator[Finding]:
    """Terms that choose the shopper's own law for some customers are taken to mean this one."""
    chosen = statements_of("governing_law", facts)
    if all(fact.value != country for fact in chosen):
        sentences = sorted(sentence_of(fact, scopes.terms) for fact in chosen)
        first = next((each for each in sentences if _binds_residents_of(country, scopes, each)), None)
        if first is not None:
            yield Finding("foreign_law", first)


def _concerns(country: str, finding: Finding, scopes: Scopes, facts: Sequence[Fact]) -> bool:
    if finding.kind == "forced_court" and names_courts_at_home(scopes, finding.sentence, facts, country):
        return False
    return _binds_residents_of(country, scopes, finding.sentence)


def _binds_residents_of(country: str, scopes: Scopes, sentence: int) -> bool:
    clause = scopes.terms.clauses[scopes.terms.owners[sentence]]
    residents = clause.residents_of or residents_addressed(scopes, sentence)
    return not residents or covers(residents, country)


def _flag(finding: Finding, scopes: Scopes, law: str | None, country: str | None) -> Flag:
    kind, sentence, terms = finding.kind, finding.sentence, scopes.terms
    display, statute = reason_for(kind, scopes, sentence), None
    if (
        law
        and _binds_residents_of(law, scopes, sentence)
        and (remark := remark_on(kind, scopes, sentence, law, country))
    ):
        display = {language: f"{reason} {remark.text[language]}" for language, reason in display.items()}
        statute = remark.statute
    at = terms.sentences[sentence]
    return Flag(kind, display[terms.language], at.start, at.end, statute, display, finding.evidence)
