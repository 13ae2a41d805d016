"""Links the sentences that both editions have, wherever they stand and however they are cut into lines."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from klausel.compare.edition import Edition
from klausel.compare.sides import Side
from klausel.compare.words import cue_words, is_number

_OPENING = 24  # characters by which a sentence is found that ends elsewhere in the other edition
_RIVALS = 4  # places that are tried for a sentence that occurs many times
_LONGEST_STRETCH = 200  # sentences between two places where both editions start one
_LONGEST_VALUE = 4  # words

_Run = list[tuple[range, range]]
"""Stretches of equal text, as old and as new sentences."""


class SameSentences:
    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        self._at_offset = {offset: sentence for sentence, offset in enumerate(old.edition.offsets)}
        self._old_places, self._new_places = list(_places(old.edition)), list(_places(new.edition))
        self._known_places = set(self._old_places)

    def link(self, least: int, *, beware_of_swaps: bool = True) -> None:
        """Only runs of at least so many sentences, which is how the right one of two equal sentences is found."""
        old, new = self._old.edition, self._new.edition
        index: defaultdict[str, list[int]] = defaultdict(list)
        for sentence, words in enumerate(old.sentences):
            for key in _keys(old, sentence) if self._old.is_free(words) else ():
                index[key].append(sentence)
        for sentence, words in enumerate(new.sentences):
            if not self._new.is_free(words):
                continue
            starts = dict.fromkeys(start for key in _keys(new, sentence) for start in self._rivals(index[key], words))
            best = max((self._run(start, sentence, beware_of_swaps) for start in starts), key=len, default=[])
            for olds, news in best if len(best) >= least else ():
                self._old.link(_words(old, olds), _words(new, news))

    def _rivals(self, sentences: list[int], words: range) -> list[int]:
        """The nearest after the place that the text above leads to, and the last that is still free."""
        old, above = self._old.edition, self._new.partner(words.start - 1)
        while sentences and not self._old.is_free(old.sentences[sentences[-1]]):
            sentences.pop()
        after = 0 if above is None or above < 0 else bisect_left(sentences, old.words[above].sentence + 1)
        return sentences[after : after + _RIVALS] + sentences[-1:]

    def _run(self, old_start: int, new_start: int, beware_of_swaps: bool) -> _Run:
        old, new, run = self._old.edition, self._new.edition, _Run()
        offset = old.offsets[old_start]
        for sentence in range(new_start, len(new.sentences)):
            key = new.sentence_keys[sentence]
            if sentence - new_start > _LONGEST_STRETCH or not old.stream.startswith(key, offset):
                break
            offset += len(key)
            if (old_end := self._at_offset.get(offset)) is None:
                continue
            olds, news = range(old_start, old_end), range(new_start, sentence + 1)
            is_free = self._old.is_free(_words(old, olds)) and self._new.is_free(_words(new, news))
            if not is_free or (beware_of_swaps and self._is_swapped(old_start, new_start)):
                break
            run.append((olds, news))
            old_start, new_start = old_end, sentence + 1
        return run

    def _is_swapped(self, old: int, new: int) -> bool:
        """Where two sentences differ only in a number or a "not", trading places is a change to both."""
        place = self._new_places[new]
        return place != self._old_places[old] and place in self._known_places


def _keys(edition: Edition, sentence: int) -> set[str]:
    start = edition.offsets[sentence]
    return {edition.sentence_keys[sentence], edition.stream[start : start + _OPENING]}


def _words(edition: Edition, sentences: range) -> range:
    return range(edition.sentences[sentences[0]].start, edition.sentences[sentences[-1]].stop)


def _places(edition: Edition) -> Iterator[tuple[str, str]]:
    """For each sentence what it stands under, and what it says but for numbers and negations."""
    heading = above = ""
    negations = cue_words("negations")
    for words, key in zip(edition.sentences, edition.sentence_keys, strict=True):
        keys, layout = edition.keys[words.start : words.stop], edition.line_of(words.start).layout
        is_listed = layout.marker or layout.cells or words.start in edition.numbering
        is_value = len(keys) <= _LONGEST_VALUE and not is_listed and any(map(is_number, keys[: 2 - keys[0].isalpha()]))
        yield above if is_value else heading, "".join(k for k in keys if not is_number(k) and k not in negations)
        heading, above = key if layout.role == "heading" else heading, key
