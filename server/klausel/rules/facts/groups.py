"""Which groups of facts the terms are about, in what order, and what a shopper would miss in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from klausel.report import Clause, Fact, FactGroup
from klausel.rules.facts.catalogue import FACT_TYPES, GROUPS


@dataclass(frozen=True, slots=True)
class Purchase:
    """A kind of purchase. Terms are about it once their signs of it weigh 1."""

    signs: dict[str, float]  # facts and flags, which count once, and topics, which count with each clause
    groups: tuple[str, ...]  # the most important first
    expected: tuple[str, ...]


_GOODS = Purchase(
    dict.fromkeys(("return_costs", "shipping_cost", "free_shipping_from", "warranty_used_months"), 1)
    | dict.fromkeys(("delivery_days", "dispatch_days", "warranty_months", "retentionOfTitle"), 0.6)
    | dict.fromkeys(("delivery:time", "delivery:costs", "delivery:destination", "delivery:method"), 0.4)
    | dict.fromkeys(("delivery:liability", "delivery:inspectionAndDamages", "delivery:partialDeliveries"), 0.4),
    ("returns", "delivery", "paying", "faults"),
    ("withdrawal_days", "return_costs", "delivery_days", "shipping_cost", "payment_methods", "warranty_months"),
)
_SUBSCRIPTION = Purchase(
    {"auto_renewal": 1, "minimum_term_months": 1, "renewal_months": 1, "trial_days": 0.6}
    | {"notice_days": 0.3, "how_to_cancel": 0.3},
    ("subscription", "paying", "returns"),
    ("minimum_term_months", "auto_renewal", "notice_days", "how_to_cancel", "payment_methods", "withdrawal_days"),
)
_BOOKING = Purchase(
    {"free_cancellation_hours": 1.5, "deposit_percent": 0.5, "cancellation_fee": 0.7},
    ("booking", "paying"),
    ("free_cancellation_hours", "payment_methods"),
)
_ALWAYS_EXPECTED = ("seller",)
_ANSWERED_BY = {  # a fact is not missed where another answers the same question
    "withdrawal_days": "return_days",
    "delivery_days": "dispatch_days",
    "shipping_cost": "free_shipping_from",
    "minimum_term_months": "renewal_months",
    "auto_renewal": "renewal_months",
    "seller": "seller_country",
}
_MOST_CLAUSES = 3  # of one topic that count, so that long terms do not outweigh by length alone


def fact_groups(facts: Sequence[Fact], clauses: Sequence[Clause]) -> tuple[FactGroup, ...]:
    """Of one document or of several merged ones, for consumers."""
    stated = {fact.id for fact in facts}
    purchases = _purchases(facts, clauses)
    expected = {name for purchase in purchases for name in purchase.expected}.union(_ALWAYS_EXPECTED)
    missing = {name for name in expected - stated if _ANSWERED_BY.get(name) not in stated} - _moot(facts)
    shown = {FACT_TYPES[name].group for name in stated | missing}
    order = dict.fromkeys([*(group for purchase in purchases for group in purchase.groups), *GROUPS])
    return tuple(
        FactGroup(group, tuple(fact.id for fact in FACT_TYPES.values() if fact.group == group and fact.id in missing))
        for group in order
        if group in shown
    )


def _purchases(facts: Sequence[Fact], clauses: Sequence[Clause]) -> list[Purchase]:
    """The best attested first."""
    topics = Counter(topic.id for clause in clauses if not clause.business_only for topic in clause.topics)
    signs = {topic: min(count, _MOST_CLAUSES) for topic, count in topics.items()}
    signs |= {flag.id: 1 for clause in clauses for flag in clause.flags}
    signs |= {fact.id: 1 for fact in facts if fact.value is not False}

    def weight(purchase: Purchase) -> float:
        return sum(weight * signs.get(sign, 0) for sign, weight in purchase.signs.items())

    return sorted((p for p in (_GOODS, _SUBSCRIPTION, _BOOKING) if weight(p) >= 1), key=weight, reverse=True)


def _moot(facts: Sequence[Fact]) -> set[str]:
    """Nobody asks who pays for a return that is not accepted, or how to end what ends by itself."""

    def all_none(*names: str) -> bool:
        values = [fact.value for fact in facts if fact.id in names]
        return bool(values) and not any(values)

    return ({"return_costs"} if all_none("withdrawal_days", "return_days") else set()) | (
        {"notice_days", "how_to_cancel"} if all_none("auto_renewal") else set()
    )
