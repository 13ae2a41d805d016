"""The terms of an invented tea shop, as (heading, paragraphs), and in several forms."""

from html import escape

TITLE = "Allgemeine Geschäftsbedingungen"
SECTIONS = [
    ("§ 1 Geltungsbereich", [
        "Diese Geschäftsbedingungen gelten für alle Bestellungen, die Verbraucher im Online-Shop der Teestube "
        "Morgentau aufgeben. Abweichende Bedingungen des Kunden erkennen wir nicht an.",
    ]),
    ("§ 2 Vertragsschluss", [
        "(1) Mit dem Klick auf den Bestellknopf geben Sie ein verbindliches Angebot ab. Der Vertrag kommt zustande, "
        "sobald wir Ihre Bestellung per E-Mail bestätigen.",
        "(2) Den Vertragstext speichern wir nicht. Die Vertragssprache ist Deutsch.",
    ]),
    ("§ 3 Preise und Zahlung", [
        "(1) Alle Preise enthalten die gesetzliche Umsatzsteuer. Liefer- und Versandkosten weisen wir im Warenkorb "
        "gesondert aus, bevor Sie bestellen.",
        "(2) Sie können per Vorkasse, PayPal oder Kreditkarte bezahlen. Der Kaufpreis ist sofort fällig.",
    ]),
    ("§ 4 Lieferung", [
        "Wir liefern nur innerhalb Deutschlands. Die Lieferzeit beträgt drei Werktage, gerechnet ab dem Tag, an dem "
        "Ihre Zahlung bei uns eingeht.",
    ]),
    ("§ 5 Widerrufsrecht", [
        "(1) Sie können den Vertrag innerhalb von 14 Tagen ohne Begründung widerrufen. Die Widerrufsfrist beginnt, "
        "sobald Sie die Ware erhalten haben.",
        "(2) Sie müssen die Ware nach dem Widerruf unverzüglich an uns zurücksenden. Die Kosten der Rücksendung "
        "tragen Sie selbst.",
    ]),
    ("§ 6 Gewährleistung und Haftung", [
        "(1) Bei Mängeln der Ware stehen Ihnen die gesetzlichen Gewährleistungsrechte nach § 437 BGB zu.",
        "(2) Die Aufrechnung mit Gegenforderungen ist ausgeschlossen. Für Vorsatz, grobe Fahrlässigkeit und Schäden "
        "an Leben, Körper oder Gesundheit haften wir unbeschränkt.",
    ]),
]  # fmt: skip

PARAGRAPHS = [TITLE, *(text for heading, paragraphs in SECTIONS for text in (heading, *paragraphs))]
TEXT = "\n\n".join(PARAGRAPHS) + "\n"
HTML = f'<!doctype html><html lang="de"><meta charset="utf-8"><title>AGB</title><h1>{TITLE}</h1>' + "".join(
    f"<h2>{heading}</h2>" + "".join(f"<p>{escape(text)}</p>" for text in paragraphs) for heading, paragraphs in SECTIONS
)
NOT_TERMS = (
    "Unser Sommerfest\n\nAm Samstag haben wir mit vielen Gästen im Garten gefeiert, und die Sonne schien bis zum "
    "Abend. Es gab Kuchen, Musik und Spiele für die Kinder. Wir freuen uns schon auf das nächste Jahr!\n"
)
