"""The demo shop's terms, made longer in three ways."""

from functools import cache
from html import escape

from klausel.formats import read_bytes
from klausel.install.extension import DEMO_FOLDER

SHAPES = ("longer", "deeper", "one paragraph")


@cache
def demo_texts() -> list[str]:
    return [escape(block.text) for block in read_bytes((DEMO_FOLDER / "agb.html").read_bytes(), "text/html").blocks]


def long_terms(shape: str, copies: int) -> str:
    if shape == "one paragraph":
        return f"<h1>AGB</h1>{' '.join(demo_texts() * copies)}"
    paragraphs = "".join(f"<p>{text}</p>" for text in demo_texts())
    return "<h1>AGB</h1>" + f"{'<div>' * 15 if shape == 'deeper' else ''}{paragraphs}" * copies
