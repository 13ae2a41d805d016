"""What Word works out while it draws, and mammoth does not: the numbers of paragraphs, and which text is hidden."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from klausel.formats.numbering import list_marker

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_EXTENT = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}extent"
_PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/main}blip"
_WRAPPERS = {_W + name for name in ("fldSimple", "customXml", "dir", "bdo")}  # mammoth drops them with their text
_UNSEEN = ("vanish", "strike", "dstrike")
_LIST_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = range(9)
_PLACEHOLDER = re.compile(r"%([1-9])")
_LARGE_PICTURE = 150 * 360_000**2  # square centimetres, in Word's unit: a quarter of a page


def write_as_shown(document: Element, numbering: Element, styles: Element) -> None:
    by_id = {style.get(f"{_W}styleId"): style for style in styles.iter(f"{_W}style")}
    lists = _Lists(numbering)
    for node in document.iter():
        if node.tag in _WRAPPERS:
            node.tag = f"{_W}ins"
    # In a table or a box, or on a coloured page, white text has a ground that its own look does not tell.
    on_paper = set(document.iterfind(f"{_W}body/{_W}p") if document.find(f"{_W}background") is None else ())
    for paragraph in list(document.iter(f"{_W}p")):
        sources = [paragraph, *_lineage(by_id, _value(paragraph, "pPr/pStyle"))]
        for run in [*paragraph.iterfind(f"{_W}r"), *paragraph.iterfind(f"*/{_W}r")]:
            looks = [run, *_lineage(by_id, _value(run, "rPr/rStyle")), *sources[1:]]
            is_unseen = any(_inherited(looks, f"rPr/{name}") not in (None, "0", "false", "off") for name in _UNSEEN)
            if is_unseen or (paragraph in on_paper and _is_white(looks, paragraph)):
                run.clear()
            elif _is_raised(looks):
                _set_superscript(run)
        list_id, level = (_inherited(sources, f"pPr/numPr/{name}") for name in ("numId", "ilvl"))
        is_shown = paragraph.find(f".//{_W}t") is not None or _value(paragraph, "pPr/rPr/del") is None
        if is_shown and (number := lists.next_number(list_id, int(level or 0))):
            _write_first(paragraph, f"{number} ")


def _is_white(looks: list[Element], paragraph: Element) -> bool:
    grounds = (_inherited([*looks, paragraph], path) for path in ("rPr/shd", "rPr/highlight", "pPr/shd", "pPr/framePr"))
    return _inherited(looks, "rPr/color") in ("FFFFFF", "ffffff") and all(ground is None for ground in grounds)


def _is_raised(looks: list[Element]) -> bool:
    lift = _inherited(looks, "rPr/position") or ""  # in half points
    return _inherited(looks, "rPr/vertAlign") == "superscript" or (lift.isdecimal() and int(lift[:4]) >= 4)


def _set_superscript(run: Element) -> None:
    """mammoth sees only the one that is set on the text itself."""
    for look in run.findall(f"{_W}rPr"):
        run.remove(look)
    SubElement(SubElement(run, f"{_W}rPr"), f"{_W}vertAlign", {f"{_W}val": "superscript"})


def paragraph_texts(part: Element) -> Iterator[str]:
    return (
        "".join(node.text or " " for node in paragraph.iter() if node.tag in (f"{_W}t", f"{_W}tab"))
        for paragraph in part.iterfind(f".//{_W}p")
    )


def has_large_picture(document: Element) -> bool:
    drawings = (drawing for drawing in document.iter(f"{_W}drawing") if drawing.find(f".//{_PICTURE}") is not None)
    sizes = (
        [extent.get(side, "") for side in ("cx", "cy")] for drawing in drawings for extent in drawing.iter(_EXTENT)
    )
    return any(x.isdecimal() and y.isdecimal() and int(x[:12]) * int(y[:12]) > _LARGE_PICTURE for x, y in sizes)


class _Lists:
    def __init__(self, numbering: Element) -> None:
        definitions = {node.get(f"{_W}abstractNumId"): node for node in numbering.iter(f"{_W}abstractNum")}
        self._lists = {
            node.get(f"{_W}numId"): (node, definitions[name])
            for node in numbering.iter(f"{_W}num")
            if (name := _value(node, "abstractNumId")) in definitions
        }
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)  # lists of one definition count on
        self._started: set[tuple[Element, int]] = set()

    def next_number(self, list_id: str | None, level: int) -> str:
        if list_id not in self._lists or level not in _LEVELS:
            return ""
        own, definition = self._lists[list_id]
        overrides = _by_level(own, "lvlOverride")
        levels = _by_level(definition, "lvl") | {
            depth: node for depth, override in overrides.items() for node in override.iterfind(f"{_W}lvl")
        }
        counts = self._counts[definition]

        def first(depth: int) -> int:
            return int(_value(overrides.get(depth), "startOverride") or _value(levels.get(depth), "start") or 1)

        def written(placeholder: re.Match[str]) -> str:
            depth = int(placeholder[1]) - 1
            style = _LIST_STYLES.get(_value(levels.get(depth), "numFmt") or "", "1")
            return list_marker(counts.get(depth, first(depth)), style).rstrip(".")

        restarts = (own, level) not in self._started and _value(overrides.get(level), "startOverride")
        self._started.add((own, level))
        counts[level] = counts[level] + 1 if level in counts and not restarts else first(level)
        for deeper in _LEVELS[level + 1 :]:
            counts.pop(deeper, None)
        if _value(levels.get(level), "numFmt") == "bullet":
            return "•"
        return _PLACEHOLDER.sub(written, (_value(levels.get(level), "lvlText") or "")[:60]).strip()


def _by_level(parent: Element, tag: str) -> dict[int, Element]:
    return {int(node.get(f"{_W}ilvl", 0)): node for node in parent[:30] if node.tag == _W + tag}


def _write_first(paragraph: Element, text: str) -> None:
    """In the type of the first word, so that a bold heading stays bold throughout."""
    run = Element(f"{_W}r")
    run.extend(paragraph.findall(f"{_W}r/{_W}rPr")[:1])
    SubElement(run, f"{_W}t").text = text
    paragraph.insert(len(paragraph.findall(f"{_W}pPr")), run)


def _lineage(styles: dict[str | None, Element], name: str | None) -> Iterator[Element]:
    for _ in _LEVELS:
        if name is None or name not in styles:
            return
        yield styles[name]
        name = _value(styles[name], "basedOn")


def _inherited(sources: list[Element], path: str) -> str | None:
    return next((value for source in sources if (value := _value(source, path)) is not None), None)


def _value(node: Element | None, path: str) -> str | None:
    """Empty for a switch, which is on without a value."""
    for name in path.split("/"):
        node = None if node is None else node.find(_W + name)
    return None if node is None else node.get(f"{_W}val", "")
