"""From findings to the flags of each clause, with what the shopper is told."""

from collections.abc import Sequence

from msgspec.structs import replace

from klausel.classify.flags.kinds import KINDS
from klausel.classify.flags.law import applicable_law
from klausel.classify.flags.model import Finding
from klausel.report import Clause, Fact, Flag
from klausel.rules.scopes import Scopes


def with_flags(
    scopes: Scopes, findings: Sequence[Finding], facts: Sequence[Fact], country: str | None
) -> tuple[Clause, ...]:
    terms, law = scopes.terms, applicable_law(facts)
    flags: list[list[Flag]] = [[] for _ in terms.clauses]
    for finding in sorted(findings, key=lambda finding: list(KINDS).index(finding.kind)):
        kind, at = KINDS[finding.kind], terms.sentences[finding.sentence]
        statute = kind.statutes.get(law or "")
        flag = Flag(finding.kind, kind.reason[terms.language], at.start, at.end, statute, kind.reason, finding.evidence)
        flags[terms.owners[finding.sentence]].append(flag)
    return tuple(replace(clause, flags=tuple(own)) for clause, own in zip(terms.clauses, flags, strict=True))
