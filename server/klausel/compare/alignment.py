"""Links the words of two editions: whole sentences in any order, and within edited ones only in their order."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise

from klausel.compare.contexts import unlink_displaced, unlink_readdressed
from klausel.compare.edition import Edition
from klausel.compare.harmless import excuse_harmless
from klausel.compare.references import excuse_renumbered_references
from klausel.compare.same_sentences import SameSentences
from klausel.compare.sides import Side, sides
from klausel.compare.word_diff import common_words

_COMMON = 30  # sentences; a word that more of them have says nothing about which two are alike
_ALIKE = 0.45  # of their characters
_ALIKE_IN_PLACE = 0.25
_CONTAINED = 0.7  # of one sentence's characters, which the other has among many more
_SPLIT_WORDS = 2  # between the partners of two neighbours, where only hyphens differ
_LEAST_CONTAINED = 20  # characters


def aligned(old_edition: Edition, new_edition: Edition) -> tuple[Side, Side]:
    old, new = sides(old_edition, new_edition)
    same = SameSentences(old, new)
    same.link(2)
    same.link(1)
    _link_facing_gaps(old, new)
    same.link(1, beware_of_swaps=False)
    _link_similar_sentences(old, new)
    _link_facing_gaps(old, new)
    _unlink_strays(old)
    _unlink_strays(new)
    unlink_displaced(old, new)
    unlink_readdressed(old, new)
    excuse_renumbered_references(old, new)
    excuse_harmless(old)
    excuse_harmless(new)
    return old, new


def _link_facing_gaps(old: Side, new: Side) -> None:
    """Those that follow the same words, and then those that precede the same."""
    for is_forward in (True, False):
        facing = {gap.start - 1 if is_forward else gap.stop: gap for gap in old.gaps()}
        for gap in new.gaps():
            beside = new.partner(gap.start - 1 if is_forward else gap.stop)
            if beside is not None and (olds := facing.pop(beside, None)):
                is_in_place = (new.partner(gap.start - 1), new.partner(gap.stop)) == (olds.start - 1, olds.stop)
                _link_edited(old, olds, gap, _ALIKE_IN_PLACE if is_in_place else _ALIKE)


def _link_similar_sentences(old: Side, new: Side) -> None:
    """Those that were edited and moved."""
    index: defaultdict[str, list[range]] = defaultdict(list)
    for olds in filter(old.is_free, old.edition.sentences):
        for key in set(old.edition.keys[olds.start : olds.stop]):
            index[key].append(olds)
    pairs = []
    for news in filter(new.is_free, new.edition.sentences):
        keys = dict.fromkeys(new.edition.keys[news.start : news.stop])
        shared = Counter(olds for key in keys if len(index[key]) <= _COMMON for olds in index[key])
        pairs += [(count / (len(olds) + len(news)), olds, news) for olds, count in shared.most_common(3)]
    for _, olds, news in sorted(pairs, key=lambda pair: -pair[0]):
        if old.is_free(olds) and new.is_free(news):
            _link_edited(old, olds, news, _ALIKE)


def _link_edited(old: Side, olds: range, news: range, alike: float) -> None:
    """Any two sentences share a few words, so those count only in sentences that are mostly the same."""
    new = old.other
    if old.edition.key_of(olds) == new.edition.key_of(news):
        return old.link(olds, news)
    common = common_words(old.edition.keys, new.edition.keys, olds, news)
    pairs = [pair for blocks in common for pair in zip(*blocks, strict=True)]
    old_shares, new_shares = _shares(old, olds, (i for i, _ in pairs)), _shares(new, news, (j for _, j in pairs))
    for i, j in pairs:
        own = old_shares[old.edition.words[i].sentence], new_shares[new.edition.words[j].sentence]
        is_contained = max(own)[0] >= _CONTAINED and all(size >= _LEAST_CONTAINED for _, size in own)
        if is_contained or min(own)[0] >= alike:
            old.partners[i], new.partners[j] = j, i
    return None


def _shares(side: Side, gap: range, words: Iterable[int]) -> dict[int, tuple[float, int]]:
    """How much of each sentence in a gap would have a partner with these words: its share, and in characters."""
    edition, sizes = side.edition, Counter[int]()
    for word in gap:
        sizes[edition.words[word].sentence] -= len(edition.keys[word])
    for word in words:
        sizes[edition.words[word].sentence] += len(edition.keys[word])
    wholes = {sentence: len(edition.sentence_keys[sentence]) for sentence in sizes}
    return {sentence: (1 + sizes[sentence] / whole, whole + sizes[sentence]) for sentence, whole in wholes.items()}


def _unlink_strays(side: Side) -> None:
    """A sentence moves only as a whole. Of one whose parts are in different places, the longest part stays linked."""
    other = side.other
    linked_before = list(accumulate((partner is not None for partner in other.partners), initial=0))
    starts = {sentence.start for sentence in other.edition.sentences} | {len(other.partners)}

    def is_seam(before: int, after: int) -> bool:
        is_apart = after < before or linked_before[after] - linked_before[before + 1] > _SPLIT_WORDS
        return is_apart and not (before + 1 in starts and after in starts)

    for sentence in side.edition.sentences:
        links = [(word, to) for word in sentence if (to := side.partners[word]) is not None]
        parts = [links[:1]]
        for (_, before), link in pairwise(links):
            if is_seam(before, link[1]):
                parts.append([])
            parts[-1].append(link)
        for part in sorted(parts, key=len)[:-1]:
            for word, to in part:
                side.partners[word] = other.partners[to] = None
