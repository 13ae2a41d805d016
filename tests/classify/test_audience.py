import pytest
from msgspec.structs import replace
from support.clauses import clause

from klausel.analysis import analyze
from klausel.classify.audience import AudienceModel
from klausel.formats import read_text
from klausel.inference.weights import SHIPPED
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms

MODEL = AudienceModel.load(SHIPPED)


def marked(language, *clauses):
    return MODEL.label(Scopes(Terms(clauses, language)))


def marks(language, *clauses):
    return [each.business_only for each in marked(language, *clauses)]


def sentence_marks(language, text):
    return [sentence.business_only for sentence in marked(language, clause(language, text))[0].sentences]


@pytest.mark.parametrize(("language", "text"), [
    ("de", "Ist die Bestellerin oder der Käufer ein Händler, so gilt für Unternehmer eine Rügefrist von einer Woche."),
    ("de", "Kaufst du als Unternehmer, reist die Ware auf dein Risiko."),
    ("de", "Gerichtsstand ist Kassel, sofern es sich bei Ihnen um einen Kaufmann handelt."),
    ("de", "Kunden, die keine Verbraucher sind, können nicht aufrechnen."),
    ("de", "(3) Geschäftskunden zahlen 40 Euro Mahnpauschale."),
    ("de", "Im kaufmännischen Verkehr ist die Ware sofort zu prüfen."),
    ("de", "Ist der*die Kund*in Unternehmer*in, entfällt der Umtausch."),
    ("en", "If you are a business, you must inspect the goods on arrival."),
    ("en", "Our liability towards trade customers is limited to the price."),
    ("en", "As a seller you agree that we may keep your payout."),
    ("en", "Where the buyer is not a consumer, risk passes on dispatch."),
])  # fmt: skip
def test_binds_businesses_only(language, text):
    assert marks(language, clause(language, text)) == [True]


@pytest.mark.parametrize(("language", "text"), [
    ("de", "Die Frist beträgt für Verbraucher zwei Jahre und für Unternehmer ein Jahr."),
    ("de", "Diese Bedingungen gelten auch für Unternehmer."),
    ("de", "Unternehmer ist jede Person, die für ihren Betrieb einkauft."),
    ("de", "Ist der Kunde Kaufmann oder hat er keinen Wohnsitz im Inland, ist Kassel Gerichtsstand."),
    ("de", "Der Zins beträgt 5 %, bei Kaufleuten 9 % über dem Basiszins."),
    ("de", "Unternehmer ist, wer für seinen Betrieb einkauft."),
    ("de", "Wir verkaufen nicht an Wiederverkäufer."),
    ("de", "Sofern Sie nicht Unternehmer sind, tragen wir das Versandrisiko."),
    ("de", "Batterien nimmt jedes Handelsgeschäft zurück."),
    ("en", "These terms apply to consumers and business customers."),
    ("de", "Die Gewährleistung beträgt ein Jahr, bei Unternehmern sechs Monate."),
    ("en", "The warranty is one year, or six months for business customers."),
    ("en", "Sellers may charge you a restocking fee."),
    ("en", "As a seller we accept no liability."),
    ("en", "If you use the service for yourself or on behalf of a company, you agree to arbitration."),
    ("en", "We deliver within three business days."),
    ("en", "If you are a business or a consumer, English law applies."),
])  # fmt: skip
def test_binds_consumers_too(language, text):
    assert not any(sentence_marks(language, text))


def test_one_sentence_for_businesses_does_not_mark_its_clause():
    text = "Die Ware bleibt unser Eigentum. Unternehmer dürfen sie weiterverkaufen. Dies können wir widerrufen."
    assert sentence_marks("de", text) == [False, True, True]
    assert marks("de", clause("de", text)) == [False]


def test_a_paragraph_stays_under_its_condition_until_it_turns_to_everybody():
    text = "Sind Sie Kaufmann, klagen wir in Kassel. Wir dürfen auch an Ihrem Sitz klagen. Es gilt deutsches Recht."
    assert sentence_marks("de", text) == [True, True, False]


@pytest.mark.parametrize(("language", "text", "reaches"), [
    ("de", "Für Unternehmer beträgt die Frist sechs Monate. Ansonsten beträgt sie ein Jahr.", False),
    ("de", "Unternehmer müssen Mängel sofort rügen. Andernfalls gilt die Ware als genehmigt.", True),
    ("de", "Geschäftskunden zahlen auf Rechnung. Unabhängig davon kostet jede Mahnung 10 Euro.", False),
    ("en", "If you are a business, you have six months. If not, you have one year.", False),
    ("en", "If you are a business, you must inspect the goods. Otherwise they count as accepted.", True),
    ("en", "Business customers have six months. Everyone else has one year.", False),
])  # fmt: skip
def test_a_restriction_ends_at_the_other_case_and_not_at_a_consequence(language, text, reaches):
    assert sentence_marks(language, text) == [True, reaches]


