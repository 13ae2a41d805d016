"""How an element looks, as far as that changes what a person reads: by its tag, its classes and its style."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from klausel.formats.html.style_sheets import StyleSheets
from klausel.formats.html.tree import Element

_BY_TAG = {
    tag: declarations
    for declarations, tags in {
        "display:inline": "a abbr acronym bdi bdo big button cite code data dfn em font i img input ins kbd label mark "
        "nobr picture q samp slot small source span sub time tt var wbr br template script style",
        "display:inline;font-weight:bold": "b strong u",
        "display:inline;text-decoration:line-through": "del s strike",
        "display:inline;vertical-align:super": "sup",
        "display:block": "address article aside blockquote body caption center dd details dialog dir div dl embed "
        "fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe "
        "legend li main menu nav object ol p section summary table tbody td textarea tfoot thead tr ul select",
        "display:block;font-weight:bold": "th dt",
        "display:block;white-space:pre": "pre",
    }.items()
    for tag in tags.split()
}
# A saved or fetched page comes without its style sheets. Later entries win.
_BY_CLASS = {
    "display:block": r"d-block|block",
    "display:inline": r"(?:d-)?inline(?:-block)?",
    "gap:1em": r"gap-(?:x-)?[1-9]\d?|space-x-[1-9]\d?",
    "margin-left:1em": r"[mp][lsx]-[1-9]\d?",
    "margin-right:1em": r"[mp][rex]-[1-9]\d?",
    "display:none": r"(?:is-|u-|uk-|w3-|ng-)?(?:hidden|hide)|d-none|invisible|is--hidden|modal|sr-only|show-for-sr"
    r"|visually-?hidden|screen-reader-(?:text|only)|a-offscreen|tooltip-{0,2}_{0,2}(?:text|content|inner|body|box)"
    r"|(?:mobile|print)-only|only-(?:mobile|print)|(?:show|visible)-(?:on-)?(?:mobile|print)|visible-xs(?:-block)?"
    r"|show-for-small-only",
    "display:revert": r"d-(?:sm|md|lg|xl)-(?!none).+|(?:sm|md|lg|xl):(?:block|flex|grid|table.*|inline.*)",
    "display:none;": r"d-(?:sm|md|lg|xl)-none|(?:sm|md|lg|xl):hidden|desktop-hid(?:e|den)|large-up--?hide"
    r"|(?:\w{1,12}[-_])?(?:hidden|hide)[-_](?:on[-_])?(?:lg|desktop)",
    "font-size:0": r"material-(?:icons|symbols)(?:-\w{1,12})?",  # whose font draws the word "info" as a sign
    "text-decoration:line-through": r"(?:text-decoration-)?line-through|strike(?:-?through)?|struck|durchgestrichen"
    r"|(?:old|was|strike)[-_]?price|price[-_]{0,2}(?:old|was)|streichpreis|compare-at-price",
    "vertical-align:super": r"sup|superscript|align-super|(?:mso)?footnote-?ref(?:erence)?|fn-?ref|satznr|satznummer"
    r"|(?:price[-_]{1,2})?(?:cents|fraction)",
}
_CLASSES = re.compile("|".join(f"({names})" for names in _BY_CLASS.values()), re.IGNORECASE)
_CLASS_DECLARATIONS = tuple(_BY_CLASS)
_PRESENTATIONAL = frozenset("hidden popover role color bgcolor background".split())
_LENGTH = re.compile(r"(-?\d{1,6}(?:\.\d{1,6})?|-?\.\d{1,6})(px|pt|r?em|ch|%|)")
_PIXELS = {"px": 1, "pt": 1.33, "em": 16, "rem": 16, "ch": 8, "%": 0.16, "": 1}
_WORD_GAP = 2.5  # pixels
_NO_AREA = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)")
_WHITE = re.compile(r"white|#f{3,4}|#f{6}|rgba?\((?:255[, ]{0,2}){3}1?\)")
_NO_GROUND = ("", "none", "transparent")
_MAY_BE_WHITE = frozenset("div font li p small span".split())  # headings and links often lie on a picture
_LONGEST_ATTRIBUTE = 2_000


class Look(NamedTuple):
    is_block: bool | None  # None for an unknown tag that no style speaks of
    is_hidden: bool
    is_faded: bool  # which it may be only until the reader scrolls there
    is_blank: bool  # its own text has no size or no colour
    is_white: bool
    has_ground: bool  # other than white, or it may lie on top of something that has
    is_struck: bool
    is_raised: bool
    is_bold: bool
    keeps_lines: bool
    space_before: bool
    space_after: bool
    spaces_children: bool
    stacks_children: bool
    lines_up_children: bool


class Looks:
    def __init__(self, sheets: StyleSheets, *, guess: bool) -> None:
        """Without `guess`, the names of classes count for nothing."""
        self.knows_grounds = guess and sheets.are_complete
        self._sheets = sheets or None
        self._guess = guess
        self._look = cache(_look)  # not the module's, which would keep bits of pages
        self._by_classes = cache(_by_classes)
        self._known: dict[tuple[str, int, str], Look] = {}

    def of(self, element: Element) -> Look:
        rules = self._sheets.declarations(element) if self._sheets else ""
        key = element.tag, id(element.attributes), rules  # the parser shares equal attributes
        if (look := self._known.get(key)) is None:
            look = self._known[key] = self._worked_out(element, rules)
        return look

    def _worked_out(self, element: Element, rules: str) -> Look:
        attributes, usual, own = element.attributes, "", ""
        if attributes:
            own = attributes.get("style", "")[:_LONGEST_ATTRIBUTE]
            if self._guess and "class" in attributes:
                usual = self._by_classes(attributes["class"][:_LONGEST_ATTRIBUTE])
            if not _PRESENTATIONAL.isdisjoint(attributes):
                usual += self._presented(attributes)
        if element.tag == "dialog" and self._guess and "open" not in attributes:
            usual += ";display:none"
        if element.tag in _BY_TAG and not (usual or rules or own):
            return _look_of_tag(element.tag)
        return self._look(element.tag, usual, rules, own)

    def _presented(self, attributes: Mapping[str, str]) -> str:
        is_closed = "popover" in attributes or (self._guess and attributes.get("role") == "tooltip")
        ground = attributes.get("bgcolor") or attributes.get("background", "")
        colours = f";color:{attributes.get('color', '')[:30]};background:{ground[:30]}"
        return colours + ";display:none" * (is_closed or "hidden" in attributes)


def _by_classes(names: str) -> str:
    found = sorted(known.lastindex or 0 for name in names.split() if (known := _CLASSES.fullmatch(name)))
    return ";".join(_CLASS_DECLARATIONS[group - 1] for group in found)


@cache
def _look_of_tag(tag: str) -> Look:
    return _look(tag)


def _look(tag: str, *declarations: str) -> Look:
    usual = _BY_TAG.get(tag, "display:inline" if ":" in tag else "")  # Word's <o:p> is inline
    style = _cascade(";".join((usual, *declarations)))
    get = style.get
    display = get("display", "")
    is_hidden = display == "none" or _is_out_of_sight(style)
    if display in ("none", "revert", "contents", "inherit", "initial", "unset"):
        display = _cascade(usual).get("display", "")
    is_flex, is_column = display.endswith("flex"), "column" in get("flex-direction", "") + get("flex-flow", "")
    is_grid = display.endswith("grid")
    align, lift = get("vertical-align", ""), -_pixels(get("top")) if get("position") == "relative" else 0
    is_lifted = align in ("top", "text-top") or _pixels(align) > 1 or lift > 1
    grounds = get("background", ""), get("background-color", ""), get("background-image", "")
    return Look(
        is_block=not display.startswith("inline") if display else None,
        is_hidden=is_hidden,
        is_faded=get("opacity") in ("0", "0.0", "0%"),
        is_blank=get("font-size") in ("0", "0px", "0pt", "0em")
        or (get("color") == "transparent" and "background-clip" not in "".join(style)),
        is_white=tag in _MAY_BE_WHITE and bool(_WHITE.fullmatch(get("color", ""))),
        has_ground=get("position", "static") != "static"
        or any(ground not in _NO_GROUND and not _WHITE.fullmatch(ground) for ground in grounds),
        is_struck="line-through" in get("text-decoration", ""),
        is_raised=align == "super" or (is_lifted and "font-size" in style and _is_small(style["font-size"])),
        is_bold=get("font-weight", "").startswith(("bold", "600", "700", "800", "900")),
        keeps_lines=get("white-space", "").startswith(("pre", "break-spaces")),
        space_before=_side(style, "left", "start") >= _WORD_GAP,
        space_after=_side(style, "right", "end") >= _WORD_GAP,
        spaces_children=is_grid or "gap" in style or "column-gap" in style or "space" in get("justify-content", ""),
        stacks_children=(is_flex and is_column)
        or (is_grid and not any("column" in name for name in style) and "column" not in get("grid-auto-flow", "")),
        lines_up_children=is_flex and not is_column,
    )


def _cascade(declarations: str) -> dict[str, str]:
    style: dict[str, str] = {}
    important: dict[str, str] = {}
    for declaration in declarations.lower().split(";"):
        name, _, written = declaration.partition(":")
        value, urgent, _ = written.partition("!")
        (important if urgent else style)[name.strip().replace("decoration-line", "decoration")] = value.strip()
    return style | important


def _is_out_of_sight(style: dict[str, str]) -> bool:
    get = style.get
    if get("visibility") in ("hidden", "collapse") or get("content-visibility") == "hidden":
        return True
    if _NO_AREA.match(get("clip") or get("clip-path") or ""):
        return True
    if "hidden" in (get("overflow"), get("overflow-y")):
        sizes = (get(name) for name in ("height", "max-height", "width", "max-width"))
        if any(size in ("0", "0px", "1px") for size in sizes):
            return True
    is_placed = get("position") in ("absolute", "fixed")
    return _pixels(get("text-indent")) < -900 or (is_placed and min(_pixels(get("left")), _pixels(get("top"))) < -900)


def _is_small(size: str) -> bool:
    return "small" in size or 0 < _pixels(size) <= 13


def _side(style: dict[str, str], physical: str, logical: str) -> float:
    """The margin and the padding on one side, in pixels."""
    total = 0.0
    for box in ("margin", "padding"):
        around = style.get(box, "0").split() or ["0"]
        short = around[3 if physical == "left" and len(around) == 4 else min(1, len(around) - 1)]
        names = (f"{box}-{physical}", f"{box}-inline-{logical}", f"{box}-inline")
        total += _pixels(next((style[name] for name in names if name in style), short))
    return total


def _pixels(length: str | None) -> float:
    measure = _LENGTH.match(length) if length else None
    return float(measure[1]) * _PIXELS[measure[2]] if measure else 0
