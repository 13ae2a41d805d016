"""Which language to read a page in, and which of its lines are in another."""

import numpy as np
from numpy.typing import NDArray

from klausel.lang import LANGUAGES, Language
from klausel.segment.line_scores import LineScores
from klausel.segment.lines import Mask

_PROSE = 80  # characters from which a line's language is plain
_TELLING_WORDS = 6  # or this many common words, as in a wrapped line
_CHARACTERS_PER_COMMON_WORD = 24  # German and English prose has one every 7 to 12; Dutch and French far fewer
_PASSAGE = 1_500  # characters of terms in a second language; fewer are a quotation, and stay
_FOREIGN = len(LANGUAGES)


def choose_language(wording: LineScores, wishes: tuple[str | None, ...]) -> tuple[Language | None, Mask]:
    """The language, None if it is none of ours, and the lines to read. `wishes` decide on a bilingual page."""
    everything = np.ones(len(wording.lengths), dtype=np.bool_)
    prose = (wording.lengths >= _PROSE) | (wording.common_words.max(axis=1) >= _TELLING_WORDS)
    evidence = wording.common_words[:, :_FOREIGN] - wording.common_words[:, _FOREIGN:]
    ours = evidence.max(axis=1) * _CHARACTERS_PER_COMMON_WORD >= wording.lengths
    spoken = np.where(ours, evidence.argmax(axis=1), _FOREIGN)
    amounts = np.bincount(spoken[prose], wording.lengths[prose], _FOREIGN + 1)
    # A shop's English cookie banner is no second language: only terms count.
    legal = np.bincount(spoken[prose], (wording.lengths * wording.terms)[prose], _FOREIGN + 1)[:_FOREIGN]

    # Addresses, menus and tables look foreign line by line, so the page as a whole must look foreign too.
    counts = evidence.sum(axis=0)
    is_sparse = counts.max() * 1.5 * _CHARACTERS_PER_COMMON_WORD < wording.lengths.sum()
    is_mostly_foreign = (is_sparse or amounts[_FOREIGN] > _PASSAGE) and legal.max() < amounts[_FOREIGN] / 4
    if is_mostly_foreign or (counts.max() < 0 and not legal.any()):
        return None, everything

    in_order = dict.fromkeys(spoken[prose & (wording.terms > 0.5) & ours].tolist())
    offered = [LANGUAGES[index] for index in in_order if legal[index] >= legal.max() / 3]
    wished = [language for wish in wishes for language in offered if wish and wish.lower().startswith(language)]
    language = (*wished, *offered, LANGUAGES[int(counts.argmax())])[0]
    beside_foreign = amounts[_FOREIGN] > max(_PASSAGE, legal.max() / 3)
    if not (len(offered) > 1 or legal.min() > _PASSAGE or beside_foreign):
        return language, everything
    return language, _with_short_lines(wording, spoken, prose & (ours | beside_foreign)) == LANGUAGES.index(language)


def _with_short_lines(wording: LineScores, spoken: NDArray[np.intp], prose: Mask) -> NDArray[np.intp]:
    """A short line is in the language of the prose around it; where that changes, its own words decide."""
    places = np.flatnonzero(prose)
    following = np.searchsorted(places, np.arange(len(spoken)))
    below, above = (spoken[places.take(index, mode="clip")] for index in (following, following - 1))
    telling = (np.ptp(wording.common_words, axis=1) > 0) & (spoken == above)
    untold = (np.ptp(wording.common_words, axis=1) == 0) & (wording.heading < 0.5)
    return np.where(~prose & (telling | untold), above, below)
