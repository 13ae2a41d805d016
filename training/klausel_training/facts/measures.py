"""Scores shown facts against one or two opinions: what either has is right, and what both have is wanted."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from klausel.report import Fact

Opinion = Sequence[dict[str, Any]]  # the facts of one pass over a document


def counts(facts: Sequence[Fact], opinions: Sequence[Opinion], labelled: Sequence[set[int]]) -> dict[str, Counter[str]]:
    """For each fact of one document. `labelled` gives the labelled clauses that each reported clause lies in."""
    shown = [{"id": fact.id, "value": fact.value, "limited": fact.limited} for fact in facts]
    found: dict[str, Counter[str]] = {}
    for name in {str(entry["id"]) for source in (*opinions, shown) for entry in source}:
        given, own = [_values(opinion, name) for opinion in opinions], _values(shown, name)
        right = {
            value for value, limited in own.items() if any(value in g and (limited or not g[value]) for g in given)
        }
        agreed = set(given[0]).intersection(*given)
        amounts = {"shown": bool(own), "right": len(right) / max(1, len(own)), "wanted": bool(agreed)}
        amounts["found"] = (
            len(right & agreed) / max(1, len(agreed)) if name == "payment_methods" else bool(right and agreed)
        )
        if right:
            stating = {entry["clause"] for opinion in opinions for entry in opinion if entry["id"] == name}
            amounts["located"] = True
            amounts["placed"] = any(labelled[fact.clause] & stating for fact in facts if fact.id == name)
            amounts["plain"] = not any(own[value] and not any(g.get(value) for g in given) for value in right)
        found[name] = Counter(amounts)
    return found


def figures(documents: Iterable[Counter[str]]) -> dict[str, float]:
    total: Counter[str] = Counter()
    for document in documents:
        total.update(document)
    shares = {"precision": ("right", "shown"), "recall": ("found", "wanted")}
    shares |= {"placed": ("placed", "located"), "plain": ("plain", "located")}
    rates = {name: total[part] / max(1, total[whole]) for name, (part, whole) in shares.items()}
    return rates | {"shown": int(total["shown"]), "wanted": int(total["wanted"])}


def _values(entries: Opinion, name: str) -> dict[Any, bool]:
    """Each value of a fact, and whether it is only ever given as limited. Limited return costs are "depends"."""
    found: dict[Any, bool] = {}
    for entry in (entry for entry in entries if entry["id"] == name):
        value, limited = entry["value"], entry.get("limited", False)
        if name == "return_costs" and (limited or value == "depends"):
            value, limited = "depends", False
        for one in value if isinstance(value, list | tuple) else [value]:
            found[one] = found.get(one, True) and limited
    return found
