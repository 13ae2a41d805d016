"""What the model sees of a sentence: several views of its words, most of them read through the shallow parse."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from klausel.classify.sentence_types.grammar import Keys, Parse, scrambled
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import SparseRows
from klausel.inference.tokens import Tokens

Places = NDArray[np.intp]
Found = tuple[Keys, Places]  # keys, and the sentence of each

# Each view is scaled to this length, so that a long sentence's many words do not drown its one verb.
VIEWS = {"words": 2.0, "main": 1.8, "crossed": 1.4, "skeleton": 0.5, "frame": 0.4, "edges": 0.9, "context": 0.7}

_PARTIES = ("seller", "customer", "name")
_CONTENT = ("word", "capitalised", "finite", "cue")
_DECISIVE = ("not", "only", "we", "you", *_PARTIES)
_SKELETON = ("start", "end", "finite", "cue", "to", "us", "also", "this", "by", *_DECISIVE)
_OPENING, _CLOSING = 5, 3


class _Views:
    """One method for each of `VIEWS`. A party's noun or name stands for its kind, so that any shop reads alike."""

    def __init__(self, parse: Parse, headings: Sequence[str]) -> None:
        self._parse, self._headings = parse, headings
        self._sentences = np.arange(parse.size)
        self._kinds = scrambled(parse.kinds.astype(np.uint64))
        is_party = parse.among(*_PARTIES)
        self._words = np.where(is_party, self._kinds, parse.words)
        self._stems = np.where(is_party, self._kinds, parse.stems)
        self._verb = self._first(self._kinds, parse.core, "finite")
        self._cue = self._first(self._kinds, parse.core, "cue")
        self._negation = self._first(self._kinds, parse.core, "not")
        self._polarity = _joined(self._negation, self._first(self._kinds, parse.main, "only"))
        self._frame = _joined(parse.subjects, self._verb, self._polarity)

    def words(self) -> list[Found]:
        everywhere = np.arange(len(self._words))
        return [*self._runs(self._words, everywhere, 1, 2), *self._runs(self._stems, everywhere, 1)]

    def main(self) -> list[Found]:
        """The main clause alone. Pairs at a distance catch a verb and its far-off particle or negation."""
        main, core = self._parse.main, self._parse.core
        telling = self._of_kind(main, *_CONTENT, *_DECISIVE)
        return [
            *self._runs(self._words, main, 1, 2),
            *self._runs(self._words, core, 1, 3),
            *self._runs(self._stems, core, 1),
            *(self._together(self._stems, telling, (0, distance)) for distance in (1, 2, 3)),
        ]

    def crossed(self) -> list[Found]:
        """Each word around the verb, with who acts and whether the verb is negated."""
        content = self._of_kind(self._parse.core, *_CONTENT)
        stems, rows = self._stems[content], self._parse.rows[content]
        traits = (self._parse.subjects, self._polarity, self._verb, self._frame)
        return [(_joined(stems, trait[rows]), rows) for trait in traits]

    def skeleton(self) -> list[Found]:
        bones = self._of_kind(self._parse.main, *_SKELETON)
        return [*self._runs(self._kinds, bones, 1, 2, 3, 4), *self._runs(self._kinds, self._parse.core, 2, 3)]

    def frame(self) -> list[Found]:
        subject, core, polarity = self._parse.subjects, self._parse.core, self._polarity
        combinations = (
            (subject,),
            (polarity,),
            (subject, polarity),
            (self._verb, polarity),
            (self._cue, polarity),
            (subject, self._verb),
            (self._frame,),
            (subject, self._cue, polarity),
            (self._frame, self._cue),
            (self._first(self._words, core, "finite"), self._negation),
            (self._first(self._words, core, "cue"), self._negation),
            (subject, self._first(self._kinds, self._parse.main, "not")),
        )
        return [(_joined(*parts), self._sentences) for parts in combinations]

    def edges(self) -> list[Found]:
        """How the main clause opens and closes, and the sentence's length."""
        main = self._parse.main
        rows, number = self._parse.rows[main], np.arange(len(main))
        opening = main[number - np.searchsorted(rows, rows) < _OPENING]
        closing = main[np.searchsorted(rows, rows, "right") - number <= _CLOSING]
        length = np.log2(np.bincount(self._parse.rows)).astype(np.uint64)
        return [
            *self._runs(self._words, opening, 1, 2, 3),
            *self._runs(self._kinds, opening, 2, 3, 4),
            *self._runs(self._words, closing, 1, 2),
            (length, self._sentences),
            (_joined(length, self._verb), self._sentences),
        ]

    def context(self) -> list[Found]:
        """The heading, and the sentence before."""
        heading, subject, later = Tokens(self._headings).words(1), self._parse.subjects, self._sentences[1:]
        earlier = self._parse.core[self._parse.rows[self._parse.core] < self._parse.size - 1]
        return [
            (heading.keys, heading.rows),
            *((trait[:-1], later) for trait in (subject, self._frame, self._cue)),
            (_joined(subject[:-1], subject[1:]), later),
            (self._stems[earlier], self._parse.rows[earlier] + 1),
        ]

    def _of_kind(self, places: Places, *names: str) -> Places:
        return places[self._parse.among(*names)[places]]

    def _first(self, keys: Keys, places: Places, *names: str) -> Keys:
        """For each sentence, the key of the first word of these kinds among these places, or 0."""
        places = self._of_kind(places, *names)
        rows, first = np.unique(self._parse.rows[places], return_index=True)
        firsts = np.zeros(self._parse.size, dtype=np.uint64)
        firsts[rows] = keys[places[first]]
        return firsts

    def _runs(self, keys: Keys, places: Places, *lengths: int) -> list[Found]:
        return [self._together(keys, places, range(length)) for length in lengths]

    def _together(self, keys: Keys, places: Places, offsets: Sequence[int]) -> Found:
        """Joins the keys that stand at these offsets from each of the places, within one sentence."""
        keys, rows = keys[places], self._parse.rows[places]
        count = max(0, len(places) - offsets[-1])
        within = rows[:count] == rows[offsets[-1] :]
        return _joined(*(keys[offset : offset + count] for offset in offsets))[within], rows[:count][within]


def sentence_grams(parse: Parse, headings: Sequence[str]) -> Grams:
    """The features of consecutive sentences, each under its heading. Row `i * len(VIEWS) + v` is view `v` of `i`."""
    views = _Views(parse, headings)
    found = [(view, keys, rows) for view, name in enumerate(VIEWS) for keys, rows in getattr(views, name)()]
    return Grams(
        np.concatenate([keys + np.uint64(number << 40) for number, (_, keys, _) in enumerate(found)]),
        np.concatenate([rows * len(VIEWS) + view for view, _, rows in found]),
        parse.size * len(VIEWS),
    )


def feature_matrix(grams: Grams, vocabulary: Vocabulary, scales: Mapping[str, float] = VIEWS) -> SparseRows:
    """One row per sentence, with its views side by side."""
    views = vocabulary.tfidf(grams)
    sentences, view = np.divmod(views.rows, len(VIEWS))
    values = views.values * np.array([scales[name] for name in VIEWS], dtype=np.float32)[view]
    return SparseRows(values, sentences, views.columns, (grams.size // len(VIEWS), len(vocabulary)))


def _joined(*parts: Keys) -> Keys:
    keys = parts[0]
    for part in parts[1:]:
        keys = scrambled(keys + np.uint64(1)) + part
    return keys
