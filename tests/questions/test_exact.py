import pytest

from klausel.questions.exact import exact_matches
from klausel.report import Clause, LayoutLine, Match, Sentence


def found(question, *texts):
    clauses = [Clause("", text) for text in texts]
    return [texts[match.clause][match.start : match.end] for match in exact_matches(clauses, question)]


@pytest.mark.parametrize("typed", ["Gewährleistung", "gewaehrleistung", "GEWÄHRLEISTUNG?", " gewährleistung "])
def test_a_word_is_found_in_either_spelling_and_inside_compounds(typed):
    texts = ("Größe 📦: Gewährleistung", "Nichts.", "Die Mängelgewaehrleistung, Gewähr\xadleistungsfrist.")
    assert found(typed, *texts) == ["Gewährleistung", "gewaehrleistung", "Gewähr\xadleistung"]


@pytest.mark.parametrize(
    ("typed", "text", "expected"),
    [
        ("rent", "The current rent, and rental fees.", ["rent", "rent"]),
        ("fee", "A fee for coffee and feedback.", ["fee"]),
        ("14", "14 Tage, 140 € oder 2014.", ["14"]),
        ("§", "Nach § 13 und §14.", ["§", "§"]),
        ("120€", "Ab 120 €, nicht 1120€.", ["120 €"]),
        ('"§ 14"', "Nach §14 und § 14.", ["§14", "§ 14"]),
        ("strasse", "Hauptstraße 1", ["straße"]),
        ("e-mail", "Per E‑Mail.", ["E‑Mail"]),
        ("(a)", "Siehe (a) und a.", ["(a)"]),
    ],
)
def test_short_words_numbers_and_signs(typed, text, expected):
    assert found(typed, text) == expected


@pytest.mark.parametrize("typed", ['"14 Tage"', "„14 tage“", '"14  Tage', "'14 Tage'", "Gelten “14 Tage” immer?"])
def test_a_quoted_phrase_is_found_across_line_breaks(typed):
    assert found(typed, "In 14\nTagen oder 14\xa0Tage, nicht 114 Tage.") == ["14\nTage", "14\xa0Tage"]


@pytest.mark.parametrize("typed", ["14 Tage", '27" Tage', "", '"', '""', '" "', "?"])
def test_several_words_without_quotes_and_nothing_at_all_are_not_looked_for(typed):
    assert found(typed, '"14 Tage"? "" " "') == []


def test_a_word_that_only_a_heading_has_leads_to_the_first_sentence_under_it():
    def clause(heading, text, **fields):
        return Clause(heading, text, sentences=(Sentence(0, len(text)),), **fields)

    clauses = [
        clause("Garantie", "Sie gilt zwei Jahre."),
        clause("Garantie", "Das Gesetz bleibt."),
        clause("Mehr zur Garantie", "Die Garantie ist frei."),
        clause("Umfang", "Alles.", part="Teil B: Garantie", layout=(LayoutLine("heading", "Teil B: Garantie"),)),
        clause("Dauer", "Lange.", part="Teil B: Garantie"),
    ]
    assert exact_matches(clauses, "Garantie") == (Match(0, 0, 20), Match(2, 4, 12), Match(3, 0, 6))
