import numpy as np
import pytest

from klausel.questions.passages import best_passage
from klausel.report import Clause
from klausel.segment.passages import passage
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


@pytest.mark.parametrize(
    ("filler", "logits", "first", "last"),
    [(1, [3.0, 0, 1], 0, 0), (1, [2.6, 0, 3], 0, 2), (1, [0, 2.6, 3], 1, 2), (80, [2.6, 0, 3], 2, 2)],
)
def test_a_close_second_sentence_is_shown_too_unless_it_is_far_away(filler, logits, first, last):
    text = f"Sie senden die Ware zurück. Das Porto ist {'sehr ' * filler}gering. Wir erstatten den Kaufpreis."
    [clause] = split_sentences([Clause("", text)], "de")
    assert best_passage(clause, np.array(logits)) == (clause.sentences[first].start, clause.sentences[last].end)
