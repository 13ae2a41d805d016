import zlib

import numpy as np
import pytest
from support.own_terms import TERMS

from klausel.classify.topics import taxonomy
from klausel.lang import LANGUAGES
from klausel.questions import QuestionModel, Search
from klausel.render.names import all_names
from klausel.report import Answer, Clause, Match, Report
from klausel.segment.terms import Terms
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.questions import data, distillation, evaluate, networks, teachers, train, tuning, vocabulary
from klausel_training.questions.data import AskedTerms, Example, Origin

# No question has a word of its answer, and the teacher knows nothing: only tuning can join them.
ASKED = {
    "Werktag|working days": {"de": "Wann kommt mein Päckchen?", "en": "When does my parcel come?"},
    "PayPal": {"de": "Geht Plastikgeld?", "en": "Do you take plastic?"},
    "nowhere": {"de": "Darf mein Hund mit?", "en": "Can my dog come?"},
}


def document(language, company):
    terms = Terms([Clause(*clause) for clause in TERMS[language]], language)
    texts = terms.texts[: len(terms.sentences)]
    right = {words: [n for n, text in enumerate(texts) if any(w in text for w in words.split("|"))] for words in ASKED}
    examples = [Example(ASKED[words], tuple(right[words]), Origin.LABELLED) for words in ASKED]
    return AskedTerms(terms, company, (*examples, Example({"de": "Klick", "en": "click"}, (2,), Origin.WRITTEN)))


def ignorant_teacher(name, texts):
    return np.array([np.random.default_rng(zlib.crc32(text.encode())).normal(size=32) / 6 for text in texts], "f")


def test_training_teaches_what_the_teacher_does_not_know(monkeypatch, tmp_path):
    documents = [document(language, f"shop {number}") for language in LANGUAGES for number in range(8)]
    monkeypatch.setattr(train, "asked_terms", lambda *_: documents)
    monkeypatch.setattr(teachers, "encode", ignorant_teacher)
    monkeypatch.setattr(vocabulary, "_everyday", lambda _: [])
    for module, name, value in (
        (distillation, "DIMENSIONS", 24),
        (train, "FOLDS", 2),
        (tuning, "EPOCHS", 20),
        (tuning, "RATE", 0.02),
        (networks, "_STEPS", 64),
    ):
        monkeypatch.setattr(module, name, value)
    train.train(tmp_path, tmp_path)

    clauses = documents[0].terms.clauses
    search = Search(Report(True, "de", clauses=clauses), QuestionModel.load(tmp_path))
    assert "Werktage" in clauses[search.answer("When does my parcel come?").matches[0].clause].text
    assert "PayPal" in clauses[search.answer("Geht Plastikgeld?").matches[0].clause].text
    assert not search.answer("Darf mein Hund mit?").sure


def test_general_questions_name_real_topics_and_cover_every_fact_and_flag():
    named = {
        kind: {name for line in data.general_questions() for name in line.get(kind, ())} for kind in data.SUBJECT_KINDS
    }
    assert named["topics"] <= set(taxonomy.entries())
    for kind in ("facts", "flags"):
        assert named[kind] == {entry["id"] for entry in all_names()[kind]} - {"foreign_law"}


def test_no_question_is_written_for_a_test_document():
    labels = (*read_jsonl(LABELS / "topics.jsonl"), *read_jsonl(LABELS / "topics-more.jsonl"))
    splits = {(f"{line['source']}/{line['path']}", line["group"]): line["split"] for line in labels}
    written = read_jsonl(data.FOLDER / "written.jsonl")
    assert {splits[line["path"], line["group"]] for line in written} == {"train", "validation"}


@pytest.mark.parametrize(
    ("right", "expected"),
    [({5}, {"first": False, "three": True, "sure": True}), ({7}, {"first": False, "three": False, "sure": True})],
)
def test_a_match_counts_through_the_labelled_clauses_that_it_overlaps(right, expected):
    answer = Answer("", True, tuple(Match(clause, 0, 1) for clause in range(4)))
    assert dict(evaluate.outcomes(answer, right, [{1}, {4, 5}, set(), {7}])) == expected
    assert dict(evaluate.outcomes(answer, set(), [])) == {"silent": False}


def test_typing_is_spoilt_in_one_word():
    assert evaluate.misspelt("Who pays postage?") == "Who pays potsage?"
    assert evaluate.half_typed("Who pays postage?") == "Who pays posta"
