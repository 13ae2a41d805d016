"""What the model sees of a sentence: several views of its words, most of them read through the shallow parse."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from klausel.ngrams import Grams, Tokens, Vocabulary
from klausel.sentences.grammar import Keys, Parse, scrambled

Places = NDArray[np.intp]
Found = tuple[Keys, Places]  # keys, and the sentence of each

# Each view is scaled to this length, so that a long sentence's many words do not drown its one verb.
VIEWS = {"words": 2.0, "main": 1.3, "crossed": 1.4, "skeleton": 0.5, "frame": 0.4, "edges": 0.9, "context": 0.5}

_PARTIES = ("seller", "customer", "name")
_TELLING = ("finite", "cue", "not", "only", "to", "we", "us", "you", "also", "this", "by", *_PARTIES)


def sentence_grams(parse: Parse, headings: Sequence[str]) -> Grams:
    """The features of consecutive sentences, each under its heading. Row `i * len(VIEWS) + v` is view `v` of `i`."""
    rows, main, core = parse.rows, parse.main, parse.core
    kinds = scrambled(parse.kinds.astype(np.uint64))
    is_party = parse.among(*_PARTIES)
    words, stems = np.where(is_party, kinds, parse.words), np.where(is_party, kinds, parse.stems)
    everywhere, sentence = np.arange(len(rows)), np.arange(parse.size)

    def first(keys: Keys, places: Places, *names: str) -> Keys:
        return _first(keys, places[parse.among(*names)[places]], parse)

    def runs(keys: Keys, places: Places, *lengths: int) -> list[Found]:
        return [_runs(keys[places], rows[places], length) for length in lengths]

    subject, verb, cue = parse.subjects, first(kinds, core, "finite"), first(kinds, core, "cue")
    negation, only = first(kinds, core, "not"), first(kinds, main, "only")
    polarity = _joined(negation, only)
    frame = _joined(subject, verb, polarity)
    skeleton = main[parse.among("start", "end", *_TELLING)[main]]
    content = core[parse.among("word", "capitalised", "finite", "cue")[core]]
    opening, closing = _edges(main, rows)
    length = np.log2(np.bincount(rows, minlength=parse.size)).astype(np.uint64)
    heading_words = Tokens(headings).words(1)
    views: dict[str, list[Found]] = {
        "words": [*runs(words, everywhere, 1, 2), *runs(stems, everywhere, 1)],
        "main": [*runs(words, main, 1, 2), *runs(words, core, 1, 3), *runs(stems, core, 1)],
        "crossed": [
            (_joined(stems[content], each[rows[content]]), rows[content]) for each in (subject, polarity, verb, frame)
        ],
        "skeleton": [*runs(kinds, skeleton, 1, 2, 3, 4), *runs(kinds, core, 2, 3)],
        "frame": [
            (_joined(*parts), sentence)
            for parts in (
                (subject,),
                (polarity,),
                (subject, polarity),
                (verb, polarity),
                (cue, polarity),
                (subject, verb),
                (frame,),
                (subject, cue, polarity),
                (frame, cue),
                (first(words, core, "finite"), negation),
                (first(words, core, "cue"), negation),
                (subject, first(kinds, main, "not")),
            )
        ],
        "edges": [
            *runs(words, opening, 1, 2, 3),
            *runs(kinds, opening, 2, 3, 4),
            *runs(words, closing, 1, 2),
            (length, sentence),
            (_joined(length, verb), sentence),
        ],
        "context": [
            (heading_words.keys, heading_words.rows),
            *((each[:-1], sentence[1:]) for each in (subject, frame, cue)),
            (_joined(subject[:-1], subject[1:]), sentence[1:]),
        ],
    }
    found = [(view, keys, places) for view, name in enumerate(VIEWS) for keys, places in views[name]]
    return Grams(
        np.concatenate([keys + np.uint64(number << 40) for number, (_, keys, _) in enumerate(found)]),
        np.concatenate([places * len(VIEWS) + view for view, _, places in found]),
        parse.size * len(VIEWS),
    )


def feature_matrix(grams: Grams, vocabulary: Vocabulary) -> sparse.csr_array:
    """One row per sentence, with its views side by side."""
    views = vocabulary.tfidf(grams)
    size = grams.size // len(VIEWS)
    scales = np.tile(np.array(list(VIEWS.values()), dtype=np.float32), size)
    values = views.data * np.repeat(scales, np.diff(views.indptr))
    return sparse.csr_array((values, views.indices, views.indptr[:: len(VIEWS)].copy()), shape=(size, len(vocabulary)))


def _joined(*parts: Keys) -> Keys:
    keys = parts[0]
    for part in parts[1:]:
        keys = scrambled(keys + np.uint64(1)) + part
    return keys


def _runs(keys: Keys, rows: Places, length: int) -> Found:
    count = max(0, len(keys) - length + 1)
    within = rows[:count] == rows[length - 1 :]
    return _joined(*(keys[offset : offset + count] for offset in range(length)))[within], rows[:count][within]


def _first(keys: Keys, places: Places, parse: Parse) -> Keys:
    """For each sentence, the key at the first of these places in it, or 0."""
    firsts = np.zeros(parse.size, dtype=np.uint64)
    places = places[np.diff(parse.rows[places], prepend=-1) > 0]
    firsts[parse.rows[places]] = keys[places]
    return firsts


def _edges(places: Places, rows: Places) -> tuple[Places, Places]:
    """The first and the last few of these places in each sentence."""
    own, number = rows[places], np.arange(len(places))
    return places[number - np.searchsorted(own, own) < 5], places[np.searchsorted(own, own, "right") - number <= 3]
