"""Every word that differs by language, as data. A language is a folder here, with one TOML file per concern."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec

_FOLDER = Path(__file__).parent

LANGUAGES = tuple(sorted(path.parent.name for path in _FOLDER.glob("*/language.toml")))
FALLBACK_LANGUAGE = "en"  # for a shopper whose own has no folder

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]  # so that a schema refuses any other

Wording = dict[Language, str]
"""One message in each language: it is shown in the shopper's, which need not be that of the terms."""

Schema = TypeVar("Schema")


class LanguageFileError(ValueError):
    """A file in a language's folder does not fit its schema."""


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a language file's schema, so that a misspelt key is an error."""


@cache
def language_data(language: Language, concern: str) -> dict[str, Any]:
    """Shared between all callers: do not change it."""
    return tomllib.loads((_FOLDER / language / f"{concern}.toml").read_text(encoding="utf-8"))


def language_file(language: Language, concern: str, schema: type[Schema]) -> Schema:
    try:
        return msgspec.convert(language_data(language, concern), schema)
    except msgspec.ValidationError as error:
        raise LanguageFileError(f"lang/{language}/{concern}.toml: {error}") from None


def in_every_language(concern: str, *keys: str, **blanks: object) -> Wording:
    """The message at `keys` in each language's file, with its `{blanks}` filled. A blank may be a `Wording`."""
    wording = {}
    for language in LANGUAGES:
        message: Any = language_data(language, concern)
        for key in keys:
            message = message[key]
        own = {name: blank[language] if isinstance(blank, dict) else blank for name, blank in blanks.items()}
        wording[language] = message.format(**own)
    return wording
