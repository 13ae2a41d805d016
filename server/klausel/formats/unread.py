"""Says which part of an input was left out, and why."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten

from klausel.formats.page import Block, clean
from klausel.lang import FALLBACK_LANGUAGE, Wording, in_every_language
from klausel.report import Unread

_LONGEST_NAME = 100  # characters


def unread_pages(numbers: Sequence[int], reason: str) -> Unread:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    detail = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    display = in_every_language("unread_parts", "page" if len(numbers) == 1 else "pages", reason, detail=detail)
    return Unread("pages", detail, reason, display)


def unread_frame(address: str) -> Unread:
    """Without the query, which may hold a token."""
    name = "" if address.startswith("cid:") else clean(address.partition("?")[0])[:_LONGEST_NAME]
    display = in_every_language("unread_parts", "frame" if name else "nameless_frame", name=name)
    return Unread("frame", name, "missing", display)


def unread_attachment(name: str, reason: str, why: Wording) -> Unread:
    name = clean(name)[:_LONGEST_NAME]
    return Unread("attachment", name, reason, in_every_language("unread_parts", "attachment", name=name, why=why))


def within_attachment(part: Unread, name: str) -> Unread:
    name = clean(name)[:_LONGEST_NAME]
    display = in_every_language("unread_parts", "within_attachment", name=name, part=part.display)
    return Unread(part.what, f"{name}: {part.detail}", part.reason, display)


def unread_document(name: Wording) -> Unread:
    display = in_every_language("unread_parts", "document", name=name)
    return Unread("document", name[FALLBACK_LANGUAGE], "missing", display)


def unread_beside(block: Block) -> Unread:
    """It names the visible text, since hidden text may mislead."""
    words = opening_of(block)
    display = in_every_language("unread_parts", "beside", str(block.omission), opening=words)
    return Unread("passage", words, str(block.omission), display)


def opening_of(block: Block) -> str:
    return shorten(block.text[:200], 50, placeholder="…").rstrip("…") or block.text[:30]


def unread_ending() -> Unread:
    return Unread("ending", "", "cut_short", in_every_language("unread_parts", "cut_short"))


def unread_pictures() -> Unread:
    return Unread("pictures", "", "scanned", in_every_language("unread_parts", "pictures"))
