"""Plain text to blocks: one per paragraph, however a mail program or an editor has wrapped and marked it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from klausel.formats.page import Block, Page, clean, with_windows_signs
from klausel.formats.superscripts import without_raised_digits
from klausel.formats.wrapping import Joiner, breaks_off, ends_sentence, looks_like_heading, opens_item
from klausel.limits import MAX_LINES, MAX_TEXT_CHARACTERS, InputTooLargeError

WRAP_WIDTHS = range(30, 161)

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_QUOTE_MARKS = re.compile(r"(?: {0,3}>){1,10} ?")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_RULE = re.compile(r"[-=~*#] ?(?:[-=~*#] ?){2,}")


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    width: int  # as it was written, with indentation and quote marks
    after_blank: bool
    heading_level: int = 0


def text_page(text: str) -> Page:
    """The text without the marks of mail and footnotes, and with broken words made whole."""
    written = split_lines(without_control_codes(text))
    return Page(tuple(_blocks(list(_lines(written)), keep_hyphens=False)))


def preformatted_page(text: str) -> Page:
    """The paragraphs of a `<pre>`. Every visible character stays, because positions in the page count them all."""
    written = split_lines(text)
    texts = [clean(line) for line in written]
    lines = [
        _Line(line, len(raw.rstrip()), after_blank=not above or any(map(_RULE.fullmatch, (above, line))))
        for raw, above, line in zip(written, ["", *texts], texts, strict=False)
        if line
    ]
    return Page(tuple(_blocks(lines, keep_hyphens=True)))


def without_control_codes(text: str) -> str:
    return with_windows_signs(_COLOUR_CODE.sub("", text)).replace("\0", "")


def split_lines(text: str) -> list[str]:
    if len(text) > 2 * MAX_TEXT_CHARACTERS:  # with room for white space, and before its pieces fill the memory
        raise InputTooLargeError.because("too_many_characters", limit=MAX_TEXT_CHARACTERS)
    written = text.replace("\r\r\n", "\n").splitlines()
    if len(written) > MAX_LINES:
        raise InputTooLargeError.because("too_many_lines", limit=MAX_LINES)
    return written


def _blocks(lines: Sequence[_Line], *, keep_hyphens: bool) -> Iterator[Block]:
    joiner = Joiner((line.text for line in lines), keep_hyphens=keep_hyphens)
    # Where blank lines are not in use, a line break is all that parts paragraphs.
    spaced = any(line.after_blank for line in lines[1:])
    for group in _paragraphs(lines):
        text = joiner.join([line.text for line in group])
        yield Block(text, heading_level=group[0].heading_level, same_paragraph=spaced and not group[0].after_blank)


def _lines(written: Sequence[str]) -> Iterator[_Line]:
    texts = _unquoted([clean(without_raised_digits(line)) for line in written])
    after_blank = True
    for raw, text, below in zip(written, texts, [*texts[1:], ""], strict=False):
        if not text or _RULE.fullmatch(text):
            after_blank = True
            continue
        line = _Line(text, len(raw.rstrip()), after_blank)
        if _UNDERLINE.fullmatch(below) and _can_be_underlined(line, below):
            line = replace(line, heading_level=1 if below[0] == "=" else 2)
        yield line
        after_blank = bool(line.heading_level)


def _can_be_underlined(line: _Line, dashes: str) -> bool:
    """Dashes below a paragraph are a rule, not an underline."""
    return abs(len(dashes) - len(line.text)) <= 2 or (line.after_blank and not line.text.endswith("."))


def _unquoted(texts: list[str]) -> list[str]:
    """Without a mail's "> ". A lone one is a bullet."""
    marks = [_QUOTE_MARKS.match(text) for text in texts]
    everywhere = 2 * sum(map(bool, marks)) > sum(map(bool, texts))
    return [
        text[mark.end() :] if mark and (everywhere or before or after) else text
        for text, before, mark, after in zip(texts, [None, *marks], marks, [*marks[1:], None], strict=False)
    ]


def _paragraphs(lines: Sequence[_Line]) -> list[list[_Line]]:
    width = _wrap_width(lines)
    paragraphs = [[line] for line in lines[:1]]
    for previous, line in pairwise(lines):
        if width and _continues(previous, line, width):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _wrap_width(lines: Sequence[_Line]) -> int | None:
    """The margin that explains most of the breaks in mid-sentence, or None if the text is not wrapped."""
    votes: Counter[int] = Counter()
    for previous, line in pairwise(lines):
        if previous.width in WRAP_WIDTHS and not line.after_blank and _runs_on(previous.text, line.text):
            votes.update(range(previous.width, min(_width_with_next_word(previous, line), WRAP_WIDTHS.stop)))
    if not votes:
        return None
    width = max(votes, key=lambda width: (votes[width], width))
    overlong = sum(line.width > 1.3 * width and " " in line.text for line in lines)
    return width if votes[width] > overlong else None


def _runs_on(previous: str, line: str) -> bool:
    return not ends_sentence(previous) and not opens_item(previous, line)


def _width_with_next_word(previous: _Line, line: _Line) -> int:
    return previous.width + 1 + len(line.text.partition(" ")[0])


def _continues(previous: _Line, line: _Line, width: int) -> bool:
    if line.after_blank or line.heading_level or opens_item(previous.text, line.text):
        return False
    if previous.width > 1.3 * width and " " in previous.text:
        return False
    if _width_with_next_word(previous, line) > width:
        return not (
            previous.text.endswith(".")
            and ends_sentence(previous.text)
            and line.width < 0.6 * width
            and looks_like_heading(line.text)
        )
    return previous.width > 0.7 * width and breaks_off(previous.text, line.text)  # copied from a PDF: no exact margin
