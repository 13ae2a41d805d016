import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from klausel.analysis import analyze
from klausel.classify.flags import FlagModel, describe_flags
from klausel.classify.flags.classifier import TAGS
from klausel.classify.flags.terms import Terms
from klausel.formats import read_text
from klausel.inference.weights import ModelError
from klausel.lang import LANGUAGES
from klausel.report import Clause
from klausel.segment.sentences import split_sentences

FIXTURES = Path(__file__).parents[1] / "fixtures" / "flags"
SHORT_WITHDRAWAL = {"de": "Die Widerrufsfrist beträgt sieben Tage.", "en": "The cancellation period is seven days."}


@pytest.fixture
def flags_of(models):
    def flags_of(text):
        report = analyze(read_text(text), models, force=True)
        assert report.clauses
        return [flag for clause in report.clauses for flag in clause.flags]

    return flags_of


@pytest.fixture
def kinds_by_clause(models):
    def kinds_by_clause(*clauses, language="de"):
        flagged = models.flags.flag(split_sentences(clauses, language), language, ())
        return [[flag.id for flag in clause.flags] for clause in flagged]

    return kinds_by_clause


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["statutory-notice", "lawful-terms"])
def test_lawful_boilerplate_raises_nothing(flags_of, name, language):
    assert flags_of((FIXTURES / f"{name}-{language}.txt").read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("language", "lawful", "harsh", "kind"),
    [
        ("de", "vierzehn Tagen ohne", "sieben Tagen ohne", "short_withdrawal"),
        ("en", "within 14 days without", "within 7 days without", "short_withdrawal"),
        (
            "de",
            "keinem Fall werden Ihnen wegen dieser Rückzahlung Entgelte",
            "Abzug wird für den Widerruf eine Bearbeitungsgebühr",
            "withdrawal_fee",
        ),
    ],
)
def test_one_changed_phrase_in_the_statutory_notice_is_found(flags_of, language, lawful, harsh, kind):
    notice = (FIXTURES / f"statutory-notice-{language}.txt").read_text(encoding="utf-8")
    assert [flag.id for flag in flags_of(notice.replace(lawful, harsh))] == [kind]


@pytest.mark.parametrize(
    ("language", "more", "statute"),
    [
        ("de", "", "§ 355 Abs. 2 BGB"),
        ("de", "Es gilt deutsches Recht. Wir liefern auch nach Österreich.", "§ 355 Abs. 2 BGB"),
        ("de", "Es gilt österreichisches Recht.", None),
        ("de", "Für Verbraucher im Sinne des KSchG gelten die Regeln des FAGG.", None),
        ("de", "Alle Preise verstehen sich in CHF.", None),
        ("en", "These terms are governed by English law.", "Consumer Contracts Regulations 2013, reg. 30"),
        ("en", "Delivery of the goods costs £3.", "Consumer Contracts Regulations 2013, reg. 30"),
        ("en", "These terms are governed by German law.", "§ 355 Abs. 2 BGB"),
        ("en", "Delivery of the goods costs $3.", None),
        ("en", "We send the goods to you by post.", None),
    ],
)
def test_a_statute_is_cited_only_under_its_own_law(flags_of, language, more, statute):
    flags = flags_of(f"{SHORT_WITHDRAWAL[language]} {more}")
    assert [flag.statute for flag in flags if flag.id == "short_withdrawal"] == [statute]


def test_a_one_year_warranty_is_not_short_in_the_uk(flags_of):
    warranty = "The limitation period for defects is twelve months. These terms are governed by {} law."
    assert [flag.id for flag in flags_of(warranty.format("German"))] == ["short_warranty"]
    assert flags_of(warranty.format("English")) == []


