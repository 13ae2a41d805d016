"""Wordings of our own, in the manner of real shops, and what each must and must not yield."""

import pytest
from support.clauses import clause

from klausel.classify.audience import AudienceModel
from klausel.inference.weights import SHIPPED
from klausel.rules.facts import key_facts
from klausel.rules.scopes import Scopes
from klausel.segment.terms import Terms

WITHDRAWAL, REFUND, TIME, COSTS = "withdrawal:right", "withdrawal:consequences", "delivery:time", "delivery:costs"
WARRANTY, PAYMENT, TERM, LAW = "warranty:lapse", "payment:method", "contractTermination", "choiceOfLaw"


def facts_of(language, *clauses):
    marked = AudienceModel.load(SHIPPED).label(Scopes(Terms(clauses, language)))
    return {fact.id: fact for fact in key_facts(marked, language)}


def values_of(language, *clauses):
    found = facts_of(language, *clauses).items()
    return {name: set(fact.value) if name == "payment_methods" else fact.value for name, fact in found}


def cases(language, topic, fact, rows):
    """A row's value None means that the text states no fact at all."""
    return [(language, topic, text, {} if value is None else {fact: value}) for value, text in rows]


GERMAN = [
    *cases("de", WITHDRAWAL, "withdrawal_days", [
        (14, "Du kannst deinen Kauf binnen zwei Wochen ohne Begründung widerrufen."),
        (30, "Die Widerrufsfrist beträgt einen Monat ab Erhalt der Ware."),
        (14, "Die Frist für den Widerruf beträgt 14 Tage."),
        (14, "Verbrauchern steht ein 14-taegiges Widerrufsrecht zu."),
        (14, "Sie haben 14 Tage Zeit, den Kauf zu widerrufen."),
        (21, "Widerrufsfrist: einundzwanzig Tage"),
        (14, "Verbraucher können nach dem FAGG binnen 14 Tagen vom Vertrag zurücktreten."),
        (14, "Der Kunde hat das Recht, seine Bestellung bis zu 14 Tage nach Erhalt der Ware zu widerrufen."),
        (14, "Ein Widerruf ist innerhalb von 14 Tagen möglich."),
        (None, "Verbrauchern steht das gesetzliche Widerrufsrecht zu."),
        (None, "Nach Ihrem Widerruf erstatten wir den Kaufpreis binnen vierzehn Tagen."),
        (None, "Wenn Sie widerrufen, senden Sie die Ware bitte binnen 14 Tagen an uns zurück."),
        (None, "Das Widerrufsrecht erlischt spätestens zwölf Monate und 14 Tage nach der Lieferung."),
        (None, "Bis 14 Tage vor Kursbeginn können Sie kostenlos zurücktreten."),
        (None, "Ein 14-tägiges Widerrufsrecht besteht bei Maßanfertigungen nicht."),
        (None, "Es besteht kein 14-tägiges Widerrufsrecht."),
        (None, "Den Änderungen können Sie innerhalb von sechs Wochen widersprechen oder Ihre Einwilligung widerrufen."),
    ]),
    *cases("de", WITHDRAWAL, "return_days", [
        (100, "Bei uns haben Sie 100 Tage Rückgaberecht."),
        (30, "Ungetragene Artikel kannst du innerhalb von 30 Tagen zurückgeben."),
        (60, "Wir verlängern freiwillig: Die Rückgabefrist beträgt 60 Tage."),
        (30, "Eine Rückgabe ist innerhalb von 30 Tagen nach Erhalt möglich."),
        (None, "Mangelhafte Ware können Sie innerhalb von 30 Tagen zurückgeben."),
    ]),
    *cases("de", REFUND, "return_costs", [
        ("customer", "Das Porto für die Rücksendung zahlst du."),
        ("customer", "Die Kosten der Rücksendung gehen zu Lasten des Käufers."),
        ("customer", "Die Rücksendekosten sind vom Kunden zu tragen."),
        ("customer", "Die Rücksendung erfolgt auf Ihre Kosten."),
        ("customer", "Rücksendekosten übernehmen wir nicht."),
        ("customer", "Die Kund:innen tragen die direkten Kosten für den Rückversand."),
        ("customer", "Die Kosten für die Rücksendung trägt der Käufer, es sei denn, die Ware ist mangelhaft."),
        ("customer", "Die Rücksendung ist nicht kostenlos."),
        ("customer", "Die Versandkosten für die Retoure musst du selbst übernehmen."),
        ("customer", "Sie tragen die Kosten der Rücksendung in Höhe von 4,95 EUR."),
        ("seller", "Die Retoure ist für dich kostenlos."),
        ("seller", "Die Kosten der Rücksendung übernehmen wir."),
        ("seller", "Wir holen die Ware auf unsere Kosten ab."),
        ("seller", "Im Inland ist der Rückversand gratis. Aus dem Ausland tragen Sie die Rücksendekosten."),
        ("seller", "Ihnen entstehen keine Rücksendekosten."),
        ("depends", "Ab einem Warenwert von 60 Euro übernehmen wir die Kosten der Rücksendung."),
        ("depends", "Für Pakete tragen wir die Rücksendekosten. Für Speditionsware tragen Sie die Rücksendekosten."),
        (None, "Bei einem Mangel übernehmen wir die Kosten der Rücksendung."),
        (None, "Altbatterien können Sie kostenlos an uns zurücksenden."),
        (None, "Ist die Rücksendung kostenlos?"),
    ]),
    *cases("de", TIME, "delivery_days", [
        (4, "Die Lieferzeit beträgt zwei bis vier Werktage."),
        (14, "Wir liefern in der Regel innerhalb von 1–2 Wochen."),
        (3, "Dein Paket ist meist in 2-3 Tagen bei dir."),
        (5, "Lieferzeit: ca. 3 - 5 Arbeitstage"),
        (5, "Die Lieferung dauert zwischen 3 und 5 Werktagen."),
        (3, "Die Lieferzeit beträgt ins Ausland 7–10 Werktage, im Inland 1–3 Werktage."),
        (4, "Nach Österreich liefern wir in 6 Tagen, innerhalb Deutschlands in 4 Tagen."),
        (5, "Per Express liefern wir in 24 Stunden, per Standardversand in 3 bis 5 Tagen."),
        (4, "Wir versenden innerhalb von 24 Stunden. Die Zustellung erfolgt in 2-4 Werktagen."),
        (2, "Bestellungen werden binnen 48 Stunden verschickt."),
        (7, "Die Ware wird spätestens 7 Tage nach Zahlungseingang geliefert."),
        (3, "Die Lieferung erfolgt in der Regel 2-3 Werktage nach Zahlungseingang."),
        (5, "Sofern nicht anders angegeben, beträgt die Lieferfrist 5 Tage und beginnt mit dem Vertragsschluss."),
        (None, "An Feiertagen verlängert sich die Lieferzeit um 2 Tage."),
        (None, "Die Lieferfrist beginnt einen Tag nach Ihrer Zahlung."),
        (None, "Wird die Lieferfrist um mehr als vier Wochen überschritten, können Sie zurücktreten."),
        (None, "Die Lieferzeit in Länder außerhalb der EU beträgt 14 Tage."),
        (None, "Wir können Ihr Angebot durch Lieferung innerhalb von fünf Tagen annehmen."),
        (None, "Den Liefertermin teilen wir Ihnen innerhalb von 2 Tagen mit."),
    ]),
    *cases("de", COSTS, "free_shipping_from", [
        (39.9, "Ab 39,90 € liefern wir versandkostenfrei."),
        (1000, "Bei Bestellungen über 1.000,00 EUR entfallen die Versandkosten."),
        (80, "Das Porto beträgt CHF 7.–, ab CHF 80.– ist der Versand gratis."),
        (50, "Kostenloser Versand ab 50€ innerhalb Deutschlands, nach Österreich ab 100€."),
        (70, "Bis zu einem Warenwert von 70 Euro berechnen wir 4 Euro, darüber liefern wir portofrei."),
        (0, "Der Versand innerhalb Deutschlands (ohne Inseln) ist kostenlos."),
        (0, "Wir liefern versandkostenfrei."),
        (0, "Wir berechnen keine Versandkosten."),
        (None, "Der Versand ist ab 6 Flaschen kostenlos."),
        (None, "Holen Sie die Ware selbst ab, fallen keine Versandkosten an."),
        (None, "Ins Ausland liefern wir ab 200 € versandkostenfrei."),
        (None, "Ab einem Bestellwert von 30 € betragen die Versandkosten 2,90 €."),
    ]),
    *cases("de", WARRANTY, "warranty_months", [
        (24, "Mängelansprüche verjähren für Unternehmer in einem Jahr, für Verbraucher in zwei Jahren."),
        (24, "Es gilt die zweijährige gesetzliche Gewährleistung."),
        (24, "Die Gewährleistungsfrist beträgt 24 Monate, daneben geben wir 5 Jahre Garantie."),
        (24, "Die Frist beträgt zwei Jahre ab Übergabe."),
        (24, "Die Gewährleistungsfrist beträgt 12 Monate, bei Verbrauchern 24 Monate."),
        (None, "Für Akkus gewähren wir sechs Monate Gewährleistung."),
        (None, "Schadensersatzansprüche wegen Mängeln verjähren nach einem Jahr."),
        (None, "Auf alle Rahmen geben wir zehn Jahre Garantie."),
        (None, "Zeigt sich ein Mangel binnen zwölf Monaten, wird vermutet, dass er schon bestand."),
        (None, "Ist der Kunde Unternehmer, beträgt die Gewährleistungsfrist ein Jahr."),
    ]),
    ("de", WARRANTY, "Die Gewährleistung beträgt bei Neuware 2 Jahre und bei gebrauchter Ware 12 Monate.",
     {"warranty_months": 24, "warranty_used_months": 12}),
    ("de", WARRANTY, "Die Verjährungsfrist beträgt ein Jahr bei gebrauchten Sachen, sonst zwei Jahre.",
     {"warranty_months": 24, "warranty_used_months": 12}),
    ("de", WARRANTY, "Für Gebrauchtware verkürzen wir die Gewährleistung von zwei Jahren auf ein Jahr.",
     {"warranty_used_months": 12}),
    ("de", WARRANTY, "Für gebrauchte Geräte gilt:\nDie Gewährleistungsfrist beträgt ein Jahr.",
     {"warranty_used_months": 12}),
    ("de", WARRANTY, "Die Gewährleistungsfrist beträgt 2 Jahre (bei Gebrauchtware 1 Jahr).",
     {"warranty_months": 24, "warranty_used_months": 12}),
    ("de", WARRANTY, "Mängelrechte an Gebrauchtem verjähren in einem Jahr. Die einjährige Verjährung läuft ab Kauf.",
     {"warranty_used_months": 12}),
    *cases("de", TERM, "auto_renewal", [
        (True, "Das Abo verlängert sich um einen Monat, wenn du nicht kündigst."),
        (True, "Wird nicht gekündigt, läuft der Vertrag auf unbestimmte Zeit weiter."),
        (True, "Nach der Testphase geht das Probeabo automatisch in ein kostenpflichtiges Abo über."),
        (None, "Das Geschenkabo verlängert sich nicht automatisch."),
        (None, "Eine automatische Verlängerung des Vertrags findet nicht statt."),
    ]),
    *cases("de", LAW, "governing_law", [
        ("AT", "Es gilt österreichisches Recht; deutsche Verbraucher behalten den Schutz ihres Heimatrechts."),
        ("CH", "Anwendbar ist ausschliesslich materielles Schweizer Recht."),
        ("DE", "Der Vertrag unterliegt dem Recht der BRD."),
        ("DE", "Für diesen Vertrag gilt das in Deutschland geltende Recht."),
        (None, "Es gilt das Recht am Sitz des Verkäufers."),
        (None, "Gegenüber Unternehmern gilt deutsches Recht."),
    ]),
    *cases("de", PAYMENT, "payment_methods", [
        ({"prepayment", "paypal", "invoice"}, "Sie zahlen per Vorkasse, PayPal oder auf Rechnung."),
        ({"card", "apple_pay", "sofort"}, "Zahlarten:\n- Visa\n- Apple Pay\n- Sofortüberweisung"),
        ({"paypal"}, "Wir akzeptieren PayPal, aber keine Kreditkarten."),
        ({"direct_debit"}, "Wir ziehen den Betrag per SEPA-Lastschrift ein. Nachnahme bieten wir nicht an."),
        (None, "Eine Zahlung per Nachnahme, Scheck oder in bar ist nicht möglich."),
        ({"direct_debit", "paypal"}, "Wir bieten Bankeinzug und PayPal an."),
        ({"cash"}, "Nach der Behandlung zahlen Sie bar oder per Überweisung."),
        (None, "Die Rechnung ist sofort zahlbar."),
    ]),
]  # fmt: skip

