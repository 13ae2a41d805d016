import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klausel.lang import LANGUAGES
from klausel.report import Clause
from klausel.segment.sentences import sentence_spans, split_sentences

# "|" marks where one sentence ends and the next begins.
GERMAN = [
    "Wir liefern sofort.| Sie zahlen später.",
    "Teilen Sie es uns mit, z. B. per E-Mail oder z.B. Brief.| Die Frist läuft.",
    "Es gilt § 355 Abs. 2 S. 1 BGB i.V.m. Art. 246a EGBGB.| Mehr steht dort nicht.",
    "Verkäufer ist Lampen Lutz e.K. in Ulm.| Inhaber ist Lampen Lutz e.K.| Wir liefern schnell.",
    "Anbieter ist die Lampen GmbH & Co. KG, Hauptstr. 5, Ulm.",
    "Die Aktion läuft vom 1. Januar bis zum 31.12.2030.| Danach endet sie.",
    "Das Porto kostet 4,90 € inkl. MwSt.| Ab 1.000,00 Euro entfällt es.",
    "Das Porto kostet 4,90 € zzgl. Nachnahme bzw. Zoll.",
    "Ab der 2. Mahnung berechnen wir Gebühren.",
    "Es gilt Ziffer 3.| Wir haften nicht.",
    "6.1. Wir liefern sofort.| 6.2 Sie zahlen später.",
    "(2) Wir liefern sofort.",
    "§ 4.\nWir liefern sofort.",
    "Sie bestellen so: 1. Ware wählen, 2. Adresse eingeben, 3. Bezahlen.",
    "Ausgenommen sind:\na) verderbliche Waren,\nb) versiegelte Waren und\nc) Zeitschriften.|\nDer Rest nicht.",
    "Wir versenden mit der\nDeutschen Post.|\nLieferzeit: 3 Tage",
    "Für Unternehmer gilt:| Die Gefahr geht früher über.",
    "Sie dürfen verkaufen;| wir dürfen das widerrufen.",
    "Der Anbieter (im Folgenden: Wir; das ist die Firma) liefert.",
    "Mehr unter www.example.de/agb.html.| Fragen?| Schreiben Sie uns!",
    "Klicken Sie auf „Kaufen“.| Wir liefern.|Die Ware kommt.",
]
ENGLISH = [
    "We ship at once.| You pay later.",
    "Tell us, e.g. By post, i.e. In writing.| The period runs.",
    "Lamps Inc. is a U.S. Company run by Mr. Lutz.| We are Lamps Inc.| You are the buyer.",
    "Shipping costs $4.90.| Call 555-0100.| Order No. 5 ships on Jan. 3.",
    "You may not:\n(a) copy the site;\n(b) resell it; or\n(c) scrape it.|\nWe may check.",
    'It is sold "as is."| WE ARE NOT LIABLE.| YOU AGREE.',
    "You may cancel;| however, we keep the fee.",
]


@pytest.mark.parametrize(
    ("language", "marked"), [*(("de", each) for each in GERMAN), *(("en", each) for each in ENGLISH)]
)
def test_sentences_end_where_a_reader_ends_them(language, marked):
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in sentence_spans(text, language)]
    assert found == [each.strip() for each in marked.split("|")]


PIECES = ["Wir", "z. B.", "1.", "a)", "§", "Abs.", "und", "😀", *".!?:;,()„“", " ", " ", "\n", "\t", "\xa0"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(LANGUAGES))
def test_sentences_hold_every_visible_character_once(text, language):
    sentences = [text[start:end] for start, end in sentence_spans(text, language)]
    assert all(each and each == each.strip() for each in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_clauses_get_their_sentences():
    first, empty = split_sentences([Clause("Versand", "Wir liefern. Sie zahlen."), Clause("", " ")], "de")
    assert [(each.start, each.end) for each in first.sentences] == [(0, 12), (13, 24)]
    assert first.heading == "Versand"
    assert empty.sentences == ()
