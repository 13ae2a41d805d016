from pathlib import Path

import pytest
from support.clauses import terms_of

from klausel.classify.facts import FactModel
from klausel.lang import LANGUAGES
from klausel.lang.folding import folded
from klausel.rules.facts.catalogue import FACT_TYPES
from klausel_training.facts import samples
from klausel_training.facts.train import fit
from klausel_training.facts.written import written_passages

LINES = """
@days = 2|3|4|5|6|7|8|9
## Delivery|Shipping|Post
{Delivery|Shipping|Transit} takes [@days days→delivery_days].
{Parcels|Orders|Goods} {arrive|come} in [@days days→delivery_days].
We {answer|reply to} {mails|letters|questions} in @days days.
{Prices|Offers|Quotes} {stand|hold} for @days days.
{Express|Overseas} {delivery|shipping} takes @days days.
{Bulky|Heavy|Large} goods take [@days weeks→delivery_days*].
"""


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


def test_a_line_may_begin_with_a_phrase_and_have_its_mark_in_the_heading(tmp_path):
    lines = "@way = PayPal\n@way works[→payment_due_days=0]. ¶ [@way→payment_methods] ▸ You need an account."
    passage = written(tmp_path, lines)[0]
    assert passage.terms.clauses[1].heading == "PayPal"
    assert [(mark.sentence, mark.value) for mark in passage.facts] == [(0, 0), (1, "paypal")]


def test_the_variants_of_a_line_use_each_of_its_words(tmp_path):
    texts = " ".join(passage.terms.texts[0] for passage in written(tmp_path, "We {post|ship|send} {soon|today}."))
    assert all(word in texts for word in ("post", "ship", "send", "soon", "today"))


@pytest.mark.parametrize("mark", ["[soon→delivery_days]", "[3 days→delivery_time]"])
def test_a_faulty_mark_is_refused_with_its_line(tmp_path, mark):
    with pytest.raises(ValueError, match=r"own\.txt.*It comes"):
        written(tmp_path, f"It comes {mark}.")


def test_the_written_examples_cover_every_fact_and_hold_no_sentence_of_the_test_cases():
    passages = list(written_passages())
    marked = {(passage.terms.language, mark.id) for passage in passages for mark in passage.facts}
    assert marked == {(language, name) for language in LANGUAGES for name in FACT_TYPES}
    cases = folded((Path(__file__).parents[1] / "fixtures" / "cases" / "wordings.jsonl").read_text(encoding="utf-8"))
    sentences = {text for passage in passages for text in passage.terms.folded if text.count(" ") > 3}
    assert [sentence for sentence in sentences if sentence in cases] == []


def test_a_model_learns_from_written_lines_and_survives_saving(tmp_path, monkeypatch):
    monkeypatch.setattr(samples, "FOLDS", 2)
    fit(list(samples.written_samples(written(tmp_path, LINES) * 6))).save(tmp_path)
    terms = terms_of("Delivery ▸ Delivery takes 4 days. ¶ Post ▸ We answer letters in 2 days.", "en")
    assert [(fact.id, fact.value) for fact in FactModel.load(tmp_path).find(terms)] == [("delivery_days", 4)]
