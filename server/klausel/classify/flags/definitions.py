"""The kinds of flag, each with the rules that speak for and against it."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from klausel.lang import Record
from klausel.rules.engine import Bounds

TRADES = ("sells_goods", "running_contract")
"""Rules on what the terms as a whole are about. Every kind is told."""

CAVEATS = ("businesses_named", "denied_at_once")
"""Rules on the sentence that can turn any kind into its harmless twin: "We never charge a restocking fee"."""


class Definition(Record, frozen=True):
    """`definitions.toml` explains the fields."""

    learned: bool = True
    burden: str | None = None
    expects: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    suffices: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    vetoes: tuple[str, ...] = ()
    facts: dict[str, Bounds] = {}


@cache
def definitions() -> dict[str, Definition]:
    """What matters most comes first."""
    source = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(source), dict[str, Definition])


@cache
def learned_kinds() -> tuple[str, ...]:
    """The columns of the model."""
    return tuple(kind for kind, definition in definitions().items() if definition.learned)