def test_a_flag_marks_its_sentence_and_gives_the_reason_in_the_language_of_the_terms(models):
    text = "Schön, dass Sie da sind 🙂. Der Versand erfolgt auf\xa0Gefahr des\nKäufers. Wir liefern mit der Post."
    [clause] = models.flags.flag(split_sentences([Clause("", text)], "de"), "de", ())
    [flag] = clause.flags
    assert text[flag.start : flag.end] == "Der Versand erfolgt auf\xa0Gefahr des\nKäufers."
    assert flag.reason == next(kind["reason"]["de"] for kind in describe_flags() if kind["id"] == "transit_risk")


def test_a_clause_has_each_kind_once_and_the_gravest_first(models, kinds_by_clause):
    change = "We reserve the right to modify these terms at any time in our sole discretion."
    assert (0, "ch") in models.flags.classifiers["en"].sure(Terms.of_sentences([change], "en"), [0])
    clause = Clause("", f"{change} {change} {SHORT_WITHDRAWAL['en']}")
    assert kinds_by_clause(clause, language="en") == [["short_withdrawal", "changes_at_will"]]


def test_what_binds_only_businesses_gives_no_flag(models):
    [clause] = split_sentences([Clause("", f"{SHORT_WITHDRAWAL['de']} Gerichtsstand ist Kiel.")], "de")
    first, second = clause.sentences
    partly = replace(clause, sentences=(first, replace(second, business_only=True)))
    flagged = models.flags.flag([clause, partly, replace(clause, business_only=True)], "de", ())
    assert [len(clause.flags) for clause in flagged] == [2, 1, 0]


def test_an_exception_reaches_through_its_section_and_no_further(kinds_by_clause):
    cap = Clause("Haftung", "Wir haften nur bei Vorsatz und grober Fahrlässigkeit.")
    exception = Clause("Haftung", "Das gilt nicht bei Schäden an Körper oder Gesundheit.")
    assert kinds_by_clause(cap, exception) == [[], []]
    assert kinds_by_clause(cap, replace(exception, heading="Widerruf")) == [["liability_excluded"], []]


def test_without_headings_only_the_nearest_clauses_count_as_the_section(kinds_by_clause):
    cap, other = Clause("", "Jegliche Haftung ist ausgeschlossen."), Clause("", "Wir liefern mit der Post.")
    exception = Clause("", "Das gilt nicht bei grobem Verschulden und Personenschäden.")
    assert kinds_by_clause(cap, other, exception)[0] == []
    assert kinds_by_clause(cap, other, other, exception)[0] == ["liability_excluded"]


def test_no_clauses_and_empty_clauses_pass_through(kinds_by_clause):
    assert kinds_by_clause() == []
    assert kinds_by_clause(Clause("Haftung", ""), Clause("", "…")) == [[], []]


def test_a_sentence_scores_the_same_wherever_a_batch_ends(models):
    passage = ["We may do the following:", "close your account;", "delete your posts.", "Thank you."]
    scores = models.flags.classifiers["en"].scores(Terms.of_sentences(["Hello.", *passage * 80], "en"))
    repeats = scores[5:-4].reshape(-1, len(passage), len(TAGS))
    assert abs(repeats - repeats[0]).max() < 1e-5


def test_a_sentence_scores_the_same_alone_as_with_all_others(models):
    terms = Terms.of_sentences(["We may do the following:", "close your account;", "delete posts.", "Thanks."], "en")
    classifier = models.flags.classifiers["en"]
    assert abs(classifier.scores(terms, [1, 3]) - classifier.scores(terms)[[1, 3]]).max() < 1e-5


def test_every_kind_can_be_found_and_is_worded_with_care(models):
    kinds = describe_flags()
    assert {kind["id"] for kind in kinds} == {rule.kind for rules in models.flags.rules.values() for rule in rules}
    for kind in kinds:
        for language in LANGUAGES:
            name, reason = kind["name"][language], kind["reason"][language]
            assert 0 < len(name) <= 40
            assert re.fullmatch(r"[^.]+\.", reason), "one sentence"
            assert not re.search("illegal|unlawful|void|unfair|rechtswidrig|unwirksam|unzulässig", f"{name} {reason}")


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"flags\.npz"):
        FlagModel.load(tmp_path)