ENGLISH = [
    *cases("en", WITHDRAWAL, "withdrawal_days", [
        (14, "As a consumer you may cancel your order within fourteen (14) days of delivery."),
        (14, "You have a 14-day cooling-off period."),
        (14, "Under the Consumer Contracts Regulations you have 14 days to change your mind."),
        (14, "The cancellation period ends 14 calendar days after the goods reach you."),
        (14, "You have a statutory right to cancel for 14 days after delivery."),
        (14, "You can cancel any order within two weeks of receiving it."),
        (7, "You may cancel within seven working days of delivery."),
        (None, "You may cancel your plan by giving 30 days' notice."),
        (None, "If you withdraw, we will reimburse you within 14 days."),
    ]),
    *cases("en", WITHDRAWAL, "return_days", [
        (30, "We have a 30-day return policy."),
        (28, "Unworn items can be returned within four weeks."),
        (100, "Try it with our 100-night money-back guarantee."),
        (30, "Our policy lasts 30 days."),
        (45, "You have 45 days from delivery to send it back."),
        (None, "Refunds are processed within 10 business days."),
        (None, "Faulty goods may be returned within 30 days."),
    ]),
    *cases("en", REFUND, "return_costs", [
        ("customer", "You will be responsible for paying for your own shipping costs for returning your item."),
        ("customer", "Return postage is at the buyer's expense."),
        ("customer", "We do not cover return shipping."),
        ("customer", "Unless the item is faulty, you pay the cost of sending it back."),
        ("customer", "A return fee of £3.50 will be deducted from your refund."),
        ("customer", "Customers are responsible for return shipping costs."),
        ("customer", "Goods must be returned at your own cost."),
        ("seller", "Returns are free."),
        ("seller", "We offer free returns on all UK orders. International customers pay the return postage."),
        ("seller", "We will bear the cost of returning the goods."),
        (None, "If the item is faulty we will refund your return postage."),
        (None, "We offer hassle-free returns."),
    ]),
    *cases("en", TIME, "delivery_days", [
        (5, "Standard delivery takes 3-5 working days."),
        (7, "Orders are dispatched within 2 days and arrive within a week."),
        (4, "UK delivery takes 2 to 4 days, international delivery takes 10 to 14 days."),
        (30, "We will deliver the goods within 30 days of your order."),
        (10, "Please allow 7–10 business days for delivery."),
        (5, "Express delivery takes 1 day; standard delivery takes up to five days."),
        (3, "We aim to deliver within 2-3 working days, and will notify you of any delay."),
        (None, "If we have not delivered within 30 days, you may cancel."),
        (None, "Report damage within 48 hours of delivery."),
    ]),
    *cases("en", COSTS, "free_shipping_from", [
        (50, "Delivery is £3.95, or free on orders over £50."),
        (1200.5, "Orders of $1,200.50 or more ship free."),
        (35, "Spend $35 to get free shipping."),
        (0, "We offer free shipping on all orders."),
        (None, "From time to time we may offer free shipping."),
        (None, "International orders over $200 ship free."),
    ]),
    *cases("en", WARRANTY, "warranty_months", [
        (24, "The statutory warranty lasts two years, and we add a five-year guarantee."),
        (12, "Our lamps come with a one-year warranty."),
        (None, "For business customers the warranty period is 12 months."),
    ]),
    ("en", WARRANTY, "The warranty period is two years for new goods and one year for used goods.",
     {"warranty_months": 24, "warranty_used_months": 12}),
    ("en", WARRANTY, "Our lamps come with a one-year warranty. English law applies.", {"governing_law": "GB"}),
    ("en", WARRANTY, "For used bicycles, the warranty period is twelve months.", {"warranty_used_months": 12}),
    *cases("en", TERM, "auto_renewal", [
        (True, "Your plan renews automatically each month."),
        (True, "Your membership continues until you cancel it."),
        (None, "Gift subscriptions do not renew automatically."),
    ]),
    *cases("en", LAW, "governing_law", [
        ("GB", "These terms are governed by the laws of England and Wales."),
        ("AU", "The law of New South Wales governs this contract."),
        ("CA", "This agreement is construed under the laws of the Province of British Columbia."),
        ("US", "New Mexico law applies."),
        ("GB", "These terms are subject to the law of Northern Ireland."),
        (None, "These terms are governed by the law of your country, and disputes are heard in Ireland."),
        (None, "You must comply with all applicable laws of the United States."),
    ]),
    *cases("en", PAYMENT, "payment_methods", [
        ({"card", "paypal", "klarna"}, "We accept Visa, Mastercard, PayPal and Klarna."),
        ({"prepayment"}, "Pay by bank transfer. We do not accept credit cards or cash."),
        ({"cash_on_delivery"}, "You may choose cash on delivery."),
    ]),
]  # fmt: skip

