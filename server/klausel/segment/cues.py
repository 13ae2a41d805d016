"""The titles and stock lines of all languages as one pattern each: a page's furniture may be in any of them."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache

from klausel.lang import LANGUAGES, Record, language_file
from klausel.lang.folding import respelt

LONGEST_TITLE = 120  # characters
LONGEST_STOCK_LINE = 160


class _Titles(Record, frozen=True):
    terms: str
    returns: str
    privacy: str
    imprint: str
    help: str
    unrelated: str
    viewer: str
    fillers: str


class _Lines(Record, frozen=True):
    credit: str
    contents: str
    closing: str
    unfinished: str
    form_title: str
    form_end: str


class ReadingFile(Record, frozen=True):
    sections: str
    titles: _Titles
    lines: _Lines
    viewers: dict[str, list[str]]
    genres: dict[str, str]


@cache
def reading_files() -> tuple[ReadingFile, ...]:
    return tuple(language_file(language, "reading", ReadingFile) for language in LANGUAGES)


def any_of(patterns: Iterable[str]) -> str:
    return respelt(f"(?:{'|'.join(patterns)})")


def cue(choose: Callable[[ReadingFile], str]) -> Callable[[], re.Pattern[str]]:
    """What `choose` takes from each language's file, for folded text. It is compiled when it is first called for."""
    return cache(lambda: re.compile(any_of(map(choose, reading_files()))))


class Title(Enum):
    TERMS = auto()
    PRIVACY = auto()
    IMPRINT = auto()


terms_title = cue(lambda file: file.titles.terms)
_neighbour_title = cue(lambda file: f"{file.titles.privacy}|{file.titles.imprint}")
_privacy_title = cue(lambda file: file.titles.privacy)


def title_of(text: str) -> Title | None:
    """The document that a folded line would announce, were it a title."""
    text = text.strip(" .:")
    if terms_title().search(text):
        return Title.TERMS
    if _neighbour_title().fullmatch(text):
        return Title.PRIVACY if _privacy_title().fullmatch(text) else Title.IMPRINT
    return None


class StockLine(Enum):
    CREDIT = auto()  # "© 2026 Laden"
    SIGNPOST = auto()  # "Contents", "Back to top"
    CLOSING = auto()  # "End of the withdrawal notice"


_credit = cue(lambda file: file.lines.credit)
_signpost = cue(lambda file: file.lines.contents)
_closing = cue(lambda file: file.lines.closing)


def stock_line(text: str) -> StockLine | None:
    bare = text.strip(" .,:-*()[]↑")
    if _signpost().fullmatch(bare):
        return StockLine.SIGNPOST
    if _closing().fullmatch(bare):
        return StockLine.CLOSING
    return StockLine.CREDIT if _credit().search(text) else None
