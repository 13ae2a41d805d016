"""What the shopper is told about a sentence, in words that hold for every sentence of its type and party."""

from dataclasses import dataclass

from klausel.report import Wording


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


def describe_labels() -> list[dict[str, object]]:
    """The labels as JSON, in the order to show them in."""
    return [{"id": label.id, "name": dict(label.name)} for label in LABELS]
