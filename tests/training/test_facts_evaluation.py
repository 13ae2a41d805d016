import pytest

from klausel.report import Fact
from klausel_training.facts.measures import counts, figures


def scored(shown, *opinions):
    """A fact is its id, its value and whether it is limited. All stand in one clause."""
    facts = [Fact(name, value, 0, 0, 1, {}, limited=limited) for name, value, limited in shown]
    labels = [[{"id": name, "value": v, "limited": limited, "clause": 0} for name, v, limited in o] for o in opinions]
    result = figures(counts(facts, labels, [{0}]).values())
    return pytest.approx((result["precision"], result["recall"], result["plain"]))


def test_what_either_opinion_has_is_right_and_what_both_have_is_wanted():
    law, days, trial = ("governing_law", "DE", False), ("delivery_days", 3, False), ("trial_days", 7, False)
    assert scored([days, ("notice_days", 0, False)], [law, days, trial], [law]) == (1 / 2, 0, 1)


def test_a_missing_limit_is_wrong_and_a_needless_one_is_not_plain():
    assert scored([("return_days", 30, False)], [("return_days", 30, True)]) == (0, 0, 0)
    assert scored([("return_days", 30, True)], [("return_days", 30, False)]) == (1, 1, 0)


def test_the_ways_to_pay_weigh_one_together():
    shown, labelled = (
        ("payment_methods", ("card", "cash"), False),
        ("payment_methods", ["card", "paypal", "invoice"], False),
    )
    assert scored([shown], [labelled]) == (1 / 2, 1 / 3, 1)


def test_limited_return_costs_equal_depends():
    assert scored([("return_costs", "seller", True)], [("return_costs", "depends", False)]) == (1, 1, 1)
