"""Format 1, of release 0.1.0: clauses and headings. It does not name itself, so it is known by its build."""

from dataclasses import replace

from klausel.formats.html.tree import Element
from klausel.formats.numbering import NUMBER
from klausel.formats.page import Block, Page, clean
from klausel.formats.positions import EditedText

_PART, _HEADING = 2, 3  # levels


def copy_page(body: Element) -> Page | None:
    header, main = body.child("header"), body.child("main")
    if not (header and main and (first := header.child("p")) and first.child("time")):
        return None
    clauses = [element for element in main.elements() if _wording(element)]
    if not clauses or [element.attributes.get("id") for element in clauses] != [
        f"clause-{n}" for n in range(len(clauses))
    ]:
        return None
    blocks: list[Block] = []
    text = EditedText()
    text.replace(header.text(), "")
    for element in main.elements():
        wording, note = _wording(element), element.child("p")
        if wording and note:
            text.replace(note.text(), "")
            text.keep(wording.text())
            blocks += _clause(wording.text(), note.text())
        elif element.tag == "h3" and (heading := clean(element.text())):
            text.keep(heading)
            if blocks and blocks[-1].heading_level:
                blocks[-1] = replace(blocks[-1], heading_level=_PART)
            blocks.append(Block(heading, heading_level=_HEADING))
        else:
            text.replace(element.text(), "")
    language = (_wording(clauses[0]) or main).attributes.get("lang", "")
    return Page(tuple(blocks), language=language, edits=tuple(text.edits), only_terms=True)


def _clause(wording: str, note: str) -> list[Block]:
    """The note starts with its citation, whose last part may be a number that only a list drew: "§ 6 (1)"."""
    lines = [line for line in map(clean, wording.split("\n")) if line]
    citation = clean(note).partition(" · ")[0]
    first = NUMBER.match(citation) or NUMBER.match(f"{citation}.")
    own = citation[first.end() :].strip() or (citation if first.lastgroup == "dotted" else "") if first else ""
    marker = own if NUMBER.fullmatch(own) else ""
    return [Block(line, same_paragraph=index > 0, marker="" if index else marker) for index, line in enumerate(lines)]


def _wording(element: Element) -> Element | None:
    children = element.elements() if "clause" in element.attributes.get("class", "").split() else []
    return children[1] if [child.attributes.get("class") for child in children] == ["note", "wording"] else None
