"""Short terms, a privacy policy and other pages that we wrote, as (heading, text)."""

TERMS = {
    "de": [
        ("§ 1 Geltungsbereich", "(1) Diese Bedingungen gelten für alle Bestellungen, die Verbraucher im Onlineshop der Teestube Nordlicht aufgeben."),
        ("§ 1 Geltungsbereich", "(2) Abweichende Bedingungen des Kunden gelten nur, wenn wir ihnen ausdrücklich zugestimmt haben."),
        ("§ 2 Vertragsschluss", "Mit dem Absenden der Bestellung geben Sie ein verbindliches Angebot ab. Der Vertrag kommt zustande, sobald wir es per E-Mail annehmen."),
        ("§ 3 Preise und Zahlung", "(1) Alle Preise enthalten die gesetzliche Umsatzsteuer. Ab 40 € Bestellwert liefern wir versandkostenfrei."),
        ("§ 3 Preise und Zahlung", "(2) Sie können wählen zwischen folgenden Zahlungsarten:\nVorkasse\nKreditkarte\nPayPal"),
        ("§ 4 Lieferung", "Die Lieferzeit beträgt innerhalb Deutschlands drei bis fünf Werktage ab Eingang Ihrer Zahlung."),
        ("§ 5 Eigentumsvorbehalt", "Bis der Kaufpreis vollständig bezahlt ist, bleibt die gelieferte Ware in unserem Eigentum."),
        ("§ 6 Schlussbestimmungen", "Für den Vertrag gilt deutsches Recht. Ist eine Bestimmung unwirksam, bleiben die übrigen davon unberührt."),
    ],
    "en": [
        ("1. Scope", "1.1 These terms apply to every order that you place in the online shop of Northlight Tea Limited."),
        ("1. Scope", "1.2 No other terms form part of the contract unless we have agreed to them in writing."),
        ("2. Your order", "Your order is an offer to buy. The contract is formed only when we send you an email that accepts it."),
        ("3. Prices and payment", "3.1 All prices include VAT. Delivery is free of charge on orders over £40."),
        ("3. Prices and payment", "3.2 You may pay by any of the following methods:\ncredit card\nbank transfer\nPayPal"),
        ("4. Delivery", "We will deliver the goods within five working days of the day on which we accept your order."),
        ("5. Our liability", "We are not liable for any loss that was not foreseeable when the contract was made between you and us."),
        ("6. Governing law", "These terms are governed by the law of England and Wales, and its courts have jurisdiction over any dispute."),
    ],
}  # fmt: skip

PRIVACY_POLICY = """<h1>Datenschutzerklärung</h1><h2>Verantwortlicher</h2>
<p>Verantwortlich für die Verarbeitung personenbezogener Daten im Sinne der DSGVO ist die Teestube Nordlicht.</p>
<h2>Server-Protokolle</h2><p>Beim Aufruf der Website speichern wir Ihre IP-Adresse, den Browsertyp und die Uhrzeit.
Rechtsgrundlage ist unser berechtigtes Interesse nach Art. 6 Abs. 1 lit. f DSGVO.</p>
<h2>Widerrufsrecht</h2><p>Ihre Einwilligung in die Verarbeitung Ihrer Daten können Sie jederzeit widerrufen.
Sie haben das Recht auf Auskunft, Berichtigung und Löschung Ihrer personenbezogenen Daten.</p>"""

IMPRINT = """<h1>Impressum</h1><p>Teestube Nordlicht<br>Hafenweg 3<br>24103 Kiel</p><h2>Haftung für Links</h2>
<p>Für die Inhalte fremder Seiten, auf die wir verweisen, ist der jeweilige Anbieter verantwortlich. Wir übernehmen
dafür keine Gewähr und entfernen solche Links, sobald uns eine Rechtsverletzung bekannt wird.</p>"""

PRODUCT = """<h1>Friesenmischung</h1><p>Kräftig, malzig und mit einer feinen Süße: Unser Lieblingstee schmeckt am
besten mit Kandis und einem Wölkchen Sahne. Wir mischen ihn jede Woche frisch aus ausgesuchten Ernten.</p>
<p>Übergieße zwei Löffel mit kochendem Wasser und genieße ihn nach vier Minuten.</p>"""

FOREIGN = {
    "French": "Les présentes conditions générales de vente s'appliquent à toutes les commandes passées sur notre site. "
    "Le client dispose d'un délai de quatorze jours pour exercer son droit de rétractation sans motif.",
    "Dutch": "Deze algemene voorwaarden zijn van toepassing op elk aanbod van de ondernemer en op iedere overeenkomst. "
    "De consument kan de overeenkomst gedurende veertien dagen zonder opgave van redenen ontbinden.",
    "Dutch that looks English": "De prijzen in de webshop zijn in euro. We leveren over het algemeen in drie dagen, is het product er.",
    "Russian": "Настоящие условия применяются ко всем заказам, оформленным в нашем интернет-магазине. Покупатель "
    "вправе отказаться от товара в течение четырнадцати дней без объяснения причин и получить деньги обратно.",
    "Japanese": "本規約は、当店が提供するすべての商品およびサービスの利用に適用されます。" * 5,
}
