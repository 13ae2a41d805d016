"""Which elements a tag opens and ends, where the markup leaves tags out or has too many."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from klausel.formats.html.tree import TreeBuilder

Tags = tuple[str, ...]

_VOID = frozenset("area base basefont br col embed frame hr img input keygen link meta param source track wbr".split())
_OF_HEAD = frozenset("base link meta noscript script style template title".split())
_OUTERMOST = frozenset(("html", "head", "body"))
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ROW_GROUPS = ("thead", "tbody", "tfoot")
_CELLS = ("td", "th", "caption")
_BLOCKS = (
    *_HEADINGS,
    *"address article aside blockquote center dd details dialog div dl dt fieldset figcaption figure footer".split(),
    *"header hgroup li main menu nav ol p pre section summary ul".split(),
)

# Walls: a tag does not reach an element that lies outside one of these.
_SEALED = ("template", "noscript")
_TABLE = (*_SEALED, "table")
_BOX = (*_TABLE, *_CELLS, "object")
_LIST = (*_BOX, "ul", "ol", "menu", "dl")

_PARAGRAPH = (("p",), (*_BOX, "button", "svg"))
_ENDED_BY_START: dict[str, tuple[tuple[Tags, Tags], ...]] = {  # what is ended, and the walls
    **dict.fromkeys((*_BLOCKS, "form", "hr", "table"), (_PARAGRAPH,)),
    **dict.fromkeys(_HEADINGS, (_PARAGRAPH, (_HEADINGS, (*_BOX, "div", "section", "li")))),
    "li": ((("li",), _LIST), _PARAGRAPH),
    **dict.fromkeys(("dt", "dd"), ((("dt", "dd"), _LIST), _PARAGRAPH)),
    **dict.fromkeys(_CELLS, ((_CELLS, _TABLE),)),
    "tr": ((_CELLS, _TABLE), (("tr", "colgroup"), _TABLE)),
    **dict.fromkeys(_ROW_GROUPS, ((_CELLS, _TABLE), (("tr", "colgroup"), _TABLE), (_ROW_GROUPS, _TABLE))),
    "option": ((("option",), _BOX),),
    "a": ((("a",), (*_BOX, "div", "li", "p")),),
}
_WALLS_OF_END = {
    **dict.fromkeys((*_BLOCKS, "button", "object", "select", "svg"), _BOX),
    **dict.fromkeys((*_CELLS, *_ROW_GROUPS, "tr"), _TABLE),
    **dict.fromkeys(_SEALED, ()),
    "table": _SEALED,
    "li": _LIST,
}
_WALLS_OF_INLINE_END = (*_BOX, "div")


class OpenElements:
    """Tells the builder of one <html> with one <body>, and ends every element that it starts."""

    def __init__(self, builder: TreeBuilder) -> None:
        self._builder = builder
        self._tags: list[str] = []
        self._depths: defaultdict[str, list[int]] = defaultdict(list)  # of the open elements, by tag
        self._has_body = False

    def start(self, tag: str, attributes: Mapping[str, str], closes_itself: bool = False) -> None:
        if tag in _OUTERMOST or not self._has_body:
            self._begin(tag, attributes)
            if tag in _OUTERMOST:
                return
        # A snapshot is the browser's own tree, in which a script may have put anything anywhere.
        if tag in _ENDED_BY_START and not self._builder.is_computed:
            for ended, walls in _ENDED_BY_START[tag]:
                self._end_innermost(ended, walls)
        if closes_itself or tag in _VOID:
            self._builder.start(tag, attributes)
            self._builder.end(tag)
        else:
            self._open(tag, attributes)

    def text(self, text: str) -> None:
        if not self._has_body and len(self._tags) < 2:
            if text.isspace():
                return
            self._begin("", {})
        self._builder.data(text)

    def end(self, tag: str) -> None:
        if tag in _OUTERMOST:
            return  # pages go on after these
        if self._tags and self._tags[-1] == tag:
            self._depths[self._tags.pop()].pop()
            self._builder.end(tag)
            return
        was_open = self._end_innermost(
            _HEADINGS if tag in _HEADINGS else (tag,), _WALLS_OF_END.get(tag, _WALLS_OF_INLINE_END)
        )
        if not was_open and tag in ("p", "br"):  # on their own, these break the line
            self.start(tag, {}, closes_itself=True)

    def end_all(self) -> None:
        self._end_from(0)

    def _begin(self, tag: str, attributes: Mapping[str, str]) -> None:
        """Opens <html> and <body> when they are due, whether or not the markup has them."""
        if not self._tags:
            self._open("html", attributes if tag == "html" else {})
        if not self._has_body and len(self._tags) == 1 and tag not in _OF_HEAD and tag not in ("html", "head"):
            self._has_body = True
            self._open("body", attributes if tag == "body" else {})

    def _open(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depths[tag].append(len(self._tags))
        self._tags.append(tag)
        self._builder.start(tag, attributes)

    def _innermost(self, tags: Iterable[str]) -> int:
        """Its depth, or 0 if none is open."""
        deepest = 0
        for tag in tags:
            if (depths := self._depths.get(tag)) and depths[-1] > deepest:
                deepest = depths[-1]
        return deepest

    def _end_innermost(self, tags: Tags, walls: Tags) -> bool:
        depth = self._innermost(tags)
        if not depth or depth < self._innermost(walls):
            return False
        self._end_from(depth)
        return True

    def _end_from(self, depth: int) -> None:
        while len(self._tags) > depth:
            self._depths[tag := self._tags.pop()].pop()
            self._builder.end(tag)
