"""What the shopper is told about a sentence, in words that hold for every sentence of its type and party."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from klausel.classify.sentence_types.grammar import Parse
from klausel.lang import Wording


@dataclass(frozen=True, slots=True)
class Label:
    id: str
    type: str
    party: str
    name: Wording


LABELS = (
    Label("your_part", "duty", "customer", {"de": "Ihre Aufgabe", "en": "Your part"}),
    Label("you_may", "permission", "customer", {"de": "Sie dürfen", "en": "You may"}),
    Label("you_need_not", "indemnity", "customer", {"de": "Sie müssen nicht", "en": "You need not"}),
    Label(
        "not_allowed",
        "prohibition",
        "customer",
        {"de": "Nicht erlaubt, oder nur wenn", "en": "Not allowed, or only if"},
    ),
    Label("limit", "objection", "customer", {"de": "Grenze oder Frist", "en": "Limit or deadline"}),
    Label("shop_part", "duty", "seller", {"de": "Aufgabe des Shops", "en": "The shop's part"}),
    Label("shop_may", "permission", "seller", {"de": "Der Shop darf", "en": "The shop may"}),
    Label("shop_need_not", "indemnity", "seller", {"de": "Der Shop muss nicht", "en": "The shop need not"}),
)

_IDS = {(label.type, label.party): label.id for label in LABELS}


def label_of(kind: str, party: str) -> str | None:
    return _IDS.get((kind, party))


def withheld(parse: Parse, classes: Sequence[tuple[str, str]]) -> NDArray[np.bool_]:
    """Per sentence and class, whether the label is never shown, however sure the model is.

    "You may" for "you may not" is the worst error, so a restricting word in the main clause rules it out.
    "You need not" for "you may not" comes next, and takes a word of permission or prohibition to happen.
    """
    contradicted = {
        "you_may": parse.main_clause_has("not", "only", "forbidden", "excluded"),
        "you_need_not": parse.main_clause_has("may", "can", "entitled", "forbidden"),
    }
    never = np.zeros(parse.size, dtype=np.bool_)
    return np.column_stack([contradicted.get(label_of(*each) or "", never) for each in classes])


def describe_labels() -> list[dict[str, object]]:
    """The labels as JSON, in the order to show them in."""
    return [{"id": label.id, "name": dict(label.name)} for label in LABELS]
