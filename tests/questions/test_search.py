"""The shipped model, on the demo shop's terms."""

from functools import cache
from importlib.resources import files

import pytest
from msgspec.structs import replace
from support.clauses import clause

from klausel.analysis import Models, analyze
from klausel.formats import read_bytes
from klausel.inference.weights import SHIPPED
from klausel.limits import MAX_QUESTION_CHARACTERS, MAX_TEXT_CHARACTERS, InputTooLargeError
from klausel.questions import QuestionModel, Search, answered, suggested_questions
from klausel.questions.index import Index
from klausel.report import Clause, Report

PAGES = {"de": "agb.html", "en": "terms.html"}


@pytest.fixture(scope="module")
def demo(models):
    @cache
    def report(language):
        return analyze(read_bytes((files("klausel.web") / "static/demo" / PAGES[language]).read_bytes()), models)

    return report


@pytest.fixture(scope="module")
def ask(models):
    def ask(report, question):
        answer = Search(report, models.questions()).answer(question)
        return answer, [report.clauses[match.clause].text[match.start : match.end] for match in answer.matches]

    return ask


def terms(language, *texts):
    return Report(True, language, clauses=tuple(clause(language, text) for text in texts))


@pytest.mark.parametrize(
    ("language", "question", "expected"),
    [
        ("de", "Wer zahlt die Rücksendung?", "Sie tragen die unmittelbaren Kosten der Rücksendung."),
        ("de", "wann hab ich mein päckchen", "Die Lieferzeit beträgt 2 bis 4 Werktage."),
        ("de", "wer zahlt die rücksnedung", "Sie tragen die unmittelbaren Kosten der Rücksendung."),
        ("de", "wie lange ist die lieferz", "Die Lieferzeit beträgt 2 bis 4 Werktage."),
        ("de", "kreditkartenaufschlag", "3.3 Bei Zahlung mit Kreditkarte berechnen wir eine Gebühr von 1,50 €."),
        ("de", "When will my order arrive?", "Die Lieferzeit beträgt 2 bis 4 Werktage."),
        ("en", "When will my order arrive?", "Standard delivery takes 2 to 4 working days."),
        ("en", "How long is the warranty?", "The warranty period for new goods is two years from delivery."),
        ("en", "how long is the waranty", "The warranty period for new goods is two years from delivery."),
        ("en", "free returns", "You will have to pay the cost of returning them."),
        ("en", "Wer zahlt die Rücksendung?", "You will have to pay the cost of returning them."),
    ],
)
def test_the_first_match_is_the_sentence_that_answers(demo, ask, language, question, expected):
    answer, texts = ask(demo(language), question)
    assert (texts[0], answer.sure) == (expected, True)
    assert len({match.clause for match in answer.matches}) == len(texts)


@pytest.mark.parametrize("language", PAGES)
@pytest.mark.parametrize("question", ["Darf mein Hund mit ins Zimmer?", "Is there a student discount?", "xqzv jkwp"])
def test_what_the_terms_do_not_say_is_not_sure_and_names_no_fact(demo, ask, language, question):
    answer, texts = ask(demo(language), question)
    assert texts and (answer.sure, answer.facts, answer.flags) == (False, (), ())


@pytest.mark.parametrize(
    ("question", "facts", "flags"),
    [
        ("Muss ich das Rückporto zahlen?", ("return_costs",), ()),
        ("Kostet Kreditkarte extra?", (), ("payment_surcharge",)),
        ("In welche Länder liefert ihr?", (), ()),  # its clause states the delivery time too
    ],
)
def test_only_the_fact_or_flag_that_was_asked_for_is_named(demo, ask, question, facts, flags):
    answer, _ = ask(demo("de"), question)
    assert (answer.sure, answer.facts, answer.flags) == (True, facts, flags)


def test_a_merged_report_is_searched_in_both_languages(demo, ask):
    merged = replace(demo("de"), clauses=demo("de").clauses + demo("en").clauses)
    assert "arbitration" in ask(merged, "Muss ich vor ein Schiedsgericht?")[1][0]
    assert "Brief" in " ".join(ask(merged, "Do I have to cancel my subscription by letter?")[1][:1])


def test_what_binds_only_businesses_ranks_behind(ask):
    report = terms("de", "Die Gewährleistungsfrist beträgt ein Jahr.", "Die Gewährleistungsfrist beträgt zwei Jahre.")
    for business in (0, 1):
        clauses = tuple(replace(one, business_only=n == business) for n, one in enumerate(report.clauses))
        assert ask(replace(report, clauses=clauses), "Wie lange habe ich Garantie?")[0].matches[0].clause != business


def test_a_sentence_that_two_documents_share_is_shown_once(ask):
    twice = "Sie tragen die Kosten der Rücksendung."
    assert ask(terms("de", twice, twice), "Wer zahlt die Rücksendung?")[1] == [twice]


def test_a_quoted_phrase_is_sure_only_where_it_stands(demo, ask):
    answer, texts = ask(demo("de"), '"drei Monate"')
    assert answer.sure and len(answer.exact) == len(texts) == 1 and "drei Monate" in texts[0]
    assert not ask(demo("de"), '"Kosten der Lieferung"')[0].sure


def test_a_word_with_a_detached_umlaut_is_found(demo, ask):
    assert len(ask(demo("de"), "Ru\u0308cksendung")[0].exact) == 1


@pytest.mark.parametrize(
    "question", ["", " ", "?", "€", "a", "退货", "\ud83d x", "ß" * MAX_QUESTION_CHARACTERS, "a b " * 250]
)
@pytest.mark.parametrize("texts", [(), ("",), ("…",), ("", "Kurz."), ("退货 é", "a" * 5_000)])
def test_odd_questions_and_odd_terms_give_an_answer(ask, question, texts):
    answer, shown = ask(Report(True, clauses=tuple(Clause("", text) for text in texts)), question)
    assert answer.question == question and all(shown)


def test_an_overlong_report_is_refused(ask):
    with pytest.raises(InputTooLargeError):
        ask(Report(True, clauses=(Clause("", "a" * MAX_TEXT_CHARACTERS),) * 3), "a")


def test_suggestions_suit_the_terms_and_are_answered_in_each_language(demo, models, ask):
    service = terms(
        "en",
        "Your plan renews every month until you cancel it, which you can do in your account settings.",
        "We may suspend or close your account at any time and for any reason.",
        "You must be at least 16 years old.",
    )
    for report, expected, unfitting in ((demo("de"), "return", "upload"), (service, "cancel", "return")):
        suggested = suggested_questions(Search(report, models.questions()))
        english = " ".join(wording["en"] for wording in suggested)
        assert expected in english and unfitting not in english
        assert all(ask(report, question)[0].sure for wording in suggested for question in wording.values())


def test_without_questions_the_model_is_not_loaded(demo, monkeypatch):
    monkeypatch.setattr(QuestionModel, "load", lambda folder: pytest.fail("loaded"))
    assert answered(demo("de"), (), Models.load().questions).answers == ()


def test_a_document_is_indexed_once_and_only_a_few_are_kept(demo, monkeypatch):
    model, made, make = QuestionModel.load(SHIPPED), [], Index.of
    monkeypatch.setattr(Index, "of", lambda *arguments: made.append(None) or make(*arguments))
    others = [terms("de", f"Text {letter}.") for letter in "abcdefgh"]
    for reports, expected in (([demo("de")] * 3, 1), ([*others, demo("de")], 10)):
        for report in reports:
            Search(report, model)
        assert len(made) == expected
