from support.clauses import clause

from klausel.report import Fact, FactGroup
from klausel.rules.facts.catalogue import describe_fact_groups, describe_facts
from klausel.rules.facts.groups import fact_groups


def groups(*topics, **values):
    facts = [Fact(name, value, 0, 0, 1, {}) for name, value in values.items()]
    return fact_groups(facts, [clause("en", "Text.", topic) for topic in topics])


def test_a_shop_is_known_by_its_clauses_on_delivery_even_without_a_fact():
    assert groups("delivery:method", "delivery:liability", "retentionOfTitle", seller=True) == (
        FactGroup("returns", ("withdrawal_days", "return_costs")),
        FactGroup("delivery", ("delivery_days", "shipping_cost")),
        FactGroup("paying", ("payment_methods",)),
        FactGroup("faults", ("warranty_months",)),
        FactGroup("seller"),
    )


def test_a_streaming_service_lacks_no_delivery_time_and_starts_with_its_subscription():
    found = groups("contractTermination", auto_renewal=True, renewal_months=1, notice_days=0, payment_methods=("card",))
    assert [group.id for group in found] == ["subscription", "paying", "returns", "seller"]
    assert found[0].missing == ("how_to_cancel",)


def test_a_booking_starts_with_its_cancellation():
    assert [group.id for group in groups(free_cancellation_hours=24)] == ["booking", "paying", "seller"]


def test_a_free_account_lacks_nothing_of_a_subscription():
    assert groups(notice_days=0, seller=True) == (FactGroup("subscription"), FactGroup("seller"))


def test_what_another_fact_answers_or_makes_moot_is_not_missed():
    found = groups(return_days=0, dispatch_days=2, free_shipping_from=0)
    assert found[:2] == (FactGroup("returns"), FactGroup("delivery"))


def test_every_fact_has_a_group_and_a_name_in_each_language():
    facts, named_groups = describe_facts(), describe_fact_groups()
    assert len(facts) == 24
    assert {fact["group"] for fact in facts} == {group["id"] for group in named_groups}
    assert all(entry["name"]["de"] != entry["name"]["en"] for entry in facts + named_groups)
    assert [fact["id"] for fact in facts if fact.get("quoted")] == ["not_returnable", "how_to_cancel", "seller"]
