"""Which words of two editions are the same ones."""

from klausel.compare.edition import Edition, runs


class Side:
    other: "Side"

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.partners: list[int | None] = [None] * len(edition.words)
        self.excused: set[int] = set()
        """Words without a partner that are no change all the same."""

    def is_changed(self, word: int) -> bool:
        return self.partners[word] is None and word not in self.excused

    def is_free(self, words: range) -> bool:
        return all(self.partners[word] is None for word in words)

    def partner(self, word: int) -> int | None:
        """The two starts are partners, and so are the two ends."""
        if 0 <= word < len(self.partners):
            return self.partners[word]
        return -1 if word < 0 else len(self.other.partners)

    def link(self, own: range, others: range) -> None:
        """They may be cut into words differently; the first two are partners, and the last two."""
        for side, words, partners in ((self, own, others), (self.other, others, own)):
            for place, word in enumerate(words):
                side.partners[word] = partners[round(place * (len(partners) - 1) / max(1, len(words) - 1))]

    def gaps(self) -> list[range]:
        """The runs of words that have no partner."""
        return list(runs(word for word, partner in enumerate(self.partners) if partner is None))


def sides(old: Edition, new: Edition) -> tuple[Side, Side]:
    one, other = Side(old), Side(new)
    one.other, other.other = other, one
    return one, other