# Wordings that stand close to a fact and must not be taken for it, and less usual ways to state one.
CLOSE_CALLS = [
    *cases("de", WITHDRAWAL, "withdrawal_days", [
        (14, "Du hast ab Erhalt deiner Bestellung 14 Tage, um vom Kauf zurückzutreten."),
        (14, "Wie lange kann ich widerrufen?\nBis zu 14 Tage nach Erhalt des Pakets."),
        (None, "Machen Sie von Ihrem Widerrufsrecht Gebrauch, erhalten Sie Ihr Geld binnen 10 Tagen zurück."),
        (None, "Ist die Ware nicht innerhalb von 30 Tagen lieferbar, kann der Verbraucher zurücktreten."),
    ]),
    *cases("de", WITHDRAWAL, "return_days", [
        (30, "Unbeschadet Ihres Widerrufsrechts können Sie Gekauftes innerhalb von 30 Tagen zurücksenden."),
        (14, "Artikel können innert 14 Tagen retourniert werden."),
    ]),
    *cases("de", REFUND, "return_costs", [
        ("customer", "Für das Retourenlabel ziehen wir 3,95 € vom Erstattungsbetrag ab."),
        ("customer", "Die Kosten der Rücksendung trägt unabhängig vom Warenwert der Konsument."),
        ("customer", "Die Rücksendekosten gehen zu Ihren Lasten, bei Falschlieferung übernehmen wir sie."),
        ("seller", "Sie müssen die Kosten der Rücksendung nicht tragen."),
        ("seller", "Die Kosten der Rücksendung trägt die Muster GmbH."),
        ("depends", "Die Rücksendung ist ab 40 € Warenwert kostenlos."),
        (None, "Bei falscher Adresse trägt der Kunde die Kosten der Rücksendung."),
    ]),
    *cases("de", TIME, "delivery_days", [
        (5, "Die Lieferzeit beträgt 3-5 Werktage, an Feiertagen kann es zu Verzögerungen kommen."),
        (2, "Nach Deutschland liefern wir in 5 Tagen, innerhalb Österreichs in 2 Tagen."),
        (None, "Die Sendungsnummer erhalten Sie innerhalb von 24 Stunden nach dem Versand."),
    ]),
    *cases("de", COSTS, "free_shipping_from", [
        (59, "Wir liefern ab einem Mindestbestellwert von 59 € versandkostenfrei."),
        (None, "Für digitale Produkte fallen keine Versandkosten an."),
        (None, "Im Umkreis von Köln liefern wir kostenlos."),
        (None, "Die Lieferung erfolgt nicht versandkostenfrei."),
    ]),
    *cases("de", PAYMENT, "payment_methods", [
        ({"paypal"}, "Wir akzeptieren PayPal. Kreditkarten und Lastschriften können wir leider nicht annehmen."),
        (None, "Diese Zahlungsarten akzeptieren wir nicht:\nNachnahme\nLastschrift"),
    ]),
    ("de", "payment:default", "Bei Verzug liefern wir nur gegen Vorkasse.", {}),
    ("de", WARRANTY, "Die Rechte aus der Gewährleistung verjähren drei Monate nach Ablauf der Frist.", {}),
    ("de", WARRANTY, "Sonstige Ansprüche gegen uns verjähren in einem Jahr.", {}),
    ("de", TERM, "Wird nicht gekündigt, verlängert er sich auf unbestimmte Zeit.", {"auto_renewal": True}),
    ("de", TERM, "Eine automatische Verlängerung des Abos gibt es bei uns nicht.", {}),
    ("de", LAW, "Es gilt deutsches Recht, Regeln zum Datenschutz bleiben unberührt.", {"governing_law": "DE"}),
    ("de", LAW, "Nach deutschem Recht gilt für Spirituosen ein Mindestalter.", {}),
    ("en", WITHDRAWAL, "You have a cooling-off period of at least 14 days.", {"withdrawal_days": 14}),
    ("en", WITHDRAWAL, "You have the legal right to cancel if we fail to deliver within 30 days.", {}),
    *cases("en", WITHDRAWAL, "return_days", [
        (30, "We cannot accept returns after 30 days."),
        (None, "Your return label expires within 7 days."),
        (None, "If you cancel, you must return the goods within 14 days."),
    ]),
    *cases("en", REFUND, "return_costs", [
        ("customer", "We are unable to offer free returns."),
        ("customer", "Returns by courier cost £2.50."),
        ("depends", "Returns are free for members. Non-members pay a return fee."),
        (None, "Feel free to return to our site at any time."),
        (None, "We are not responsible for return shipments lost in transit."),
    ]),
    *cases("en", TIME, "delivery_days", [
        (5, "Overnight\n1 business day\n$25\nStandard\n3 to 5 business days\n$5"),
        (None, "If your parcel hasn't arrived within 14 days, write to us."),
        (None, "Next day delivery is available for £6.95."),
    ]),
    *cases("en", COSTS, "free_shipping_from", [
        (100, "Orders under $100 ship for $8; all other orders ship free."),
        (None, "We offer free shipping on your first order."),
        (None, "Get a free gift with delivery on orders over $50."),
    ]),
    *cases("en", PAYMENT, "payment_methods", [
        ({"card"}, "We accept Visa and Mastercard but not PayPal."),
        (None, "Cheques, cash and bank transfers are no longer accepted."),
    ]),
    ("en", WARRANTY, "Warranty claims are processed within 30 days.", {}),
    ("en", WARRANTY, "The two-year warranty does not cover second-hand items.", {}),
    ("en", TERM, "Your subscription renews every 30 days.", {"auto_renewal": True}),
    ("en", TERM, "This is a one-time purchase with no recurring charges.", {}),
    ("en", LAW, "Some limits may not apply to you under the laws of New Jersey.", {}),
]  # fmt: skip


