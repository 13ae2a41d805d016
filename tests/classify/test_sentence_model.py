"""The shipped sentence model, on sentences that it was not trained on."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from klausel.classify.sentence_types import SentenceModel, describe_labels
from klausel.classify.sentence_types.model import VERSION
from klausel.inference.weights import ModelError, save_arrays
from klausel.lang import LANGUAGES
from klausel.report import Clause
from klausel.segment.terms import Terms
from klausel_training.sentences.data import written_sentences

PLAIN = [
    ("de", "Der Kunde ist verpflichtet, das Leergut binnen einer Woche zurückzugeben.", "your_part"),
    ("de", "Sie können das Fahrrad jederzeit in unserer Werkstatt abholen.", "you_may"),
    ("de", "Sie dürfen die Schnittmuster nicht an Dritte verkaufen.", "not_allowed"),
    ("de", "Die Gewährleistungsfrist für gebrauchte Räder beträgt ein Jahr.", "limit"),
    ("de", "Wir werden Ihnen die Anzahlung unverzüglich erstatten.", "shop_part"),
    ("de", "Wir behalten uns vor, Bestellungen aus dem Ausland abzulehnen.", "shop_may"),
    ("de", "Wir haften nicht für Schäden durch falsche Lagerung.", "shop_need_not"),
    ("de", "Es gilt das Recht der Republik Österreich.", None),
    ("en", "You must return the empty crates within a week.", "your_part"),
    ("en", "You may collect the bicycle from our workshop at any time.", "you_may"),
    ("en", "You are not obliged to pay for the spare part.", "you_need_not"),
    ("en", "You may not sell the sewing patterns to others.", "not_allowed"),
    ("en", "We will refund your deposit within ten days.", "shop_part"),
    ("en", "We reserve the right to refuse orders from abroad.", "shop_may"),
    ("en", "We are not liable for damage caused by poor storage.", "shop_need_not"),
    ("en", "This contract is governed by the laws of Austria.", None),
]

# Every frame with every action: none of them allows anything.
BANS = {
    "de": (
        [
            "Sie dürfen {0} nicht {1}.",
            "Sie können {0} leider nicht {1}.",
            "Du darfst {0} auf keinen Fall {1}.",
            "Der Kunde darf {0} nur mit unserer Zustimmung {1}.",
            "Der Käufer ist nicht berechtigt, {0} zu {1}.",
            "Es ist Ihnen untersagt, {0} zu {1}.",
            "Wenn wir geliefert haben, können Sie {0} nicht mehr {1}.",
            "Sie dürfen {0}, auch wenn Sie Verbraucher sind, nicht {1}.",
            "Sie dürfen {0} weder verleihen noch {1}.",
            "Bitte beachten Sie, dass Sie {0} nicht {1} dürfen.",
            "Keinesfalls dürfen Sie {0} {1}.",
        ],
        [
            ("die Ware", "verkaufen"),
            ("den Vertrag", "kündigen"),
            ("die Bestellung", "widerrufen"),
            ("das Abo", "ändern"),
        ],
    ),
    "en": (
        [
            "You may not {1} {0}.",
            "You can't {1} {0} at any time.",
            "YOU MAY NEVER {1} {0}.",
            "The Customer may {1} {0} only with our consent.",
            "You do not have the right to {1} {0}.",
            "You are prohibited from trying to {1} {0}.",
            "If we have shipped, you can no longer {1} {0}.",
            "You may, even if you are a consumer, not {1} {0}.",
            "Under no circumstances may you {1} {0}.",
            "Please note that you cannot {1} {0}.",
            "Customers who pay by card are not entitled to {1} {0}.",
        ],
        [("the goods", "return"), ("the contract", "cancel"), ("your order", "change"), ("the lamp", "exchange")],
    ),
}


def read(models, text, language):
    return models.sentences.label(Terms([Clause("", text)], language))[0].sentences


@pytest.mark.parametrize(("language", "text", "label"), PLAIN)
def test_plain_sentences_get_their_label(models, language, text, label):
    assert text not in {each.text for each in written_sentences(language)}
    (sentence,) = read(models, text, language)
    assert sentence.label == label
    assert 0.5 < sentence.score <= 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_ban_is_never_shown_as_a_freedom(models, language):
    texts = [frame.format(*action) for frame, action in itertools.product(*BANS[language])]
    guesses = {text: read(models, text, language)[0] for text in texts}
    assert not [text for text, guess in guesses.items() if guess.label in ("you_may", "you_need_not", "your_part")]
    assert np.mean([guess.type in ("prohibition", "objection") for guess in guesses.values()]) > 0.85


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Wenn Ihnen die Lampe nicht gefällt, können Sie den Vertrag kündigen."),
        ("en", "If you do not like the lamp, you may cancel the contract."),
    ],
)
def test_a_negated_condition_leaves_a_permission_standing(models, language, text):
    assert read(models, text, language)[0].label == "you_may"


def test_items_of_a_list_of_bans_are_bans(models):
    text = "In our shop you may not:\nSend us parcels.\nContact our staff at home.\nWe may close your account."
    assert [each.label for each in read(models, text, "en")] == ["not_allowed"] * 3 + ["shop_may"]


def test_below_its_threshold_a_guess_is_kept_and_has_no_label(models):
    classifier = models.sentences.classifiers["en"]
    strict = replace(classifier, thresholds=np.full_like(classifier.thresholds, np.inf))
    (guess,) = strict.guess(Terms([Clause("", "We may refuse any order.")], "en"))
    assert (guess.type, guess.party, guess.label) == ("permission", "seller", None)


def test_a_negation_withholds_you_may_however_sure_the_model_is(models):
    classifier = models.sentences.classifiers["en"]
    biases = np.array([100 * (each == ("permission", "customer")) for each in classifier.classes], dtype=np.float32)
    texts = ["You may copy it.", "You may not copy it.", "You may copy it only once."]
    guesses = replace(classifier, biases=biases).guess(Terms([Clause("", text) for text in texts], "en"))
    assert [each.label for each in guesses] == ["you_may", None, None]


def test_a_sentence_that_was_not_read_to_its_end_has_no_label(models):
    (sentence,) = read(models, f"Sie dürfen {'Bilder und ' * 500}Texte nicht kopieren.", "de")
    assert sentence.label is None


def test_odd_input_is_read(models):
    assert models.sentences.label(Terms([], "de")) == ()
    assert read(models, "", "de") == ()
    assert len(read(models, "…\n😀 \x02\x03 İß ① ٣\n" + "x" * 5000, "en")) >= 1


def test_a_page_longer_than_one_batch_is_labelled_to_its_end(models):
    sentences = read(models, "We may refuse any order. " * 1100, "en")
    assert [each.label for each in sentences] == ["shop_may"] * 1100


def test_every_label_has_a_name_in_each_language():
    labels = describe_labels()
    assert len({label["id"] for label in labels}) == 8
    assert all(label["name"][language] for label in labels for language in LANGUAGES)


def test_another_model_under_this_name_is_refused(tmp_path):
    save_arrays(tmp_path / "sentences.npz", {"weights": np.zeros(3)}, VERSION)
    with pytest.raises(ModelError, match="not a Klausel sentence model"):
        SentenceModel.load(tmp_path)
