import numpy as np
import pytest

from klausel.classify.topics import TopicModel, ensemble
from klausel.classify.topics.choice import with_topics
from klausel.classify.topics.features import lay_out
from klausel.classify.topics.taxonomy import leaves
from klausel.inference.tokens import Tokens
from klausel.inference.weights import ModelError, save_arrays
from klausel.report import Clause
from klausel.segment.terms import Terms
from klausel_training.corpora import LABELS, read_jsonl


def label(models, language, *clauses):
    return models.topics.label(Terms([Clause(*clause) for clause in clauses], language))


def ids(clause):
    return [topic.id for topic in clause.topics]


@pytest.mark.parametrize(
    ("language", "text", "topic", "group"),
    [
        ("de", "Ihr Paket ist in der Regel nach vier Werktagen bei Ihnen.", "delivery:time", "delivery"),
        ("de", "Die Sachen bleiben unser Eigentum, bis sie bezahlt sind.", "retentionOfTitle", "payment"),
        ("en", "Engraved and custom-made rings cannot be returned.", "withdrawal:exclusion", "withdrawal"),
        ("en", "Your subscription renews each year until you cancel it.", "contractTermination", "duration"),
    ],
)
def test_plain_clauses(models, language, text, topic, group):
    (clause,) = label(models, language, ("", text))
    assert (ids(clause), clause.group, clause.unsure) == ([topic], group, False)


def test_finds_a_topic_in_one_sentence_of_many(models):
    delivery = (
        "We dispatch within two days. Delivery then takes a week. Delivery dates are estimates. Delays can occur."
    )
    (clause,) = label(models, "en", ("", f"{delivery} These terms are governed by the laws of England."))
    assert set(ids(clause)) == {"delivery:time", "choiceOfLaw"}


def test_the_heading_decides_a_vague_clause(models):
    text = "Die Frist beträgt zwei Wochen."
    assert ids(label(models, "de", ("Widerrufsrecht", text))[0]) == ["withdrawal:right"]
    assert ids(label(models, "de", ("Lieferzeit", text))[0]) == ["delivery:time"]


@pytest.mark.parametrize("text", ["", "* * *", "Qwfp zxcv jluy."])
def test_text_that_says_nothing_gets_an_unsure_topic(models, text):
    (clause,) = label(models, "de", ("", text))
    assert len(clause.topics) == 1 and clause.unsure


def test_hundreds_of_sentences_are_read_in_fewer_pieces_to_the_end():
    terms = Terms([Clause("Prices", "Prices include VAT. " * 200 + "The end."), Clause("Tax", "")], "en")
    (words, _), layout = lay_out(terms)
    assert layout.counts.tolist() == [48, 1]
    assert [words.rows[words.keys == key].tolist() for key in Tokens(["end tax"]).words(1).keys] == [[47], [50]]


def test_umlauts_read_alike_however_they_are_spelt(models):
    texts = ("Gewährleistungsansprüche verjähren früher.", "Gewaehrleistungsansprueche verjaehren frueher.")
    first, second = (label(models, "de", ("", text))[0].topics for text in texts)
    assert (first[0].id, first[0].score) == (second[0].id, pytest.approx(second[0].score, abs=0.01))


def test_no_clauses(models):
    assert models.topics.label(Terms([], "de")) == ()


def test_scores_do_not_depend_on_where_a_long_document_is_cut(models, monkeypatch):
    clauses = [Clause(line["heading"], line["text"]) for line in read_jsonl(LABELS / "written.jsonl")[:300:10]]
    whole = models.topics.scores(Terms(clauses, "de"))
    monkeypatch.setattr(ensemble, "_WINDOW", 7)
    assert models.topics.scores(Terms(clauses, "de")) == pytest.approx(whole, abs=1e-4)


@pytest.mark.parametrize(
    ("scores", "topics", "group", "unsure"),
    [
        ((0.1, 0.2, 0.0, 0.0), ["delivery:time"], "delivery", True),
        ((0.9, 0.3, 0.0, 0.8), ["prices"], "payment", False),
        ((0.6, 0.0, 0.0, 0.8), ["other"], "general", False),
        ((0.8, 0.6, 0.7, 0.0), ["prices", "delivery:costs", "delivery:time"], "delivery", False),
    ],
)
def test_what_is_shown(scores, topics, group, unsure):
    (clause,) = with_topics(
        [Clause("", "")], np.array([scores]), ("prices", "delivery:time", "delivery:costs", "other")
    )
    assert (ids(clause), clause.group, clause.unsure) == (topics, group, unsure)


def test_the_shipped_model_knows_every_leaf(models):
    assert set(models.topics.labels) == set(leaves())


def test_a_foreign_or_newer_file_is_refused(tmp_path):
    save_arrays(tmp_path / "topics.npz", {"weights": np.zeros(3)})
    with pytest.raises(ModelError, match="not a topic model"):
        TopicModel.load(tmp_path)
    np.savez(tmp_path / "topics.npz", format_version=99)
    with pytest.raises(ModelError, match="newer"):
        TopicModel.load(tmp_path)
