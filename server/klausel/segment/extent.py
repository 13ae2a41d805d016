"""From the lines that read like terms to all that stand in them.

Words alone miss what is chatty, and take a side box for a clause. So they only say where the terms are, and the
page's structure says how far they go.
"""

from itertools import compress, pairwise

import numpy as np

from klausel.formats.page import FURNITURE, Zone
from klausel.inference.sparse import Floats
from klausel.segment.cues import StockLine, Title
from klausel.segment.layout import Layout
from klausel.segment.lines import Line, Mask, look
from klausel.segment.numbers import Number

_TITLE_REACH = 8  # lines between a title and its text, without the links of a table of contents
_LEAST_CLAUSE = 40  # characters
_MENU = 3  # links
_LONGEST_LIST = 12  # lines without a sentence; more are a menu
_LONGEST_ADDRESS = 5


def main_text(page: Layout) -> Mask:
    """What a page has to say, whether or not that is terms."""
    sizes = _sizes(page)
    text = ~page.is_link & ~_in_zones(page, sizes, FURNITURE)
    if not text.any():
        return ~page.is_link
    home, _ = _home(page, sizes * text)
    titles = [index for index, line in enumerate(page.lines) if line.block.heading_level == 1 and text[index]]
    if len(titles) == 1:  # beside a short text, even side boxes weigh much
        element, sums = int(page.elements.owners[titles[0]]), page.elements.sums(sizes * text * page.is_prose)
        while sums[element] < 0.55 * sums[0]:
            element = int(page.elements.parents[element])
        is_paragraph_below = page.is_prose & (sizes > 2 * _LEAST_CLAUSE) & (np.arange(len(text)) > titles[0])
        home = page.elements.holds(element) | (home & is_paragraph_below) if sums[0] else home
    return text & (home | (page.is_prose & (page.scores.lengths * page.scores.terms > _LEAST_CLAUSE)))


def extent(page: Layout, found: Mask) -> Mask:
    """`found` without its strays, and with the title, what lies between, and what goes on in the same way."""
    sizes = _sizes(page) * found
    # Beside short terms, the prices and links of side boxes would weigh enough to widen their home.
    is_term = _is_statement(page) | (page.is_prose & (page.scores.terms > 0.5))
    home, title = _home(page, sizes * np.where(is_term, 1, np.float32(0.05)))
    found = _without_strays(page, found, home, _in_zones(page, sizes, FURNITURE))
    if title is not None:
        if not (found & page.is_prose & (page.scores.terms > 0.5))[:title].any():
            found[:title] = False  # a menu and a banner, where a printed page has lost its markup
        found[title] = True

    apart = _in_zones(page, sizes, FURNITURE | Zone.FORM)
    akin = home & _akin(page, found) & ~apart
    texts = {line.folded for line in compress(page.lines, found)}
    is_control = (apart | page.is_link) & [
        line.folded not in texts for line in page.lines
    ]  # a table of contents is none
    inside, places = found.copy(), np.flatnonzero(found).tolist()
    for above, below in pairwise(places):
        gap = slice(above + 1, below)
        if below > above + 1 and is_control[gap].sum() < _MENU:
            inside[gap] = home[gap]
            continue
        for index in reversed(range(above + 1, below)):
            inside[index] = akin[index] and (inside[index + 1] or not page.lines[index].is_set_off)
    if title is None:
        inside[_reach(page, range(places[0] - 1, -1, -1), akin) : places[0]] = True
    inside[places[-1] : _reach(page, range(places[-1] + 1, len(found)), akin) + 1] = True
    return _once(page, inside)


def _once(page: Layout, inside: Mask) -> Mask:
    """A page that has lost its style sheet may show the terms twice: for wide screens, and for narrow ones."""
    places = np.flatnonzero(inside & page.is_prose).tolist()
    texts, half = [page.lines[index].block.text for index in places], len(places) // 2
    if half > 1 and texts[:half] == texts[half:]:
        inside[places[half - 1] + 1 : places[-1] + 1] = False
    return inside


def _sizes(page: Layout) -> Floats:
    """How much each line counts as text: names and prices count little, and links nothing."""
    return page.scores.lengths * np.where(page.is_prose, 1, np.float32(0.2)) * ~page.is_link


def _is_statement(page: Layout) -> Mask:
    return page.is_prose & (page.scores.lengths >= _LEAST_CLAUSE)


def _home(page: Layout, sizes: Floats) -> tuple[Mask, int | None]:
    """The lines of the element that holds nearly all of a text and its title; and that title."""
    element = page.elements.tightest(sizes, 0.9)
    text = page.elements.holds(element) & (sizes > 0)
    first, first_prose = int(text.argmax()), int((text & page.is_prose).argmax())
    above = [*np.flatnonzero(~page.is_link[:first])[-_TITLE_REACH:].tolist(), *range(first, first_prose)]
    ranks = [(rank, index) for index in above if (rank := _title_rank(page.lines[index]))]
    title = min(ranks)[1] if ranks else None
    return page.elements.holds(element if title is None else page.elements.widened(element, title)), title


