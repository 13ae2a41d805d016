import pytest

from klausel.questions.passages import passage
from klausel.report import Clause
from klausel.segment.sentences import split_sentences

METHODS = "Wir liefern schnell. Sie können zahlen per:\nVorkasse\nKreditkarte\nPayPal.\nDie Zahlung ist sofort fällig."


def shown(text, word):
    [clause] = split_sentences([Clause("", text)], "de")
    place = next(n for n, one in enumerate(clause.sentences) if word in text[one.start : one.end])
    return text[slice(*passage(clause, place))]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        (METHODS, "zahlen", "Sie können zahlen per:\nVorkasse\nKreditkarte\nPayPal."),
        (METHODS, "Kreditkarte", "Sie können zahlen per:\nVorkasse\nKreditkarte\nPayPal."),
        (METHODS, "fällig", "Die Zahlung ist sofort fällig."),
        (METHODS, "schnell", "Wir liefern schnell."),
        ("Es gilt:\n- Wir liefern nur an Werktagen.\n- Wir liefern nicht auf Inseln.", "Inseln", None),
        ("Rücksendekosten. Die Kosten dafür trägt der Kunde selbst.", "Rücksendekosten", None),
    ],
)
def test_a_list_comes_with_its_lead_in_and_a_label_with_its_sentence(text, word, expected):
    assert shown(text, word) == (expected or text)


def test_a_long_list_is_cut_short():
    text = "Ausgenommen sind:\n" + "\n".join(f"Alle Artikel der Gruppe {number}" for number in range(100, 200))
    assert 100 < len(shown(text, "Ausgenommen")) <= 600
    assert shown(text, "Gruppe 190") == "Alle Artikel der Gruppe 190"
