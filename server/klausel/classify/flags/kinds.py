"""The kinds of clause that are worth a look: their order, wording and statutes."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from klausel.classify.flags.definitions import definitions
from klausel.lang import LANGUAGES, Wording, language_data


@dataclass(frozen=True, slots=True)
class Kind:
    name: Wording
    reason: Wording
    statutes: dict[str, str]  # by the country code of the law


def _wording(kind: str, field: str) -> Wording:
    return {language: language_data(language, "flags")["kinds"][kind][field] for language in LANGUAGES}


_STATUTES = tomllib.loads((files("klausel.classify.flags") / "kinds.toml").read_text(encoding="utf-8"))

KINDS = {
    kind: Kind(_wording(kind, "name"), _wording(kind, "reason"), _STATUTES.get(kind, {})) for kind in definitions()
}
"""Gravest first."""


def describe_flags() -> list[dict[str, Any]]:
    return [{"id": kind_id, "name": dict(kind.name), "reason": dict(kind.reason)} for kind_id, kind in KINDS.items()]