def _title_rank(line: Line) -> int | None:
    """The lower, the surer it is the title. The main heading of a form is a checkout's."""
    if line.number or line.is_sentence:
        return None
    if line.title is Title.TERMS:
        return line.block.heading_level * 2 or 14
    return 3 if line.block.heading_level == 1 and not line.block.zones & Zone.FORM else None


def _in_zones(page: Layout, sizes: Floats, zones: Zone) -> Mask:
    """The lines in one of `zones`, unless most of the text is in that too."""
    others = sum(zone.value for zone in zones if sizes[page.zones & zone.value > 0].sum() < 0.5 * sizes.sum())
    return page.zones & others > 0


def _without_strays(page: Layout, found: Mask, home: Mask, furniture: Mask) -> Mask:
    """Away from home a line needs a sentence beside it. Above and below the text, furniture needs a whole clause."""
    runs = np.cumsum(~found | home)
    is_with_text = np.bincount(runs, found & ~home & _is_statement(page))[runs] > 0
    is_heading = np.array([line.is_set_off for line in page.lines])
    found = found & (home | is_with_text | (is_heading & np.append((found & home)[1:], False)))

    is_clause = page.is_prose & (page.scores.lengths * page.scores.terms > 3 * _LEAST_CLAUSE)
    in_menu = page.is_link & ~is_heading & [not (line.is_link and line.is_contact) for line in page.lines]
    places = np.flatnonzero(found & (is_clause | ~(furniture | in_menu)))
    if not len(places):
        return found
    rows = np.arange(len(found))
    return found & (rows >= places[0] - is_heading[places[0] - 1]) & (rows <= places[-1])


def _akin(page: Layout, found: Mask) -> Mask:
    """Lines in an element with some of the terms, or in a section that is headed like theirs or numbered on."""
    owners = page.elements.owners
    containers, depths = page.elements.parents[owners], page.elements.depths[owners].tolist()
    is_set_off = np.array([line.is_set_off for line in page.lines])
    is_root = np.zeros(len(page.elements.parents), dtype=np.bool_)
    is_root[containers[found & (page.is_prose | is_set_off)]] = True
    # A page builder wraps each paragraph by itself, and all alike.
    wrappings = list(zip(page.elements.shared(), depths, strict=True))
    of_terms = set(compress(wrappings, found & page.is_prose))
    akin = (found | is_root[containers] | is_root[owners] | [wrapping in of_terms for wrapping in wrappings]).tolist()
    looks = {(depths[index], look(page.lines[index])) for index in np.flatnonzero(found & is_set_off).tolist()}
    last: dict[str, Number] = {}
    for index, line in enumerate(page.lines):
        number = line.number
        if not akin[index]:
            is_next = bool(number and number.series in last and number.follows(last[number.series]))
            is_headed_alike = line.is_set_off and (depths[index], look(line)) in looks
            akin[index] = is_next or is_headed_alike
        if not akin[index] and index and akin[index - 1]:
            is_sibling = containers[index] == containers[index - 1]
            akin[index] = _goes_on(page.lines[index - 1], line, depths[index] - depths[index - 1], is_sibling)
        if akin[index] and number:
            last[number.series] = number
    return np.array(akin)


def _goes_on(above: Line, line: Line, deeper: int, is_sibling: bool) -> bool:
    """The text under a heading, and the lists and tables in it."""
    if line.is_link or line.block.heading_level:
        return False
    is_under_heading = above.is_set_off or bool(above.number and above.number.value and not above.is_sentence)
    enters_list = bool(line.block.list_depth or line.block.cells) and deeper > -3
    leaves_list = bool(above.block.list_depth or above.block.cells) and -3 < deeper < 0
    return is_sibling or is_under_heading or enters_list or leaves_list


def _reach(page: Layout, onward: range, akin: Mask) -> int:
    """The last line of `onward` up to which the terms go on, or else the line before it.

    Lines that are no sentences count if a sentence follows them, or if they are few and end the text.
    """
    reach = end = onward.start - onward.step
    room = _LONGEST_ADDRESS
    for index in onward:
        line = page.lines[index]
        if akin[index] and line.stock is StockLine.CREDIT and room < _LONGEST_LIST:
            return reach  # the lines above it are a footer's too
        if not akin[index] or line.stock is StockLine.CREDIT or (line.is_link and not line.is_contact):
            break
        if line.is_set_off or line.body.endswith(":"):
            room = _LONGEST_LIST
        if line.has_stop and line.is_sentence:
            reach, room = index, _LONGEST_ADDRESS
        elif abs(index - reach) > room:
            return reach
        if onward.step < 0 or not line.is_set_off or line.is_sentence:
            end = index
    return end
