from klausel.report import Fact
from klausel_training.facts.evaluate import Reading, score


def fact(name, value):
    return Fact(name, value, 0, 0, 1, {"de": "", "en": ""})


def test_each_payment_method_counts_as_one_value_and_a_wrong_value_counts_twice():
    found = fact("payment_methods", ("card", "cash")), fact("delivery_days", 3)
    labelled = {"payment_methods": ["card", "paypal", "invoice"], "delivery_days": 5, "governing_law": "DE"}
    rows = score([Reading("pages", "de", found, labelled)])
    assert rows["payment_methods"] == {"precision": 1 / 2, "recall": 1 / 3, "found": 2, "labelled": 3}
    assert rows["delivery_days"] == {"precision": 0, "recall": 0, "found": 1, "labelled": 1}
    assert rows["governing_law"] == {"recall": 0, "found": 0, "labelled": 1}
    assert (
        rows["all"] == rows["de"] == rows["pages"] == {"precision": 1 / 3, "recall": 1 / 5, "found": 3, "labelled": 5}
    )
    assert "withdrawal_days" not in rows
