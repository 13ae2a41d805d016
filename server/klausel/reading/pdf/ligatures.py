"""Some PDFs give a ligature the code of another character, so that "Geschäft" reads "GeschäE".

Which character differs from file to file. Each glyph is therefore judged by the words it stands in.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from klausel.lang import language_data
from klausel.reading.pdf.words import Glyph, Word
from klausel.report import LANGUAGES

_LIGATURES = ("ffi", "ffl", "tti", "ff", "fi", "fl", "ft", "ti", "tt", "tf", "fb", "fh", "fk")
_ADDRESS = re.compile(r"://|www\.|\.(?:de|com|at|ch|eu|net|org|uk)\b")
_MIN_SHARE = 0.25  # of a glyph's places must complete a known stem

# A ligature, with what a stem has before and after it.
_SETTINGS = [
    (stem[:at], ligature, stem[at + len(ligature) :])
    for language in LANGUAGES
    for stem in language_data(language, "wrapping")["ligature_stems"]
    for ligature in _LIGATURES
    for at in range(len(stem))
    if stem.startswith(ligature, at)
]


def mend_ligatures(words: Sequence[Word]) -> None:
    places: defaultdict[Glyph, Counter[tuple[str, str]]] = defaultdict(Counter)
    for word in words:
        for at, glyph in word.odd_glyphs.items() if not _ADDRESS.search(word.text) else ():
            places[glyph][word.text[max(at - 8, 0) : at].lower(), word.text[at + 1 : at + 9]] += 1
    letters = {glyph: ligature for glyph, found in places.items() if (ligature := _ligature(glyph[0], found))}
    for word in words if letters else ():
        mended = {at: letters[glyph] for at, glyph in word.odd_glyphs.items() if glyph in letters}
        word.text = "".join(mended.get(at, character) for at, character in enumerate(word.text))


def _ligature(character: str, places: Counter[tuple[str, str]]) -> str | None:
    needed = _MIN_SHARE * places.total()
    # A real capital, digit or full stop seldom has a letter on both sides. A sign that no text needs proves itself.
    inside = sum(count for (before, after), count in places.items() if before[-1:].isalpha() and after[:1].isalpha())
    if inside < needed and (character <= "\xff" or unicodedata.category(character)[0] == "P"):
        return None
    votes: Counter[str] = Counter()
    for (before, after), count in places.items():
        fitting = (s for s in _SETTINGS if before.endswith(s[0]) and after.startswith(s[2]))
        if best := max(fitting, key=lambda setting: len(setting[0] + setting[2]), default=None):
            votes[best[1]] += count
    return next((ligature for ligature, count in votes.most_common(1) if count >= needed), None)
