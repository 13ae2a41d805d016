"""What a page presents itself as, by its title, its main headings and the controls around its text."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from itertools import compress

from klausel.formats.page import Page, Zone
from klausel.lang.folding import folded
from klausel.segment.cues import LONGEST_TITLE, any_of, cue, reading_files, terms_title, title_of
from klausel.segment.layout import Layout
from klausel.segment.lines import Line

_TITLE_PARTS = re.compile(r" [-–—|·•:»/] | :: |: ")
_FURNITURE = Zone.NAVIGATION | Zone.FOOTER | Zone.COOKIE_BANNER
_WORD = re.compile(r"[^\W\d]{2,}")
_LONGEST_NAME = 3  # words beside those for terms; a firm's name has about so many
_SHORT_PAGE = 30  # lines
_LONGEST_SIGN = 400  # characters


class PageName(Enum):
    TERMS = auto()
    RETURNS = auto()
    MENTIONS_TERMS = auto()  # in a longer title, which may be a headline
    ARTICLE = auto()  # a question about terms
    OTHER = auto()  # a page of a shop that may hold terms too: privacy, imprint, help
    UNRELATED = auto()  # a statute, a contract of work, an account, a login
    VIEWER = auto()  # webmail or a chat


_WHOLE_TITLES = {
    PageName.VIEWER: cue(lambda file: file.titles.viewer),
    PageName.UNRELATED: cue(lambda file: file.titles.unrelated),
    PageName.RETURNS: cue(lambda file: file.titles.returns),
    PageName.OTHER: cue(lambda file: file.titles.help),
}


def page_names(page: Page, layout: Layout) -> set[PageName]:
    """In a text without headings, the first line stands in for them."""
    lines = layout.lines
    headings = [line for line in lines if line.block.heading_level and not line.block.zones & _FURNITURE]
    top = min((line.block.heading_level for line in headings), default=0)
    main = [line for line in headings if line.block.heading_level == top]
    titles = [line.block.text for line in (main if 0 < len(main) <= 3 else main[:1] or lines[:1])]
    parts = {part for title in (page.title, *titles) for part in _TITLE_PARTS.split(title[:300])}
    names = {name for part in parts if (name := _name(part))}
    if not headings and not page.title and len(lines) > _SHORT_PAGE:
        names.discard(PageName.UNRELATED)  # a first line "Login" is a menu's
    around = compress(lines, (layout.scores.terms < 0.8) | ~layout.is_prose)
    return names | {PageName.VIEWER} if _has_signs_of_viewer(page, around) else names


def _name(title: str) -> PageName | None:
    if len(title) > LONGEST_TITLE:
        return None
    text = folded(title).strip(" .:")
    whole = next((name for name, pattern in _WHOLE_TITLES.items() if pattern().fullmatch(text)), None)
    if whole in (PageName.VIEWER, PageName.UNRELATED) or not terms_title().search(text):
        return whole or (PageName.OTHER if title_of(text) or title.endswith("?") else None)
    if "?" in title:
        return PageName.ARTICLE
    fillers = _fillers()
    others = [word for word in _WORD.findall(terms_title().sub(" ", text)) if word not in fillers]
    has_verb = title != title.lower() and any(word.islower() and folded(word) in others for word in title.split())
    return PageName.MENTIONS_TERMS if has_verb or len(others) > _LONGEST_NAME else PageName.TERMS


@cache
def _fillers() -> frozenset[str]:
    return frozenset(word for file in reading_files() for word in folded(file.titles.fillers).split())


@cache
def _signs() -> list[re.Pattern[str]]:
    """For each kind of viewer, with a group for each of its signs."""
    files = reading_files()
    signs = [zip(*(file.viewers[viewer] for file in files), strict=True) for viewer in files[0].viewers]
    return [re.compile("|".join(f"({any_of(sign)})" for sign in of_viewer)) for of_viewer in signs]


def _has_signs_of_viewer(page: Page, lines: Iterable[Line]) -> bool:
    texts = {line.folded or folded(line.body) for line in lines if len(line.body) < _LONGEST_SIGN and not line.number}
    texts.update(folded(label) for _, label in page.anchors if len(label) < 30)
    return any(len({match.lastindex for match in map(signs.fullmatch, texts) if match}) > 1 for signs in _signs())
