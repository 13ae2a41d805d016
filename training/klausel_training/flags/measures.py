"""How well flags agree with the labels, per document and kind. It is the shopper's view: a kind is shown or not."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from klausel.classify.flags.definitions import learned_kinds

_COMMON = 5  # documents that have a kind, from which it counts in the mean recall

Tally = Counter[tuple[str, str]]


def tally(shown: Mapping[str, Sequence[set[int]]], opinions: Sequence[Mapping[str, Collection[int]]]) -> Tally:
    """`shown` has, for each flagged clause, the labelled clauses that it overlaps; an opinion has those of each kind.

    What is shown is right if either opinion has it. What all have must be shown.
    """
    counts: Tally = Counter()
    for kind in learned_kinds():
        labelled = [opinion.get(kind, ()) for opinion in opinions]
        hits = [not place.isdisjoint(set().union(*labelled)) for place in shown.get(kind, ())]
        right, wanted = any(hits), all(labelled)
        amounts: dict[str, int] = {"shown": bool(hits), "right": right, "wanted": wanted, "found": right and wanted}
        amounts |= {"clauses": len(hits), "placed": sum(hits)} if right else {}
        counts.update({(kind, name): amount for name, amount in amounts.items() if amount})
    return counts


def figures(counts: Tally, kinds: Iterable[str] | None = None) -> dict[str, float]:
    """`macro` is the mean recall of the common kinds, `placed` the share of a right kind's clauses that fit."""
    chosen = list(kinds or learned_kinds())

    def total(name: str) -> int:
        return sum(counts[kind, name] for kind in chosen)

    recalls = [counts[kind, "found"] / counts[kind, "wanted"] for kind in chosen if counts[kind, "wanted"] >= _COMMON]
    return {
        "labelled": total("wanted"),
        "precision": total("right") / max(1, total("shown")),
        "recall": total("found") / max(1, total("wanted")),
        "macro": sum(recalls) / max(1, len(recalls)),
        "placed": total("placed") / max(1, total("clauses")),
    }
