"""What the model sees of a sentence: several views of its words, most of them read through the shallow parse."""

from collections.abc import Mapping

import numpy as np

from klausel.classify.sentence_types.grammar import Parse
from klausel.classify.sentence_types.parties import CUSTOMER, FIRM, SELLER
from klausel.inference.hashing import Keys, scrambled
from klausel.inference.ngrams import Grams, Vocabulary
from klausel.inference.sparse import Indices, SparseRows
from klausel.segment.terms import Terms

Found = tuple[Keys, Indices]  # keys, and the sentence of each

# Each view is scaled to this length, so that a long sentence's many words do not drown its one verb.
VIEWS = {"words": 2.0, "main": 1.8, "crossed": 1.4, "skeleton": 0.5, "frame": 0.4, "edges": 0.9, "context": 0.7}

_PARTIES = (SELLER, CUSTOMER, FIRM)
_CONTENT = ("word", "capitalised", "finite", "cue")
_DECISIVE = ("not", "only", "we", "you", *_PARTIES)
_SKELETON = ("start", "end", "finite", "cue", "to", "us", "also", "this", "by", *_DECISIVE)
_OPENING, _CLOSING = 5, 3
_HEADING_WORDS = 16


class _Views:
    """One method for each of `VIEWS`. A party's noun or name stands for its class, so that any shop reads alike."""

    def __init__(self, parse: Parse, headings: Found) -> None:
        self._parse, self._headings = parse, headings
        self._sentences = np.arange(parse.size)
        self._classes = scrambled(parse.classes.astype(np.uint64))
        is_party = parse.among(*_PARTIES)
        self._words = np.where(is_party, self._classes, parse.words)
        self._stems = np.where(is_party, self._classes, parse.stems)
        self._verb = self._first(self._classes, parse.core, "finite")
        self._cue = self._first(self._classes, parse.core, "cue")
        self._negation = self._first(self._classes, parse.core, "not")
        self._polarity = _joined(self._negation, self._first(self._classes, parse.main, "only"))
        self._frame = _joined(parse.subjects, self._verb, self._polarity)

    def words(self) -> list[Found]:
        return [*self._runs(self._words, slice(None), 1, 2), (self._stems, self._parse.rows)]

    def main(self) -> list[Found]:
        """The main clause alone. Pairs at a distance catch a verb and its far-off particle or negation."""
        main, core = self._parse.main, self._parse.core
        telling = self._of_class(main, *_CONTENT, *_DECISIVE)
        stems, rows = self._stems[telling], self._parse.rows[telling]
        return [
            *self._runs(self._words, main, 1, 2),
            *self._runs(self._words, core, 1, 3),
            *self._runs(self._stems, core, 1),
            *(_within_sentences(_joined(stems[:-distance], stems[distance:]), rows) for distance in (1, 2, 3)),
        ]

    def crossed(self) -> list[Found]:
        """Each word around the verb, with who acts and whether the verb is negated."""
        content = self._of_class(self._parse.core, *_CONTENT)
        stems, rows = self._stems[content], self._parse.rows[content]
        traits = (self._parse.subjects, self._polarity, self._verb, self._frame)
        return [(_joined(stems, trait[rows]), rows) for trait in traits]

    def skeleton(self) -> list[Found]:
        bones = self._of_class(self._parse.main, *_SKELETON)
        return [*self._runs(self._classes, bones, 1, 2, 3, 4), *self._runs(self._classes, self._parse.core, 2, 3)]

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
            (subject, self._first(self._classes, self._parse.main, "not")),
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
            *self._runs(self._classes, opening, 2, 3, 4),
            *self._runs(self._words, closing, 1, 2),
            (length, self._sentences),
            (_joined(length, self._verb), self._sentences),
        ]

    def context(self) -> list[Found]:
        """The heading, and the sentence before."""
        subject, later = self._parse.subjects, self._sentences[1:]
        earlier = self._parse.core[self._parse.rows[self._parse.core] < self._parse.size - 1]
        return [
            self._headings,
            *((trait[:-1], later) for trait in (subject, self._frame, self._cue)),
            (_joined(subject[:-1], subject[1:]), later),
            (self._stems[earlier], self._parse.rows[earlier] + 1),
        ]

    def _of_class(self, places: Indices, *names: str) -> Indices:
        return places[self._parse.among(*names)[places]]

    def _first(self, keys: Keys, places: Indices, *names: str) -> Keys:
        """For each sentence, the key of the first word of these classes among these places, or 0."""
        places = self._of_class(places, *names)
        rows = self._parse.rows[places]
        firsts = np.zeros(self._parse.size, dtype=np.uint64)
        firsts[rows] = keys[places[np.searchsorted(rows, rows)]]
        return firsts

    def _runs(self, keys: Keys, places: Indices | slice, *lengths: int) -> list[Found]:
        """Runs of these lengths among the places, within one sentence. Each is built on the one shorter."""
        keys, rows = keys[places], self._parse.rows[places]
        runs, found = keys, []
        for length in range(1, lengths[-1] + 1):
            if length > 1:
                runs = _joined(runs[:-1], keys[length - 1 :])
            if length in lengths:
                found.append(_within_sentences(runs, rows))
        return found


def sentence_grams(terms: Terms, parse: Parse, sentences: slice = slice(None)) -> Grams:
    """The features of consecutive sentences. Row `i * len(VIEWS) + v` is view `v` of the `i`th of them."""
    parse = parse[sentences]
    views = _Views(parse, _heading_words(terms, sentences))
    found = [(view, keys, rows) for view, name in enumerate(VIEWS) for keys, rows in getattr(views, name)()]
    numbers, keys, rows = zip(*found, strict=True)
    counts = list(map(len, keys))
    salts = np.arange(len(found), dtype=np.uint64) << np.uint64(40)  # the same key in two features is two
    return Grams(
        np.concatenate(keys) + np.repeat(salts, counts),
        np.concatenate(rows) * len(VIEWS) + np.repeat(numbers, counts),
        parse.size * len(VIEWS),
    )


def feature_matrix(grams: Grams, vocabulary: Vocabulary, scales: Mapping[str, float] = VIEWS) -> SparseRows:
    """One row per sentence, with its views side by side."""
    views = vocabulary.tfidf(grams)
    sentences, view = np.divmod(views.rows, len(VIEWS))
    values = views.values * np.array([scales[name] for name in VIEWS], dtype=np.float32)[view]
    return SparseRows(values, sentences, views.columns, (grams.size // len(VIEWS), len(vocabulary)))


def _heading_words(terms: Terms, sentences: slice) -> Found:
    headings, rows = len(terms.sentences) + terms.owners[sentences], terms.tokens.word_rows
    starts = np.searchsorted(rows, headings)
    sentence, place = np.nonzero(np.arange(_HEADING_WORDS) < (np.searchsorted(rows, headings + 1) - starts)[:, None])
    return terms.tokens.word_keys[starts[sentence] + place], sentence


def _within_sentences(runs: Keys, rows: Indices) -> Found:
    """Run `i` starts at word `i`, and the last run ends at the last word."""
    reach = len(rows) - len(runs)
    if not reach:
        return runs, rows
    within = rows[: len(runs)] == rows[reach:]
    return runs[within], rows[reach:][within]


def _joined(*parts: Keys) -> Keys:
    keys = parts[0]
    for part in parts[1:]:
        keys = scrambled(keys + np.uint64(1)) + part
    return keys
