"""Who is meant: each party's names, as a document gives them."""

import numpy as np
import pytest

from klausel.classify.sentence_types.parties import CUSTOMER, FIRM, SELLER, parties_of
from klausel.classify.sentence_types.words import Words
from klausel.inference.tokens import Tokens
from klausel.report import Clause
from klausel.segment.terms import Terms

NAMES = [
    # the usual nouns, in any form
    ("en", "Passengers board first.", "Passengers", CUSTOMER),
    ("en", "Keys go to the landlord.", "landlord", SELLER),
    ("de", "Wir schreiben allen Nutzerinnen.", "Nutzerinnen", CUSTOMER),
    ("de", "Das gilt für alle Kund*innen.", "Kund", CUSTOMER),
    ("de", "Das gilt für alle Reisenden.", "Reisenden", CUSTOMER),
    ("de", "Das Geld gehört der Vermieterin.", "Vermieterin", SELLER),
    ("de", "Der Hotelgast darf das Bad nutzen.", "Hotelgast", CUSTOMER),
    ("de", "Der Zahlungsanbieter behält sich eine Prüfung vor.", "Zahlungsanbieter", None),
    # definitions
    ("en", 'These terms bind whoever charters a boat (the "Skipper" or "you").', "Skipper", CUSTOMER),
    ("en", "“Skipper”, “you” and “your” refer to the person named in the booking.", "Skipper", CUSTOMER),
    ("en", "This is for anyone (hereinafter the Skipper). The Skipper may cancel.", "Skipper", CUSTOMER),
    ("en", 'This shop is run by Jo Smith ("Loaf," "we," or "us").', "Loaf", FIRM),
    ("en", "It is run by Jones Ltd (hereinafter 'Boatyard'). The Boatyard may cancel.", "Boatyard", SELLER),
    ("en", 'This binds the business that signs it ("Company" or "you").', "Company", CUSTOMER),
    ("en", 'This covers the app of Jones Ltd (the "Service"). The Service may use cookies.', "Service", None),
    ("en", 'This covers all that is sent by you (the "Uploads").', "Uploads", None),
    ("de", "Sie gelten für jede Person (nachfolgend „Reiter“). Der Reiter darf absagen.", "Reiter", CUSTOMER),
    ("de", "Es schreibt die Müller GmbH, im Folgenden „Hof“. Der Hof darf absagen.", "Hof", SELLER),
    ("de", "Es schreibt Anna Roth (im Folgenden „Wollwerk“ oder „wir“).", "Wollwerk", FIRM),
    ("de", "Das sind die Bedingungen der Müller GmbH (nachfolgend „AGB“).", "AGB", None),
    # who does what
    ("en", "Railco reserves the right to resell a seat.", "Railco", FIRM),
    ("en", "myLight is not liable for bulbs.", "myLight", FIRM),
    ("en", "The Gallery shall not be liable for frames.", "Gallery", SELLER),
    ("en", "The Advertiser agrees to the rates.", "Advertiser", CUSTOMER),
    ("en", "Zorblat may ship late. Zorblat will pack it. Zorblat is in Leeds. Ask Zorblat.", "Zorblat", FIRM),
    ("en", "Delivery may take a week. Delivery is free. Delivery will come. We insure delivery.", "Delivery", None),
    ("en", "We may refuse it. We may cancel. PayPal reserves the right to check you.", "PayPal", None),
    ("de", "Die Hebamme haftet nicht für Wertsachen.", "Hebamme", SELLER),
    ("de", "Wollwerk behält sich Änderungen vor.", "Wollwerk", FIRM),
    ("de", "Folglich behält sich der Verkäufer Änderungen vor.", "Folglich", None),
    # the other one of two
    ("en", "We may refuse. We may cancel. The Skipper must keep a log. The Skipper may cancel.", "Skipper", CUSTOMER),
    ("de", "Der Kunde zahlt. Der Kunde darf gehen. Der Coach darf absagen. Der Coach haftet.", "Coach", SELLER),
    ("de", "Wir haften. Wir dürfen absagen. Der Reiter darf gehen. Der Reiter haftet.", "Reiter", CUSTOMER),
]

