"""A page's characters as PDFium gives them, in fragments: words, or those parts of a word that are set alike."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise, repeat
from typing import Any

import pypdfium2.raw as pdfium

from klausel.formats.pdf.geometry import upright
from klausel.formats.pdf.words import Fragment, Glyph, Type

# PDFium's \x02 is a hyphen at a line's end, after which it goes on without a line break.
_WORD = re.compile(r"(?:[^\s\x00\x02]|[\x1c-\x1f])+\x02?|\x02")
_LETTERS_APART = re.compile(r"(?<=[^\W\d] )[^\W\d]{1,2}\b|(?<=\w )\.\s")
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|fett|-bd|cmbx|sfbx", re.IGNORECASE)
_ODD_GLYPH = re.compile(r"[^a-zäöüß\x02\xad‐-]")
_LOWER_CASE = re.compile(r"[a-zäöüß]")
_NO_WRITING = re.compile(r"[\x00\x01\x03-\x08\x0b\x0e-\x1a\ue000-\uf8ff\ufffd]")
_ACCENTS = dict(zip("¨´`ˆ˜¸˚ˇ", "\u0308\u0301\u0300\u0302\u0303\u0327\u030a\u030c", strict=True))
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_BEARS_ACCENTS = frozenset("aeiıouycnszAEIOUYCNSZ")
_ACCENT_REACH = 200  # characters; PDFium may give an accent only at the end of its line
# TeX's bitmap fonts have no name, and do not say what their codes mean.
_TEX_CODES = dict(zip("\x10\x11\x12\x13\x14\x15\x16\x1b\x1c\x1d\x1e\x1f\x9f\xbf\xff", "“”„«»–—ﬀﬁﬂﬃﬄ§€ß", strict=True))
_TEX_SPELLING = str.maketrans(_TEX_CODES)
_TEX_EURO_FONT = "feym"


def address_of(page_object: Any) -> int:
    return ctypes.c_void_p.from_buffer(page_object).value or 0


def usual_rotation(text_page: Any) -> int:
    """In degrees, by which the page must be turned for most of its text to be upright."""
    count, matrix, turns = text_page.count_chars(), pdfium.FS_MATRIX(), Counter[int]()
    for index in range(0, count, count // 40 + 1):
        if not pdfium.FPDFText_IsGenerated(text_page, index) and pdfium.FPDFText_GetMatrix(text_page, index, matrix):
            turns[round(_angle(matrix) / 90) % 4] += 1
    return 90 * max(turns, key=turns.__getitem__, default=0)


def _angle(matrix: Any) -> int:
    turn = math.atan2(matrix.b, matrix.a)
    return 0 if math.isnan(turn) else round(math.degrees(turn))


class Characters:
    """By PDFium's index."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        self._types: dict[int, Type] = {}
        self._angle = 0
        codes = map(pdfium.FPDFText_GetUnicode, repeat(self._page), range(text_page.count_chars()))
        self._text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
        spaces = [space.start() for space in islice(re.finditer(" ", self._text), 200)]
        # As opposed to gaps, from which PDFium guesses them.
        self._has_own_spaces = 4 * sum(not self._is_guessed(space) for space in spaces) > len(spaces)

    def word_count(self) -> int:
        return sum(1 for _ in _WORD.finditer(self._text))

    def is_garbled(self) -> bool:
        """A font that does not say which letters its glyphs are gives their numbers."""
        return len(self._text) > 200 and len(_NO_WRITING.findall(self._text)) > 0.08 * len(self._text)

    def fragments(self) -> tuple[int, list[Fragment]]:
        """With the angle of most. What runs in another direction is a watermark or a note in the margin."""
        self._place_accents()
        words = [(match, self._type_at(match.start())) for match in _WORD.finditer(self._text)]
        angles = Counter(kind.angle for _, kind in words)
        self._angle = max(angles, key=angles.__getitem__, default=0)
        fragments = [
            fragment
            for match, kind in words
            if abs(kind.angle - self._angle) <= 3
            for fragment in self._fragments(match, kind)
            if math.isfinite(fragment.left + fragment.right + fragment.y + fragment.size)  # or scaled off any page
        ]
        return self._angle, fragments

    def _fragments(self, word: re.Match[str], kind: Type) -> Iterator[Fragment]:
        start, end = word.span()
        before = self._text[start - 1 : start]
        after_space = True if before.isspace() and not self._is_guessed(start - 1) else None
        is_doubtful = (
            before == " " and not after_space and (self._has_own_spaces or _LETTERS_APART.match(self._text, start))
        )
        if is_doubtful and self._is_misguessed(start - 1, kind.size):
            after_space = False
        is_uniform = end - start == 1 or self._type_at(end - 1) is kind
        runs = [(kind, range(start, end))] if is_uniform else groupby(range(start, end), self._type_at)
        has_lower_case = _LOWER_CASE.search(word[0])
        for run_type, run in runs:
            indices = list(run)
            fragment = self._fragment(indices[0], indices[-1] + 1, run_type, after_space)
            for odd in _ODD_GLYPH.finditer(fragment.text) if has_lower_case else ():
                fragment.odd_glyphs[odd.start()] = self._glyph(indices[0] + odd.start(), run_type)
            yield fragment
            after_space = False

    def _is_guessed(self, index: int) -> bool:
        return bool(pdfium.FPDFText_IsGenerated(self._page, index))

    def _is_misguessed(self, space: int, size: float) -> bool:
        """PDFium takes letters that are spaced out for words, and a line's last hyphen for a dash if it stands off."""
        around = range(max(space - 3, 0), min(space + 4, len(self._text)))
        if self._text[space - 1].isspace() or space - 1 not in around:
            return False
        near = pairwise(index for index in around if not self._is_guessed(index))
        gaps = {(a, b): (self._extent(b)[0] - self._extent(a)[1]) / size for a, b in near}
        own = gaps.pop((space - 1, space + 1), 1)
        if self._text.startswith(("-\r", "\x02"), space + 1):
            return own < 0.18
        return own < 0.6 and min(gaps.values(), default=0) > max(0.03, own - 0.12)

    def _fragment(self, start: int, end: int, kind: Type, after_space: bool | None) -> Fragment:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, start, x, y)
        left, _, baseline, _ = upright((x.value, y.value, x.value, y.value), self._angle)
        text = self._text[start:end].replace("\x02", "-")
        if not kind.font:
            text = text.translate(_TEX_SPELLING)
        elif _TEX_EURO_FONT in kind.font.lower():
            text = text.replace("e", "€")
        right = max(left, self._extent(end - 1)[1])
        return Fragment(
            text, left, right, baseline, kind.size, kind.is_bold, {}, type=kind, start=start, after_space=after_space
        )

    def cut(self, fragment: Fragment) -> Iterator[Fragment]:
        """Into single characters."""
        for offset, character in enumerate(fragment.text):
            left, right = self._extent(fragment.start + offset)
            after_space = fragment.after_space if offset == 0 else False
            yield replace(fragment, text=character, left=left, right=right, odd_glyphs={}, after_space=after_space)

    def _place_accents(self) -> None:
        """TeX draws "ä" as "¨" over "a". One that stands over no letter stays: it may serve as an apostrophe."""
        accents = list(islice(_ACCENT.finditer(self._text), len(self._text) // 20 + 5))
        letters = list(self._text) if accents else []
        for accent in accents:
            at = accent.start()
            near = (*range(at + 1, min(at + 4, len(letters))), *range(at - 1, max(at - _ACCENT_REACH, -1), -1))
            x, y = self._centre(at)
            for index in (index for index in near if letters[index] in _BEARS_ACCENTS):
                box = self._box(index)
                if box.left < x < box.right and box.bottom < y < box.top + 0.3 * (box.top - box.bottom):
                    composed = unicodedata.normalize("NFC", letters[index].replace("ı", "i") + _ACCENTS[accent[0]])
                    letters[index], letters[at] = composed[0], "\0"
                    break
        self._text = "".join(letters) or self._text

    def _glyph(self, index: int, kind: Type) -> Glyph:
        left, right = self._extent(index)
        return self._text[index], kind.font, round((right - left) / kind.size, 2)

    def _box(self, index: int) -> Any:
        pdfium.FPDFText_GetLooseCharBox(self._page, index, box := pdfium.FS_RECTF())
        return box

    def _centre(self, index: int) -> tuple[float, float]:
        box = self._box(index)
        return (box.left + box.right) / 2, (box.bottom + box.top) / 2

    def _extent(self, index: int) -> tuple[float, float]:
        box = self._box(index)
        return upright((box.left, box.bottom, box.right, box.top), self._angle)[:2]

    def _type_at(self, index: int) -> Type:
        text_object = pdfium.FPDFText_GetTextObject(self._page, index)
        address = address_of(text_object)
        if address not in self._types:
            name, matrix = ctypes.create_string_buffer(128), pdfium.FS_MATRIX()
            red, green, blue, alpha = (ctypes.c_uint(value) for value in (0, 0, 0, 255))
            pdfium.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
            pdfium.FPDFText_GetMatrix(self._page, index, matrix)
            mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
            if mode == pdfium.FPDF_TEXTRENDERMODE_FILL:
                pdfium.FPDFPageObj_GetFillColor(text_object, red, green, blue, alpha)
            font = name.value.decode("latin-1")
            self._types[address] = Type(
                address,
                font,
                size=max(abs(pdfium.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d), 1.0),
                is_bold=bool(_BOLD_NAME.search(font)) or 600 <= pdfium.FPDFText_GetFontWeight(self._page, index) <= 900,
                is_white=min(red.value, green.value, blue.value) > 245,
                is_invisible=mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or alpha.value == 0,
                angle=_angle(matrix),
            )
        return self._types[address]
