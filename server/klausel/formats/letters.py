"""Terms that come in a letter or a mail: the greeting, the order and the customer's own details are none of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from klausel.formats.numbering import NUMBER
from klausel.formats.page import Block, Page
from klausel.lang import LANGUAGES, language_data

_OPENING = 40  # blocks
_LONGEST_LINE = 250  # characters; a longer paragraph is no line of a letter
_LONGEST_TITLE = 120
_LONGEST_COVER = 2_500  # characters of sentences before a title; more than that are terms without one
_LONGEST_ADDRESS = 7  # lines
_LONGEST_CONTENTS = 50
_POSTCODE = re.compile(r"(?<![\d-]-)\b\d{4,5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z\d] [A-Z\d]{3,4}\b")
_FIRST = re.compile(r"\b(?:1|I)\b")
_SENTENCE = re.compile(r"[^\W\d][.!?][)\"“”]?(?: |$)")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    choices = (choice for language in LANGUAGES for choice in language_data(language, "letters")[name])
    return re.compile("|".join(choices), re.IGNORECASE)


def _says(name: str, block: Block) -> bool:
    """`name` is a key of letters.toml."""
    return len(block.text) <= _LONGEST_LINE and bool(_pattern(name).search(block.text))


def is_personal(page: Page) -> bool:
    """Such as an invoice."""
    return any(_says("order", block) or _says("greeting", block) for block in page.blocks[:_OPENING])


def names_terms(text: str) -> bool:
    return bool(_pattern("terms").search(text))


def start_of_terms(blocks: Sequence[Block]) -> int | None:
    """The first title of terms, or else their first section, that has sentences under it."""
    for index, block in enumerate(blocks):
        if _opens_terms(block):
            texts = blocks[index + 1 : index + _LONGEST_CONTENTS]
            if not NUMBER.match(block.text) and not block.marker:
                texts = [below for below in texts if not _may_be_in_contents(below)]
            if any(_is_prose(below) and not _is_of_letter(below) for below in texts[:5]):
                return index
    return None


def without_letter(page: Page) -> Page:
    start, personal = end_of_cover(page.blocks), personal_blocks(page.blocks)
    blocks = (block for block, is_own in zip(page.blocks[start:], personal[start:], strict=True) if not is_own)
    return replace(page, blocks=tuple(blocks), edits=())


def end_of_cover(blocks: Sequence[Block]) -> int:
    """How many blocks come before the terms. Sentences there are their preamble, unless they are a letter's."""
    start = start_of_terms(blocks) or 0
    cover = blocks[:start]
    prose = sum(len(block.text) for block in cover if _is_prose(block))
    is_letter = any(_says("greeting", block) for block in cover)
    if start and names_terms(blocks[start].text) and not _FIRST.search(blocks[start].text):
        is_letter |= any(_is_of_letter(block) or is_about_order(cover, index) for index, block in enumerate(cover))
    return start if prose <= _LONGEST_COVER * is_letter else 0


def is_about_order(blocks: Sequence[Block], index: int) -> bool:
    """Its number, sum, customer or address. With no postcode below it, "Delivery address" heads a section of terms."""
    if not _says("address_label", blocks[index]):
        return _says("order", blocks[index]) or _says("customer", blocks[index])
    lines = takewhile(lambda below: not _is_prose(below), blocks[index + 1 : index + _LONGEST_ADDRESS])
    return any(_POSTCODE.search(line.text) or _pattern("item").search(line.text) for line in lines)


def personal_blocks(blocks: Sequence[Block]) -> list[bool]:
    """A personal line takes the short lines after it along: the rest of an address, or the goods of an order."""
    names, marks, in_letter = _customer_names(blocks), [], False
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        if _says("customer", block):
            marks.append(True)
            continue
        is_named = len(block.text) <= _LONGEST_TITLE and not names.isdisjoint(re.findall(r"[\w-]+", block.text))
        labels_address = below and _says("address_label", block) and not _is_prose(below)
        if is_named or labels_address or _is_of_letter(block):
            in_letter = True
        elif in_letter and (_is_prose(block) or _opens_terms(block) or (below and _is_section(block, below))):
            in_letter = False
        marks.append(in_letter)
    return marks


def _opens_terms(block: Block) -> bool:
    number = NUMBER.match(block.text) or NUMBER.match(block.marker)
    if number and number.lastgroup in ("section", "dotted", "plain", "roman") and _FIRST.search(number[0]):
        return not _pattern("item").search(block.text[:_LONGEST_LINE]) and (
            number.lastgroup != "plain" or not _is_prose(block)
        )
    if len(block.text) > _LONGEST_TITLE or block.linked > 0.5 or _is_of_letter(block) or "://" in block.text:
        return False
    return names_terms(block.text) and not block.text.endswith((".", ",", "!"))


def _may_be_in_contents(block: Block) -> bool:
    """A table of contents parts the title from the first sentence."""
    words = block.text[number.end() :] if (number := NUMBER.match(block.text)) else block.text
    return not (_is_prose(block) or _is_of_letter(block) or re.search(r"[\d@]", words))


def _is_prose(block: Block) -> bool:
    return len(block.text) > _LONGEST_LINE or (block.text.count(" ") > 4 and bool(_SENTENCE.search(block.text)))


def _is_of_letter(block: Block) -> bool:
    return any(_says(name, block) for name in ("greeting", "order", "customer", "closing", "envelope"))


def _customer_names(blocks: Sequence[Block]) -> set[str]:
    """The last word of a greeting, unless it is one for anybody."""
    greetings = (block.text for block in blocks[:_OPENING] if _says("greeting", block))
    names = {re.split("[,!:]", greeting)[0].rpartition(" ")[2] for greeting in greetings}
    return {name for name in names if len(name) > 2 and name.istitle() and not _pattern("anybody").fullmatch(name)}


def _is_section(block: Block, below: Block) -> bool:
    is_set_off = block.heading_level or block.bold > 0.9 or NUMBER.match(block.text) or not block.same_paragraph
    is_title = is_set_off and not re.search(r"\d{4}|\d[.,]\d\d\b|@|,", block.text)
    return bool(is_title and _is_prose(below) and not _is_of_letter(below))
