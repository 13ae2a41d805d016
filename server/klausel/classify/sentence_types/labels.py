"""What the shopper is told about a sentence, in words that hold for every sentence of its type and party."""

from collections.abc import Sequence

import numpy as np
from msgspec import defstruct

from klausel.classify.sentence_types.grammar import Parse
from klausel.classify.sentence_types.words import Mask
from klausel.inference.sparse import Indices
from klausel.lang import LANGUAGES, Record, language_file

LABELS = {
    ("duty", "customer"): "your_part",
    ("permission", "customer"): "you_may",
    ("indemnity", "customer"): "you_need_not",
    ("prohibition", "customer"): "not_allowed",
    ("objection", "customer"): "limit",
    ("duty", "seller"): "shop_part",
    ("permission", "seller"): "shop_may",
    ("indemnity", "seller"): "shop_need_not",
}
"""By type and party, in the order to show them in."""


def label_of(sentence_type: str, party: str) -> str | None:
    return LABELS.get((sentence_type, party))


def withheld(parse: Parse, classes: Sequence[tuple[str, str]], guessed: Indices) -> Mask:
    """Per sentence, whether the label of its guessed class is not shown, however sure the model is.

    "You may" for "you may not" is the worst error, so a restricting word in the main clause rules it out.
    "You need not" for "you may not" comes next, and takes a word of permission or prohibition to happen.
    And "The shop may" is never said of a right that somebody else has, such as a passenger.
    """
    contradicted = {
        "you_may": parse.main_clause_has("not", "only", "forbidden", "excluded"),
        "you_need_not": parse.main_clause_has("may", "can", "entitled", "forbidden"),
        "shop_may": parse.gives_another_a_right(),
    }
    never = np.zeros(parse.size, dtype=np.bool_)
    return np.array([contradicted.get(LABELS.get(each, ""), never) for each in classes])[guessed, np.arange(parse.size)]


def describe_labels() -> list[dict[str, object]]:
    """The labels as JSON."""
    schema = defstruct("LabelNames", [(label, str) for label in LABELS.values()], bases=(Record,))
    names = {language: language_file(language, "sentence-labels", schema) for language in LANGUAGES}
    return [
        {"id": label, "name": {language: getattr(own, label) for language, own in names.items()}}
        for label in LABELS.values()
    ]