@pytest.mark.parametrize(("language", "topic", "text", "expected"), GERMAN + ENGLISH + CLOSE_CALLS)
def test_wording(language, topic, text, expected):
    assert values_of(language, clause(language, text, topic)) == expected


def test_a_missed_topic_does_not_lose_a_plain_statement():
    text = (
        "Die Widerrufsfrist beträgt 14 Tage. Sie tragen die Kosten der Rücksendung. Die Lieferzeit beträgt 3 Tage. "
        "Die Zahlung erfolgt per PayPal. Es gilt deutsches Recht."
    )
    assert values_of("de", clause("de", text, "other")) == {
        "withdrawal_days": 14,
        "return_costs": "customer",
        "delivery_days": 3,
        "payment_methods": {"paypal"},
        "governing_law": "DE",
    }


@pytest.mark.parametrize(("heading", "expected"), [
    ("Google Pay", {"payment_methods": {"google_pay"}}),
    ("Preise, Rechnung, Zahlung", {}),
])  # fmt: skip
def test_a_heading_may_name_the_way_to_pay(heading, expected):
    assert values_of("de", clause("de", "Dafür brauchen Sie ein Konto.", PAYMENT, heading=heading)) == expected


def test_a_fact_points_at_its_sentence():
    clauses = (
        clause("de", "Wir liefern mit DHL."),
        clause("de", "Schöne Grüße 🎁. Die Lieferzeit beträgt 2 Wochen. Danke."),
    )
    fact = facts_of("de", *clauses)["delivery_days"]
    assert clauses[fact.clause].text[fact.start : fact.end] == "Die Lieferzeit beträgt 2 Wochen."


