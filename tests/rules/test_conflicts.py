from klausel.report import Fact
from klausel.rules.conflicts import reconciled


def judged(name, *statements):
    """A statement is a value, its clause, and whether it is limited."""
    facts = [Fact(name, value, clause, 0, 1, {}, limited=limited) for value, clause, limited in statements]
    return [(fact.value, fact.limited, [other.value for other in fact.conflicts]) for fact in reconciled(facts)]


def test_two_clauses_with_two_plain_values_contradict_each_other():
    assert judged("withdrawal_days", (14, 0, False), (30, 1, False), (14, 2, False)) == [(14, False, [30])]
    assert judged("return_costs", ("customer", 0, False), ("seller", 1, False)) == [("customer", False, ["seller"])]


def test_two_values_of_one_clause_are_two_cases():
    assert judged("delivery_days", (3, 0, False), (10, 0, False)) == [(3, True, []), (10, True, [])]


def test_plans_and_ways_to_pay_have_their_own_periods_anywhere():
    assert judged("payment_due_days", (0, 0, False), (14, 5, False)) == [(0, True, []), (14, True, [])]


def test_a_case_of_its_own_limits_the_other_value_too():
    assert judged("return_days", (30, 0, False), (14, 3, True)) == [(30, True, []), (14, True, [])]


def test_a_value_that_is_also_stated_plainly_is_not_limited():
    assert judged("return_days", (30, 0, True), (30, 3, False)) == [(30, False, [])]


def test_a_sentence_that_makes_each_side_pay_is_shown_once():
    assert judged("return_costs", ("customer", 0, False), ("seller", 0, True)) == [("depends", True, [])]


def test_ways_to_pay_add_up_at_the_sentence_that_names_the_most():
    offers = [("cash", 0, False), ("card", 2, False), ("paypal", 2, False), ("invoice", 3, True), ("card", 3, True)]
    facts = [Fact("payment_methods", (name,), clause, 0, 1, {}, limited=limited) for name, clause, limited in offers]
    assert [(fact.display["en"], fact.clause, fact.limited) for fact in reconciled(facts)] == [
        ("Cash, card, PayPal", 2, False),
        ("Invoice", 3, True),
    ]


def test_facts_come_in_the_catalogues_order():
    facts = [Fact(name, 14, 0, 0, 1, {}) for name in ("notice_days", "withdrawal_days")]
    assert [fact.id for fact in reconciled(facts)] == ["withdrawal_days", "notice_days"]
