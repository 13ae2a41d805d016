"""From findings to the flags of each clause: which concern this shopper, and what they are told."""

from collections.abc import Sequence

from msgspec.structs import replace

from klausel.classify.flags.definitions import definitions
from klausel.classify.flags.kinds import reason_for
from klausel.classify.flags.model import Finding
from klausel.report import Clause, Fact, Flag
from klausel.rules.law.jurisdiction import applicable_law, country_of_court, foreign_choice, names_courts_at_home
from klausel.rules.law.norms import remark_on
from klausel.rules.residents import binds_residents_of
from klausel.rules.scopes import Scopes


def with_flags(
    scopes: Scopes, findings: Sequence[Finding], facts: Sequence[Fact], country: str | None
) -> tuple[Clause, ...]:
    """`country` is where the shopper lives, if that is known."""
    terms = scopes.terms
    if country:
        if (choice := foreign_choice(scopes, facts, country)) is not None:
            findings = [*findings, Finding("foreign_law", choice)]
        findings = [finding for finding in findings if _concerns(country, finding, scopes, facts)]
    law = applicable_law(scopes, facts, country) if findings else None
    flags: list[list[Flag]] = [[] for _ in terms.clauses]
    for finding in sorted(findings, key=lambda finding: list(definitions()).index(finding.kind)):
        own_law = law if law and _falls_under(law, finding, scopes, facts) else None
        flags[terms.owners[finding.sentence]].append(_flag(finding, scopes, own_law, country))
    return tuple(replace(clause, flags=tuple(own)) for clause, own in zip(terms.clauses, flags, strict=True))


def _concerns(country: str, finding: Finding, scopes: Scopes, facts: Sequence[Fact]) -> bool:
    if finding.kind == "forced_court" and names_courts_at_home(scopes, finding.sentence, facts, country):
        return False
    return binds_residents_of(country, scopes, finding.sentence)


def _falls_under(law: str, finding: Finding, scopes: Scopes, facts: Sequence[Fact]) -> bool:
    """Whether a court abroad can be chosen is a matter for treaties, which no norm of ours states."""
    if finding.kind == "forced_court" and country_of_court(scopes, finding.sentence, facts) != law:
        return False
    return binds_residents_of(law, scopes, finding.sentence)


def _flag(finding: Finding, scopes: Scopes, law: str | None, country: str | None) -> Flag:
    kind, sentence, terms = finding.kind, finding.sentence, scopes.terms
    display, statute = reason_for(kind, scopes, sentence), None
    if law and (remark := remark_on(kind, scopes, sentence, law, country)):
        display = {language: f"{reason} {remark.text[language]}" for language, reason in display.items()}
        statute = remark.statute
    at = terms.sentences[sentence]
    return Flag(kind, display[terms.language], at.start, at.end, statute, display, finding.evidence)