@pytest.mark.parametrize(("language", "topic", "text", "unit", "german", "english"), [
    ("de", TIME, "Die Lieferzeit beträgt 2 bis 4 Werktage.", "working_days", "2–4 Werktage", "2–4 working days"),
    ("de", TIME, "Wir versenden in 24 Stunden.", "days", "24 Stunden bis zum Versand", "24 hours until dispatch"),
    ("de", WITHDRAWAL, "Die Widerrufsfrist beträgt einen Monat.", "days", "1 Monat", "1 month"),
    ("de", WARRANTY, "Die Gewährleistungsfrist beträgt zwei Jahre.", "months", "2 Jahre", "2 years"),
    ("de", COSTS, "Ab 39,90 € liefern wir versandkostenfrei.", "EUR", "ab 39,90 €", "from €39.90"),
    ("en", COSTS, "Orders over $1,500 ship free.", "$", "ab 1.500 $", "from $1,500"),
    ("de", COSTS, "Ab Fr. 80.- liefern wir portofrei.", "CHF", "ab 80 CHF", "from CHF 80"),
    ("en", COSTS, "Delivery is free of charge.", None, "immer", "always"),
    ("en", REFUND, "You pay the return postage.", None, "zahlen Sie", "you pay"),
    ("en", LAW, "Austrian law applies.", None, "Österreich", "Austria"),
    ("en", PAYMENT, "Pay by direct debit or PayPal.", None, "Lastschrift, PayPal", "direct debit, PayPal"),
])  # fmt: skip
def test_display_keeps_the_unit_in_both_languages(language, topic, text, unit, german, english):
    [fact] = facts_of(language, clause(language, text, topic)).values()
    assert (fact.unit, fact.display) == (unit, {"de": german, "en": english})


