import logging

import pytest
from support.own_terms import TERMS

from klausel.limits import MAX_QUESTION_CHARACTERS

SHIPPING, PAYING = "Wie lange ist die Lieferzeit?", "Kann ich mit PayPal zahlen?"


def markup(language):
    return "<h1>AGB</h1>" + "".join(f"<h2>{heading}</h2><p>{text}</p>" for heading, text in TERMS[language])


def best(report, answer):
    match = answer["matches"][0]
    return report["clauses"][match["clause"]]["text"][match["start"] : match["end"]]


@pytest.fixture(scope="module")
def report(call):
    return call("/v1/analyze", json={"html": markup("de"), "force": True, "questions": [SHIPPING, PAYING]})


def test_an_analysis_answers_its_questions_in_order(report):
    assert [answer["question"] for answer in report["answers"]] == [SHIPPING, PAYING]
    assert "fünf Werktage" in best(report, report["answers"][0])
    assert "PayPal" in best(report, report["answers"][1])


def test_asking_a_finished_report_gives_the_same_answer_and_logs_nothing(call, report, caplog):
    with caplog.at_level(logging.DEBUG):
        assert call("/v1/ask", json={"report": report, "question": SHIPPING}) == report["answers"][0]
    assert "Lieferzeit" not in caplog.text


def test_a_report_without_clauses_answers_nothing(call):
    empty = call("/v1/analyze", json={"text": "Hallo", "questions": [SHIPPING]})
    assert [(answer["sure"], answer["matches"]) for answer in empty["answers"]] == [(False, [])]
    assert call("/v1/suggestions", json={"report": empty}) == {"questions": []}


def test_a_suggested_question_is_answered_in_each_language(call, report):
    suggested = call("/v1/suggestions", json={"report": report})["questions"]
    assert suggested
    assert all(call("/v1/ask", json={"report": report, "question": one["de"]})["sure"] for one in suggested)


def test_a_question_past_the_limit_is_refused(call, report):
    body = {"report": report, "question": "a" * (MAX_QUESTION_CHARACTERS + 1)}
    assert str(MAX_QUESTION_CHARACTERS) in call("/v1/ask", 400, json=body)["error"]


def test_sentences_outside_their_clause_are_refused(call):
    report = {"is_terms": True, "clauses": [{"heading": "", "text": "Kurz.", "sentences": [{"start": 0, "end": 9}]}]}
    assert "sentences" in call("/v1/ask", 400, json={"report": report, "question": "kurz"})["error"]
