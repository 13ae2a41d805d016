"""Tells a seller's terms from the prose that most resembles them: contracts of work, statutes, licences, the press."""

from functools import cache

from klausel.inference.sparse import Floats
from klausel.lang.folding import folded
from klausel.segment.cues import reading_files
from klausel.segment.word_table import WordTable

_TRADE = "trade"
# How many words of a genre there may be to each of trade. Terms often grant a licence, and never employ anybody.
_LIMITS = {"employment": 0.6, "statute": 0.8, "licence": 2.0, "press": 0.7}
_PRESUMED = 3  # words of trade, so that a few stray ones of another genre decide nothing


@cache
def genre_words() -> WordTable:
    genres = [_TRADE, *_LIMITS]
    return WordTable.of_lists(genres, [folded(" ".join(f.genres[genre] for f in reading_files())) for genre in genres])


def is_other_genre(counts: Floats, doubt: float) -> bool:
    """`counts` has a row for each line. `doubt` raises the limits, for a page that calls itself terms."""
    totals = dict(zip(genre_words().columns, counts.sum(axis=0).tolist(), strict=True))
    return any(totals[genre] > doubt * limit * (totals[_TRADE] + _PRESUMED) for genre, limit in _LIMITS.items())
