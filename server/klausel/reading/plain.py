"""Plain text to blocks."""

from klausel.reading.page import Block, Page, clean


def text_page(text: str) -> Page:
    return Page(tuple(Block(line) for line in map(clean, text.splitlines()) if line))