@pytest.mark.parametrize("items", [
    ("a) Wir wählen die Art der Abhilfe.", "b) Die Frist beträgt ein Jahr."),
    ("4.2.1 Wir wählen die Art der Abhilfe.", "4.2.2 Die Frist beträgt ein Jahr."),
    ("Wir wählen die Art der Abhilfe.", "Die Frist beträgt ein Jahr."),
])  # fmt: skip
def test_a_lead_in_governs_its_list_and_no_more(items):
    texts = "4.2 Für Unternehmer gilt Folgendes:", *items, "4.3 Garantien bleiben bestehen."
    assert marks("de", *(clause("de", text, heading="4. Mängel") for text in texts)) == [True, True, True, False]


@pytest.mark.parametrize(("language", "heading", "expected"), [
    ("de", "§ 9 Besondere Regeln für Unternehmer", True),
    ("de", "Kaufmännischer Gerichtsstand", True),
    ("de", "Verbraucher und Unternehmer", False),
    ("de", "Kein Verkauf an gewerbliche Abnehmer", False),
    ("en", "12. Our liability if you are a business", True),
    ("en", "Our business", False),
    ("en", "Special rules for sellers", True),
    ("en", "Our affiliate scheme", True),
    ("en", "Purchases from other sellers", False),
    ("de", "Zusatzbedingungen für Verkäufer", True),
    ("de", "Haftung des Verkäufers", False),
])  # fmt: skip
def test_a_heading_governs_its_section(language, heading, expected):
    clauses = clause(language, "Abc def.", heading=heading), clause(language, "Abc def.", heading="10. Etc.")
    assert marks(language, *clauses) == [expected, False]


def test_a_part_governs_its_sections():
    section = clause("de", "Die Frist beträgt ein Jahr.", heading="§ 1 Mängel")
    parts = "A. Bedingungen für Verbraucher", "B. Bedingungen für Unternehmer"
    assert marks("de", *(replace(section, part=part) for part in parts)) == [False, True]


def test_a_heading_governs_the_sections_numbered_below_it():
    headings = "7. Regeln für Unternehmer", "7.1 Mängel", "7.2 Haftung", "8. Schluss"
    assert marks("de", *(clause("de", "Abc def.", heading=heading) for heading in headings)) == [
        True,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(("language", "claim", "term"), [
    ("de", "Unser Shop richtet sich ausschließlich an Gewerbetreibende.", "Die Lieferzeit beträgt 3 Tage."),
    ("de", "Unsere AGB gelten nur gegenüber Unternehmen.", "Die Lieferzeit beträgt 3 Tage."),
    ("de", "Kunden im Sinne dieser AGB sind ausschließlich Unternehmer.", "Die Lieferzeit beträgt 3 Tage."),
    ("de", "Wir verkaufen nicht an Verbraucher.", "Die Lieferzeit beträgt 3 Tage."),
    ("en", "We sell only to trade customers.", "The delivery time is 3 days."),
])  # fmt: skip
def test_terms_for_traders_say_so_and_give_no_fact(models, language, claim, term):
    alone, report = (analyze(read_text(text), models, force=True) for text in (term, f"{claim}\n\n{term}"))
    assert (alone.language, alone.audience, len(alone.facts)) == (language, "consumers", 1)
    assert (report.audience, report.facts, report.fact_groups) == ("businesses", (), ())


@pytest.mark.parametrize(("other_part", "expected"), [("Anhang", True), ("B. AGB für Verbraucher", False)])
def test_a_title_can_say_it_for_the_whole_terms(other_part, expected):
    section = clause("de", "Die Frist beträgt ein Jahr.", heading="§ 1 Mängel")
    parts = "A. AGB für Geschäftskunden", other_part
    assert marks("de", *(replace(section, part=part) for part in parts)) == [True, expected]


@pytest.mark.parametrize(("claim", "term"), [
    ("Eine Lieferung auf Rechnung erfolgt nur an Firmenkunden.", "Die Lieferzeit beträgt 3 Tage."),
    ("Die folgenden Bedingungen gelten nur für Unternehmer.", "Die Widerrufsfrist beträgt 14 Tage."),
])  # fmt: skip
def test_a_shop_that_serves_consumers_is_not_for_traders(claim, term):
    assert marks("de", clause("de", claim, heading="1"), clause("de", term, heading="2")) == [True, False]


def test_the_seller_may_be_called_the_entrepreneur():
    texts = "Verkäufer ist die Muster GmbH (nachfolgend „Unternehmer“).", "Der Unternehmer liefert per Post."
    assert marks("de", *(clause("de", text) for text in texts)) == [False, False]
    assert marks("de", clause("de", "Der Unternehmer prüft die Ware sofort.")) == [True]
