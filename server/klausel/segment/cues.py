"""The titles and stock lines of all languages as one pattern each: a page's furniture may be in any of them."""

import re
from enum import Enum, auto

from klausel.formats.numbering import NUMBER
from klausel.lang import LANGUAGES, language_data

MAX_TITLE_LENGTH = 120


def _pattern(table: str, name: str) -> re.Pattern[str]:
    return re.compile("|".join(language_data(language, "reading")[table][name] for language in LANGUAGES))


DATE_LINE, CREDIT_LINE, CONTENTS_LINE, CLOSING_LINE, FORM_TITLE, FORM_END = (
    _pattern("lines", name) for name in ("date", "credit", "contents", "closing", "form_title", "form_end")
)


class Title(Enum):
    TERMS = auto()
    PRIVACY = auto()
    IMPRINT = auto()
    HELP = auto()


_TERMS_TITLE = _pattern("titles", "terms")
_OTHER_TITLES = {kind: _pattern("titles", kind.name.lower()) for kind in Title if kind is not Title.TERMS}


def title_kind(text: str) -> Title | None:
    """The kind of document that a line would announce, were it a title."""
    if len(text) > MAX_TITLE_LENGTH:
        return None
    lowered = text.lower().strip(" .:")
    if _TERMS_TITLE.search(lowered):
        return Title.TERMS
    if (number := NUMBER.match(text)) and number.lastgroup in ("roman", "letter"):  # "B. Datenschutzerklärung"
        lowered = lowered[number.end() :].lstrip()
    return next((kind for kind, pattern in _OTHER_TITLES.items() if pattern.fullmatch(lowered)), None)
