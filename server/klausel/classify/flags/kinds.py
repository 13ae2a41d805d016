"""What the shopper is told about each kind of flag. The words are in `lang/<language>/flags.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from klausel.classify.flags.definitions import definitions
from klausel.lang import Wording, in_every_language
from klausel.rules.law.circumstances import Circumstances
from klausel.rules.scopes import Scopes


@cache
def variants() -> dict[str, dict[str, Circumstances]]:
    """By kind and name, from `kinds.toml`."""
    source = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(source), dict[str, dict[str, Circumstances]])


def reason_for(kind: str, scopes: Scopes, sentence: int) -> Wording:
    """That of the first variant that fits the sentence, or else the general one, which fits every such clause."""
    fitting = (name for name, variant in variants().get(kind, {}).items() if variant.hold(scopes, sentence))
    return in_every_language("flags", "kinds", kind, next(fitting, "reason"))


def describe_flags() -> list[dict[str, Any]]:
    """What matters most comes first."""
    return [
        {"id": kind} | {field: in_every_language("flags", "kinds", kind, field) for field in ("name", "reason")}
        for kind in definitions()
    ]
