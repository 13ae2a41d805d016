import pytest

from klausel.rules.facts.catalogue import FACT_TYPES
from klausel_training.facts.written import written_passages


def written(folder, lines):
    (folder / "en").mkdir()
    (folder / "en" / "own.txt").write_text(lines, encoding="utf-8")
    return list(written_passages(folder))


def test_a_mark_gives_its_sentence_value_and_limit(tmp_path):
    line = "Post ▸ Hello. ¶ We are quick. Pay by [PayPal or card→payment_methods*] in [two weeks→payment_due_days]."
    [passage] = written(tmp_path, line)
    assert [clause.heading for clause in passage.terms.clauses] == ["Post", "Post"]
    assert passage.terms.texts[2] == "Pay by PayPal or card in two weeks."
    assert [(mark.id, mark.sentence, mark.value, mark.limited) for mark in passage.facts] == [
        ("payment_methods", 2, "paypal", True),
        ("payment_methods", 2, "card", True),
        ("payment_due_days", 2, 14, False),
    ]


def test_the_variants_of_a_line_use_each_of_its_words(tmp_path):
    texts = " ".join(passage.terms.texts[0] for passage in written(tmp_path, "We {post|ship|send} {soon|today}."))
    assert all(word in texts for word in ("post", "ship", "send", "soon", "today"))


@pytest.mark.parametrize("mark", ["[soon→delivery_days]", "[3 days→delivery_time]"])
def test_a_faulty_mark_is_refused_with_its_line(tmp_path, mark):
    with pytest.raises(ValueError, match=r"own\.txt.*It comes"):
        written(tmp_path, f"It comes {mark}.")


def test_every_fact_has_written_examples_in_each_language():
    marked = {(passage.terms.language, mark.id) for passage in written_passages() for mark in passage.facts}
    assert marked == {(language, name) for language in ("de", "en") for name in FACT_TYPES}
