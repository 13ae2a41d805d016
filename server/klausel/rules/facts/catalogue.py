"""The key facts and their groups, in the order to show them in."""

from dataclasses import dataclass
from typing import Literal

from klausel.lang import in_every_language

Measure = Literal["hours", "days", "months", "money", "percent", "country", "method"]


@dataclass(frozen=True, slots=True)
class FactType:
    id: str
    group: str
    measure: Measure | None = None  # what is read from the sentence as its value
    implied: tuple[bool | int | str, ...] = ()  # the values that a sentence states without a number or a name
    quoted: bool = False  # the sentence itself is the answer
    by_destination: bool = False  # shops state it for each country that they serve
    in_full: bool = False  # it is taken for the whole, so "from £3" or "at least a week" is limited
    by_case: bool = False  # two values are nearly always two cases, such as plans or ways to pay, and no contradiction


FACT_TYPES = {
    fact.id: fact
    for fact in (
        FactType("withdrawal_days", "returns", "days", (0,)),
        FactType("return_days", "returns", "days", (0,)),
        FactType("return_costs", "returns", implied=("customer", "seller"), by_destination=True),
        FactType("refund_days", "returns", "days", in_full=True, by_case=True),
        FactType("not_returnable", "returns", implied=(True,), quoted=True),
        FactType("dispatch_days", "delivery", "days", in_full=True),
        FactType("delivery_days", "delivery", "days", by_destination=True, in_full=True),
        FactType("shipping_cost", "delivery", "money", by_destination=True, in_full=True),
        FactType("free_shipping_from", "delivery", "money", (0,), by_destination=True),
        FactType("payment_methods", "paying", "method"),
        FactType("payment_due_days", "paying", "days", (0,), by_case=True),
        FactType("warranty_months", "faults", "months"),
        FactType("warranty_used_months", "faults", "months"),
        FactType("trial_days", "subscription", "days", by_case=True),
        FactType("minimum_term_months", "subscription", "months", by_case=True),
        FactType("auto_renewal", "subscription", implied=(True, False), by_case=True),
        FactType("renewal_months", "subscription", "months", (0,), by_case=True),
        FactType("notice_days", "subscription", "days", (0,), by_case=True),
        FactType("how_to_cancel", "subscription", implied=(True,), quoted=True),
        FactType("free_cancellation_hours", "booking", "hours", by_case=True),
        FactType("deposit_percent", "booking", "percent", by_case=True),
        FactType("seller", "seller", implied=(True,), quoted=True),
        FactType("seller_country", "seller", "country", by_case=True),
        FactType("governing_law", "seller", "country"),
    )
}
GROUPS = tuple(dict.fromkeys(fact.group for fact in FACT_TYPES.values()))


def describe_facts() -> list[dict[str, object]]:
    return [
        {"id": fact.id, "name": in_every_language("facts", "names", fact.id), "group": fact.group}
        | ({"quoted": True} if fact.quoted else {})
        for fact in FACT_TYPES.values()
    ]


def describe_fact_groups() -> list[dict[str, object]]:
    return [{"id": group, "name": in_every_language("facts", "groups", group)} for group in GROUPS]
