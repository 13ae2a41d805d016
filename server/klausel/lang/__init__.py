"""What differs by language, as data: one folder per language, one TOML file per concern."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from klausel.report import Language


@cache
def language_data(language: Language, concern: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / language / f"{concern}.toml").read_text(encoding="utf-8"))
