"""Some PDFs give a ligature the code of another character, so that "Geschäft" reads "GeschäE".

Which character differs from file to file. Each glyph is therefore judged by the words it stands in.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from klausel.formats.pdf.words import Glyph, Word
from klausel.lang import LANGUAGES, language_data

_LIGATURES = ("ffi", "ffl", "tti", "ff", "fi", "fl", "ft", "ti", "tt", "tf", "fb", "fh", "fk")
_ADDRESS = re.compile(r"://|www\.|\.(?:de|com|at|ch|eu|net|org|uk)\b")
_MIN_WIDTH = 0.45  # of the type size: two letters are wider than "/" or "."
_MIN_EVIDENCE = 4  # letters of known stems around the glyph, over all its places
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
    letters = {glyph: ligature for glyph, found in places.items() if (ligature := _ligature(glyph, found))}
    for word in words if letters else ():
        mended = {at: letters[glyph] for at, glyph in word.odd_glyphs.items() if glyph in letters}
        word.text = "".join(mended.get(at, character) for at, character in enumerate(word.text))


def _ligature(glyph: Glyph, places: Counter[tuple[str, str]]) -> str | None:
    character, _, width = glyph
    needed = _MIN_SHARE * places.total()
    # A real capital, digit or comma seldom has a letter on both sides. An exotic sign is suspect wherever it is.
    is_exotic = character > "\xff" and not unicodedata.category(character).startswith("P")
    inside = sum(count for (before, after), count in places.items() if before[-1:].isalpha() and after[:1].isalpha())
    if width < _MIN_WIDTH or (inside < needed and not is_exotic):
        return None
    votes: Counter[str] = Counter()
    evidence: Counter[str] = Counter()
    for (before, after), count in places.items():
        fitting = [
            (len(head + tail), ligature)
            for head, ligature, tail in _SETTINGS
            if before.endswith(head) and after.startswith(tail)
        ]
        if fitting:
            letters, ligature = max(fitting)
            votes[ligature] += count
            evidence[ligature] += letters
    return next(
        (best for best, count in votes.most_common(1) if count >= needed and evidence[best] >= _MIN_EVIDENCE), None
    )