RAILCO = "Railco reserves the right to resell a seat. Railco may inspect tickets.\n"
WOLLWERK = "Wollwerk behält sich Änderungen vor. Wollwerk darf Bestellungen ablehnen.\n"

LAST_LABELS = [
    ("en", RAILCO + "If the train is cancelled, the passenger may demand the fare back.", "you_may"),
    ("en", RAILCO + "Travellers may change their seat once.", "you_may"),
    ("en", RAILCO + "The ticket holder is entitled to a drink.", "you_may"),
    ("en", RAILCO + "The passenger must show the ticket on request.", "your_part"),
    ("en", RAILCO + "The passenger's dog is welcome. Railco may refuse other animals.", "shop_may"),
    ("en", 'This binds the person who books ("Skipper" or "you"). The Skipper may cancel the charter.', "you_may"),
    ("en", 'This binds the firm that signs ("Company" or "you"). The Company may terminate at any time.', "you_may"),
    ("en", 'We are Jo Smith ("Loaf" or "we"). Loaf may change the recipe at any time.', "shop_may"),
    ("de", "Die Nutzerinnen und Nutzer dürfen ihr Profil jederzeit ohne Begründung löschen.", "you_may"),
    ("de", WOLLWERK + "Nutzer:innen können ihr Abo jederzeit kündigen.", "you_may"),
    ("de", WOLLWERK + "Die Kund*innen dürfen die Wolle zurückgeben.", "you_may"),
    ("de", WOLLWERK + "Der/die Teilnehmer/-in kann den Kurs jederzeit verlassen.", "you_may"),
    ("de", WOLLWERK + "Die KundInnen können den Vertrag jederzeit kündigen.", "you_may"),
    ("de", WOLLWERK + "Die Kursteilnehmerin darf ihr Strickzeug mitnehmen.", "you_may"),
    ("de", WOLLWERK + "Fällt die Fahrt aus, kann der Fahrgast sein Geld zurückverlangen.", "you_may"),
    ("de", WOLLWERK + "Die Teilnehmenden müssen ihre Nadeln selbst mitbringen.", "your_part"),
    ("de", WOLLWERK + "Wollwerk ist berechtigt, den Kurs zu verlegen.", "shop_may"),
    ("de", "Die Anbieterin darf das Profil jederzeit ohne Begründung löschen.", "shop_may"),
]

STRANGERS = {
    "en": (
        RAILCO,
        ["The {} may end the contract at any time.", "If we are late, the {} has the right to cancel without notice."],
        ["commuter", "Skipper", "exhibitor", "angler", "arbitrator"],
    ),
    "de": (
        WOLLWERK,
        ["Die {} dürfen den Vertrag jederzeit ohne Begründung kündigen.", "Die {} sind berechtigt, zu kündigen."],
        ["Pendler", "Ausstellerinnen", "Anglerinnen und Angler", "Eltern"],
    ),
}


@pytest.mark.parametrize(("language", "text", "word", "party"), NAMES, ids=lambda value: str(value)[:20])
def test_whose_name_a_word_is(language, text, word, party):
    terms = Terms([Clause("", text)], language)
    words = Words.of(terms.tokens, len(terms.sentences))
    (place, *_) = np.flatnonzero(words.keys == Tokens([word]).word_keys)
    found = parties_of(language).find(words, terms.tokens)
    assert [name for name, is_named in found.items() if is_named[place]] == ([party] if party else [])


def last_label(models, language, text):
    return models.sentences.label(Terms([Clause("", text)], language))[-1].sentences[-1].label


@pytest.mark.parametrize(("language", "text", "label"), LAST_LABELS, ids=lambda value: str(value)[-30:])
def test_a_label_names_the_party_that_is_meant(models, language, text, label):
    assert last_label(models, language, text) == label


@pytest.mark.parametrize("language", STRANGERS)
def test_the_right_of_somebody_unknown_is_never_the_shops(models, language):
    before, frames, nouns = STRANGERS[language]
    texts = [frame.format(noun) for frame in frames for noun in nouns]
    assert [text for text in texts if last_label(models, language, before + text) == "shop_may"] == []
