"""Which language to read a page in, and which of its lines are in another."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from klausel.formats.unread import opening_of
from klausel.inference.sparse import Indices
from klausel.lang import Language, in_every_language
from klausel.report import Unread
from klausel.segment.line_scores import LineScores
from klausel.segment.lines import Line, Mask

_PROSE = 80  # characters from which a line's language is plain
_TELLING_WORDS = 7  # or this many known words, as in a wrapped line
_CHARACTERS_PER_WORD = 24  # prose in one of our languages has a known word every 6 to 10
_PASSAGE = 1_500  # characters of terms in a second language of ours; fewer are a quotation, and stay
_FOREIGN_WORDS = 4  # that show a single line to be in none of ours
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u024f]")
_FIGURE = re.compile(r"\d{2,}")


class Languages(NamedTuple):
    chosen: Language | None  # None if the page is in none of ours
    of_lines: list[Language | None]  # likewise for each line


def choose_language(
    lines: Sequence[Line], scores: LineScores, columns: Sequence[str], wishes: tuple[str | None, ...]
) -> Languages:
    """`columns` are those of `scores.languages`. `wishes` decide on a bilingual page."""
    codes: list[Language | None] = [*columns[:-1], None]
    foreign, lengths = len(codes) - 1, scores.lengths
    own_words, foreign_words = scores.languages[:, :foreign], scores.languages[:, foreign]
    prose = (lengths >= _PROSE) | (scores.languages.max(axis=1) >= _TELLING_WORDS)
    evidence = own_words.max(axis=1) - foreign_words
    ours = evidence * _CHARACTERS_PER_WORD >= lengths
    spoken = np.where(ours, own_words.argmax(axis=1), foreign)
    unknown = lengths[prose & ~ours].sum()
    # A shop's English cookie banner is no second language: only terms count.
    legal = np.bincount(spoken[prose], (lengths * scores.terms)[prose], len(codes))[:foreign]

    # Addresses, menus and tables look foreign line by line, so the page as a whole must look foreign too.
    totals = own_words.sum(axis=0) - foreign_words.sum()
    is_sparse = totals.max() * 1.5 * _CHARACTERS_PER_WORD < lengths.sum()
    if ((is_sparse or unknown > _PASSAGE) and legal.max() < unknown / 4) or (totals.max() < 0 and not legal.any()):
        return Languages(None, [None] * len(lines))

    in_order = dict.fromkeys(spoken[prose & ours & (scores.terms > 0.5)].tolist())
    offered = [index for index in in_order if legal[index] >= legal.max() / 3]
    wished = [index for wish in wishes for index in offered if wish and wish.lower().startswith(columns[index])]
    chosen = (*wished, *offered, int(totals.argmax()))[0]

    # Only plain cases are set aside, since what is set aside is not read.
    is_version = np.append(legal > _PASSAGE, unknown > max(_PASSAGE, legal.max() / 3))
    is_version[[chosen, *offered]] = True
    aside = np.where(is_version[spoken], spoken, chosen)
    for index in np.flatnonzero(prose & ~ours).tolist():
        is_other_script = len(_OTHER_SCRIPT.findall(lines[index].body)) > lengths[index] / 2
        if is_other_script or (foreign_words[index] >= _FOREIGN_WORDS and evidence[index] < 0):
            aside[index] = foreign
    telling = prose & (ours | (aside == foreign))
    if (aside[telling] == chosen).all():
        return Languages(codes[chosen], [codes[chosen]] * len(lines))
    return Languages(codes[chosen], [codes[index] for index in _with_short_lines(scores, aside, telling)])


def _with_short_lines(scores: LineScores, spoken: Indices, prose: Mask) -> Indices:
    """A short line is in the language of the prose around it; where that changes, its own words decide."""
    places, rows = np.flatnonzero(prose), np.arange(len(spoken))
    following = np.searchsorted(places, rows)
    below, above = (spoken[places.take(index, mode="clip")] for index in (following, following - 1))
    leaning = scores.languages[rows, above] - scores.languages[rows, below]
    is_untold = np.abs(leaning) < 0.5
    beside = np.where(np.where(is_untold, scores.heading < 0.5, leaning > 0), above, below)
    # A lone foreign paragraph must not take the short clauses around it along.
    is_ours = scores.languages[:, :-1].max(axis=1) - scores.languages[:, -1] >= np.maximum(1, scores.lengths / 15)
    is_foreign = beside == scores.languages.shape[1] - 1
    return np.where(prose, spoken, np.where(is_foreign & is_ours, scores.languages[:, :-1].argmax(axis=1), beside))


def other_languages(lines: Sequence[Line], languages: Languages, read: Sequence[Line], terms: Mask) -> Iterator[Unread]:
    """What the terms hold in other languages. `terms` marks the lines that may be of them, in any language."""
    for language in dict.fromkeys(languages.of_lines):
        passage = list(compress(lines, terms & [of_line == language for of_line in languages.of_lines]))
        if language == languages.chosen or not any(line.is_sentence for line in passage):
            continue
        opening = opening_of(passage[0].block)
        if language is None:
            display = in_every_language("reasons", "unread", "other_language", opening=opening)
            yield Unread("passage", opening, "other_language", display)
        elif not _is_translation(passage, read):
            name = in_every_language("language", "names", language)
            display = in_every_language("reasons", "unread", "other_version", opening=opening, language=name)
            yield Unread("passage", opening, "other_version", display)


def _is_translation(one: Sequence[Line], other: Sequence[Line]) -> bool:
    """A translation has about as many paragraphs, is about as long, and names the same sums and periods."""

    def is_close(sizes: list[int], ratio: float) -> bool:
        return min(sizes) >= ratio * max(sizes)

    prose = [[line.body for line in lines if line.is_sentence] for lines in (one, other)]
    figures, other_figures = (set(_FIGURE.findall(" ".join(texts))) for texts in prose)
    return (
        is_close([len(texts) for texts in prose], 0.8)
        and is_close([sum(map(len, texts)) for texts in prose], 0.7)
        and len(figures - other_figures) <= len(figures) / 3
    )
