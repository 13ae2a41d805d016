"""Terms that come in a letter or a mail: the greeting, the order and the customer's own details are none of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Block, Page
from klausel.lang import LANGUAGES, language_data

_OPENING = 40  # blocks
_LONGEST_LINE = 250  # characters; a longer paragraph is no line of a letter
_LONGEST_TITLE = 120
_LONGEST_COVER = 2_500  # characters of sentences before a title; more than that are terms without one
_SENTENCE = re.compile(r"[^\W\d][.!?][)\"“”]?(?: |$)")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    choices = (choice for language in LANGUAGES for choice in language_data(language, "letters")[name])
    return re.compile("|".join(choices), re.IGNORECASE)


def says(name: str, block: Block) -> bool:
    """`name` is a key of letters.toml."""
    return len(block.text) <= _LONGEST_LINE and bool(_pattern(name).search(block.text))


def is_letter(page: Page) -> bool:
    opening = page.blocks[:_OPENING]
    return any(says("greeting", block) for block in opening) and any(says("order", block) for block in opening)


def is_personal(page: Page) -> bool:
    """Such as an invoice."""
    return any(says("order", block) or says("greeting", block) for block in page.blocks[:_OPENING])


def names_terms(text: str) -> bool:
    return bool(_pattern("terms").search(text))


def start_of_terms(blocks: Sequence[Block]) -> int | None:
    """The first title of terms, or else their first section, that has sentences under it."""
    for index, block in enumerate(blocks):
        if _opens_terms(block) and any(
            _is_prose(below) and not _is_of_letter(below) for below in blocks[index + 1 : index + 6]
        ):
            return index
    return None


def without_letter(page: Page) -> Page:
    start = start_of_terms(page.blocks) or 0
    cover = page.blocks[:start]
    if sum(len(block.text) for block in cover if _is_prose(block)) > _LONGEST_COVER:
        start = 0
    return replace(page, blocks=tuple(_impersonal(page.blocks[start:], _customer_names(page.blocks))), edits=())


def _opens_terms(block: Block) -> bool:
    number = NUMBER.match(block.text) or NUMBER.match(block.marker)
    if number and number.lastgroup in ("section", "dotted", "plain", "roman") and re.search(r"\b(?:1|I)\b", number[0]):
        return not _pattern("item").search(block.text[:_LONGEST_LINE]) and (
            number.lastgroup != "plain" or not _is_prose(block)
        )
    if len(block.text) > _LONGEST_TITLE or block.linked > 0.5 or _is_of_letter(block) or "://" in block.text:
        return False
    return names_terms(block.text) and not block.text.endswith((".", ",", "!"))


def _is_prose(block: Block) -> bool:
    return len(block.text) > _LONGEST_LINE or (block.text.count(" ") > 4 and bool(_SENTENCE.search(block.text)))


def _is_of_letter(block: Block) -> bool:
    return any(says(name, block) for name in ("greeting", "order", "closing", "envelope"))


def _customer_names(blocks: Sequence[Block]) -> set[str]:
    """The last word of a greeting, unless it is one for anybody."""
    greetings = (block.text for block in blocks[:_OPENING] if says("greeting", block))
    names = {re.split("[,!:]", greeting)[0].rpartition(" ")[2] for greeting in greetings}
    return {name for name in names if len(name) > 2 and name.istitle() and not _pattern("anybody").fullmatch(name)}


def _impersonal(blocks: Sequence[Block], names: set[str]) -> Iterator[Block]:
    """A personal line takes the short lines after it along: the rest of an address, or the goods of an order."""
    in_letter = False
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        is_named = len(block.text) <= _LONGEST_TITLE and not names.isdisjoint(re.findall(r"[\w-]+", block.text))
        labels_address = below and says("address_label", block) and not _is_prose(below)
        if is_named or labels_address or _is_of_letter(block):
            in_letter = True
        elif _is_prose(block) or _opens_terms(block) or (below and _is_section(block, below)):
            in_letter = False
        if not in_letter:
            yield block


def _is_section(block: Block, below: Block) -> bool:
    is_set_off = block.heading_level or block.bold > 0.9 or NUMBER.match(block.text) or not block.same_paragraph
    is_title = is_set_off and not re.search(r"\d{4}|\d[.,]\d\d\b|@|,", block.text)
    return bool(is_title and _is_prose(below) and not _is_of_letter(below))
