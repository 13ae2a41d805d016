"""What is normal under a law, and the statute that says so."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from klausel.lang import Record, Wording, in_every_language
from klausel.rules.law.circumstances import Circumstances
from klausel.rules.residents import EU, covers
from klausel.rules.scopes import Scopes


class Norm(Circumstances, frozen=True):
    """`norms.toml` explains the fields."""

    kinds: tuple[str, ...]
    remark: str
    statutes: dict[str, str]
    contracts: tuple[str, ...] = ()
    residents_only: bool = False


class NormBook(Record, frozen=True):
    contracts: dict[str, Circumstances]
    norms: list[Norm]

    def covers(self, norm: Norm, scopes: Scopes, sentence: int) -> bool:
        contracts = (self.contracts[name] for name in ("consumer", *norm.contracts))
        return all(each.hold(scopes, sentence) for each in (norm, *contracts))


@dataclass(frozen=True, slots=True)
class Remark:
    text: Wording
    statute: str | None


@cache
def norm_book() -> NormBook:
    source = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(source), NormBook)


def remark_on(kind: str, scopes: Scopes, sentence: int, law: str, country: str | None) -> Remark | None:
    """By the first norm of this law that covers the sentence. `country` is the shopper's."""
    laws = (law, EU) if covers((EU,), law) else (law,)
    for norm in norm_book().norms:
        own = next((each for each in laws if each in norm.statutes), None)
        is_for_others = norm.residents_only and country not in (None, law)
        if own and kind in norm.kinds and not is_for_others and norm_book().covers(norm, scopes, sentence):
            text = in_every_language("flags", "remarks", norm.remark, law=in_every_language("flags", "laws", own))
            return Remark(text, norm.statutes[own] or None)
    return None