def test_a_contradiction_reports_the_first_value_and_the_other_place():
    periods = "14 Tage", "zwei Wochen", "30 Tage", "einen Monat"
    fact = facts_of("de", *(clause("de", f"Die Widerrufsfrist beträgt {period}.") for period in periods))[
        "withdrawal_days"
    ]
    assert (fact.value, [(other.value, other.clause) for other in fact.conflicts]) == (14, [(30, 2)])


def test_payers_that_contradict_each_other_are_a_conflict():
    texts = "Sie tragen die Kosten der Rücksendung.", "Wir tragen die Kosten der Rücksendung."
    fact = facts_of("de", *(clause("de", text) for text in texts))["return_costs"]
    assert (fact.value, [other.value for other in fact.conflicts]) == ("customer", ["seller"])


def test_a_voluntary_period_counts_only_beyond_the_statutory_one():
    statutory = clause("de", "Die Widerrufsfrist beträgt 14 Tage.")
    assert "return_days" not in facts_of("de", statutory, clause("de", "Sie haben 14 Tage Rückgaberecht."))
    extra = clause("de", "Freiwillig nehmen wir Ware noch 7 Tage nach Ablauf der Widerrufsfrist zurück.")
    assert facts_of("de", statutory, extra)["return_days"].display["en"] == "7 days after the withdrawal period"


