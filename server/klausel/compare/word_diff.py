"""The words that two texts share, in order. difflib alone would take quadratic time on long ones."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

_LARGEST_TABLE = 90_000  # the product of two lengths that difflib is given
_DEEPEST = 8
_ANCHOR = 3  # words

Common = tuple[range, range]


def common_words(old: Sequence[str], new: Sequence[str], olds: range, news: range, depth: int = 0) -> Iterator[Common]:
    """Within `olds` and `news`."""
    head = _same_words(old, new, olds, news)
    tail = _same_words(old, new, olds[head:][::-1], news[head:][::-1])
    tail = tail if tail > 1 else 0  # the last full stop need not be that of the edited sentence
    if head:
        yield olds[:head], news[:head]
    a, b = olds[head : len(olds) - tail], news[head : len(news) - tail]
    if len(a) * len(b) <= _LARGEST_TABLE:
        matcher = SequenceMatcher(None, old[a.start : a.stop], new[b.start : b.stop], autojunk=False)
        yield from ((a[i : i + size], b[j : j + size]) for i, j, size in matcher.get_matching_blocks() if size)
    elif depth < _DEEPEST and (anchors := _anchors(old, new, a, b)):
        starts = [(a.start, b.start), *anchors]
        for (i, j), (old_end, new_end) in zip(starts, [*anchors, (a.stop, b.stop)], strict=True):
            yield from common_words(old, new, range(i, old_end), range(j, new_end), depth + 1)
    if tail:
        yield olds[-tail:], news[-tail:]


def _same_words(old: Sequence[str], new: Sequence[str], olds: range, news: range) -> int:
    pairs = enumerate(zip(olds, news, strict=False))
    return next((count for count, (i, j) in pairs if old[i] != new[j]), min(len(olds), len(news)))


def _anchors(old: Sequence[str], new: Sequence[str], olds: range, news: range) -> list[tuple[int, int]]:
    """The longest ascending series of phrases that are in both equally often, as in patience sorting."""
    old_phrases, new_phrases = _phrases(old, olds), _phrases(new, news)
    counts = [Counter(phrase for phrase, _ in phrases) for phrases in (old_phrases, new_phrases)]
    ends: list[int] = []  # of the best series of each length
    series: list[_Series] = []
    for (phrase, nth), j in new_phrases.items():
        if counts[0][phrase] == counts[1][phrase]:
            length = bisect_left(ends, i := old_phrases[phrase, nth])
            ends[length : length + 1] = [i]
            series[length : length + 1] = [((i, j), series[length - 1] if length else None)]
    found, link = [], series[-1] if series else None
    while link:
        anchor, link = link
        found.append(anchor)
    return found[::-1]


_Series = tuple[tuple[int, int], "_Series | None"]


def _phrases(keys: Sequence[str], words: range) -> dict[tuple[str, int], int]:
    """Where each phrase starts for the first time, for the second, and so on."""
    seen: Counter[str] = Counter()
    places = {}
    for start in words[: len(words) - _ANCHOR + 1]:
        phrase = " ".join(keys[start : start + _ANCHOR])
        places[phrase, seen[phrase]] = start
        seen[phrase] += 1
    return places