def test_home_is_the_country_whose_law_applies():
    times = clause("de", "Die Lieferzeit beträgt nach Deutschland 5 Tage, in Österreich 2 Tage.")
    assert values_of("de", times)["delivery_days"] == 5
    assert values_of("de", times, clause("de", "Es gilt österreichisches Recht."))["delivery_days"] == 2
    assert "delivery_days" not in values_of("de", times, clause("de", "Es gilt Schweizer Recht."))


@pytest.mark.parametrize(("language", "heading", "text", "expected"), [
    ("de", "Lieferzeiten", "Österreich\n4–6 Werktage\nDeutschland\n1–3 Werktage\nÜbrige EU\n7 Werktage",
     {"delivery_days": 3}),
    ("de", "Lieferzeiten", "Deutschland: 2-4 Tage\nSchweiz: 5-8 Tage", {"delivery_days": 4}),
    ("de", "Versand", "Land Kosten Lieferzeit\nDeutschland 4,90 € 2–3 Werktage\nÖsterreich 9,90 € 4–5 Werktage",
     {"delivery_days": 3}),
    ("de", "Versandkosten", "Inland:\nbis 59,99 €: 4,90 €\nab 60 €: kostenlos\nAusland:\nab 150 €: kostenlos",
     {"free_shipping_from": 60}),
    ("de", "Versandkosten", "Deutschland: kostenlos\nEU: 9,90 €", {"free_shipping_from": 0}),
    ("de", "Wie lange dauert der Versand?", "Meistens 2 bis 3 Werktage.", {"delivery_days": 3}),
    ("de", "Wer zahlt die Rücksendung?", "Die Kosten dafür übernehmen wir.", {"return_costs": "seller"}),
    ("de", "Expressversand", "Die Lieferzeit beträgt 1 Werktag.", {}),
    ("de", "Versand ins Ausland", "Die Lieferzeit beträgt 10 Tage. Ab 200 € liefern wir versandkostenfrei.", {}),
    ("en", "Delivery", "Next day £6.95\nStandard (3-5 working days) £2.95\nFree over £40",
     {"delivery_days": 5, "free_shipping_from": 40}),
    ("en", "FAQ", "How long does shipping take?\nUsually 5–7 business days.\nDo you offer free shipping?\nNo.",
     {"delivery_days": 7}),
    ("en", "Delivery & Returns", "Delivery takes 2-3 days.", {"delivery_days": 3}),
    ("en", "International shipping", "Delivery takes 2-3 weeks.", {}),
])  # fmt: skip
def test_shipping_pages_need_no_topics(language, heading, text, expected):
    assert values_of(language, clause(language, text, heading=heading)) == expected
