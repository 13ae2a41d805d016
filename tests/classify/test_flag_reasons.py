"""What is said about a flag. The first sentence of each example is given as found, so no model is involved."""

import re

import pytest
from support.clauses import terms_of

from klausel.classify.flags import describe_flags, with_flags
from klausel.classify.flags.kinds import variants
from klausel.classify.flags.model import Finding
from klausel.lang import LANGUAGES, language_data
from klausel.report import Fact
from klausel.rules.engine import rulebook
from klausel.rules.law.norms import norm_book
from klausel.rules.scopes import Scopes

NORMS = norm_book().norms
GOODS = {"de": " ¶ Versand ▸ Wir liefern die Ware mit der Post.", "en": " ¶ Delivery ▸ We send the goods by post."}


def flag_of(language, kind, example, law=None, country=None):
    facts = [Fact("governing_law", law, 0, 0, 1, {})] if law else []
    clauses = with_flags(Scopes(terms_of(example, language)), [Finding(kind, 0)], facts, country)
    [flag] = [flag for flag in clauses[0].flags if flag.id == kind]
    return flag


@pytest.mark.parametrize(("language", "kind", "example", "variant"), [
    ("de", "liability_excluded", "Für Verletzungen und sonstige Schäden im Kurs haften wir nicht.", "no_exception"),
    ("de", "liability_excluded", "Wir stehen nur für Vorsatz und grobe Fahrlässigkeit ein.", "not_for_injury"),
    ("de", "liability_excluded", "Wir haften nicht, außer für Körper oder Gesundheit.", "not_for_gross_fault"),
    ("de", "liability_excluded", "Wir haften nicht. ¶ Ende ▸ Anders bei grobem Verschulden.", "not_for_injury"),
    ("de", "liability_excluded", "Die Haftung ist auf den Kaufpreis beschränkt.", "capped"),
    ("de", "liability_excluded", "Wir haften nur für grobe Fahrlässigkeit und für Personenschäden.", "reason"),
    ("de", "liability_excluded", "Für Ihr Gepäck haften wir nicht.", "not_for_gross_fault"),
    ("en", "liability_excluded", "We are not liable for any loss or injury.", "no_exception"),
    ("en", "liability_excluded", "Except for gross negligence, we are not liable.", "not_for_injury"),
    ("en", "liability_excluded", "Except for personal injury, we are not liable.", "not_for_gross_fault"),
    ("en", "liability_excluded", "Except for death, our liability shall not exceed the price paid.", "capped"),
    ("de", "liability_excluded", "Wir haften nicht für Schäden an Leben, Körper und Gesundheit.", "no_exception"),
    ("de", "liability_excluded", "Wir haften nicht, auch nicht bei grober Fahrlässigkeit.", "no_exception"),
    ("de", "liability_excluded", "Die Haftung für Sach- und Vermögensschäden entfällt.", "not_for_gross_fault"),
    ("en", "liability_excluded", "We are not liable for injury resulting from our negligence.", "no_exception"),
    ("en", "liability_excluded", "We are not liable except where it is caused by our negligence.", "reason"),
    ("en", "no_withdrawal", "Sale items can only be exchanged for store credit.", "reason"),
    ("de", "withdrawal_fee", "Wir erstatten 100 % des Preises als Gutschein.", "credit_only"),
    ("en", "no_withdrawal", "Sale items cannot be sent back.", "sale_items"),
    ("en", "no_withdrawal", "All sales are final.", "reason"),
    ("de", "short_withdrawal", "Sie können binnen fünf Tagen widerrufen.", "few_days"),
    ("de", "short_withdrawal", "Die Widerrufsfrist beträgt 14 Tage ab Bestellung.", "from_order"),
    ("en", "price_increase", "We may raise the subscription fee at any time.", "running"),
    ("en", "price_increase", "The price on the day of dispatch applies.", "reason"),
    ("de", "flat_fee", "Jede Mahnung kostet 8 Euro.", "late_payment"),
    ("de", "flat_fee", "Bei Verzug wird der gesamte Restbetrag fällig.", "all_due"),
    ("de", "flat_fee", "Wer im Zimmer raucht, zahlt pauschal 150 Euro.", "reason"),
    ("en", "withdrawal_fee", "Returns are for store credit only.", "credit_only"),
    ("en", "withdrawal_fee", "We do not refund the original shipping.", "delivery_kept"),
    ("en", "withdrawal_fee", "You get store credit, less a 20% restocking fee.", "deduction"),
    ("en", "limited_remedy", "We repair or replace at our sole option.", "provider_picks"),
    ("de", "limited_remedy", "Bei Mängeln wenden Sie sich zuerst an den Hersteller.", "maker_first"),
    ("en", "set_off_ban", "You may not request a chargeback.", "chargeback"),
    ("en", "class_action_waiver", "You waive trial by jury.", "jury"),
])  # fmt: skip
def test_the_reason_fits_what_the_clause_says(language, kind, example, variant):
    flag = flag_of(language, kind, example)
    assert flag.display == {each: language_data(each, "flags")["kinds"][kind][variant] for each in LANGUAGES}
    assert (flag.reason, flag.statute) == (flag.display[language], None)


@pytest.mark.parametrize(("language", "kind", "example", "law", "statute"), [
    ("de", "short_withdrawal", "Die Widerrufsfrist beträgt sieben Tage.", "DE", "§ 355 Abs. 2 BGB"),
    ("de", "short_withdrawal", "Die Widerrufsfrist beträgt sieben Tage.", "AT", "§ 11 FAGG"),
    ("de", "short_withdrawal", "Sie können die Ware 14 Tage ab Bestellung zurückgeben.", "DE", "§ 356 Abs. 2 BGB"),
    ("de", "short_withdrawal", "Freiwillig nehmen wir die Ware sieben Tage lang zurück.", "DE", None),
    ("en", "short_withdrawal", "You may cancel within 7 days.", "GB", "Consumer Contracts Regulations 2013, reg. 30"),
    ("en", "short_withdrawal", "You may cancel within 7 days.", "DE", "§ 355 Abs. 2 BGB"),
    ("de", "no_withdrawal", "Reduzierte Ware nehmen wir nicht zurück.", "DE", "§ 312g BGB"),
    ("de", "no_withdrawal", "Gravierte Ware nehmen wir nicht zurück.", "DE", None),
    ("de", "no_warranty", "Die Gewährleistung ist ausgeschlossen.", "DE", "§ 476 Abs. 1 BGB"),
    ("de", "no_warranty", "Die Gewährleistung für Mängel der Mietsache ist ausgeschlossen.", "DE", None),
    ("en", "no_warranty", "All goods are sold as is.", "GB", "Consumer Rights Act 2015, s. 31"),
    ("en", "no_warranty", "All goods are sold as is.", "IE", "Consumer Rights Act 2022, s. 39"),
    ("en", "no_warranty", "All goods are sold as is.", "US", None),
    ("de", "prompt_notice", "Mängel sind sofort zu melden.", "CH", "Art. 201 OR"),
    ("de", "prompt_notice", "Fehler der Rechnung sind sofort zu melden.", "DE", None),
    ("de", "fixed_renewal", "Das Abo verlängert sich um ein Jahr.", "DE", "§ 309 Nr. 9 b BGB"),
    ("de", "fixed_renewal", "Die Versicherung verlängert sich um ein Jahr.", "DE", None),
    ("de", "fixed_renewal", "Der Mietvertrag verlängert sich um ein Jahr.", "DE", None),
    ("de", "price_increase", "Es gilt der Preis am Tag der Lieferung.", "DE", "§ 309 Nr. 1 BGB"),
    ("de", "price_increase", "Wir können den Preis je Lieferung im Abo erhöhen.", "DE", None),
    ("de", "payment_surcharge", "Die Zahlung per Lastschrift kostet 2 Euro.", "DE", "§ 270a BGB"),
    ("de", "payment_surcharge", "Die Zahlung per PayPal kostet 2 Euro.", "DE", None),
    ("de", "liability_excluded", "Wir haften nur für grobe Fahrlässigkeit.", "DE", "§ 309 Nr. 7 a BGB"),
    ("de", "liability_excluded", "Wir haften nur für grobe Fahrlässigkeit.", "CH", None),
    ("de", "liability_excluded", "Jede Haftung ist wegbedungen.", "CH", "Art. 100 Abs. 1 OR"),
])  # fmt: skip
def test_a_statute_covers_this_law_this_contract_and_this_clause(language, kind, example, law, statute):
    assert flag_of(language, kind, example + GOODS[language], law).statute == statute


@pytest.mark.parametrize(("language", "law", "kind", "example"), [
    ("de", "DE", "no_warranty", "Privatverkauf, daher keine Gewährleistung für die Ware."),
    ("en", "GB", "no_warranty", "This is a private sale, and the goods are sold as seen."),
    ("en", "GB", "no_warranty", "All goods are sold as seen. ¶ Bids ▸ The auctioneer's hammer concludes the sale."),
    ("de", "AT", "no_warranty", "Für lebende Tiere ist die Gewährleistung ausgeschlossen."),
    ("de", "DE", "no_warranty", "Für E-Books ist die Gewährleistung ausgeschlossen."),
    ("de", "DE", "short_warranty", "Mängelansprüche verjähren in einem Jahr. ¶ Ende ▸ Sie nehmen das Werk ab."),
    ("de", "CH", "prompt_notice", "Der Gast hat Mängel sofort zu melden."),
    ("de", "DE", "limited_remedy", "Schadensersatz wegen Mängeln der Ware ist ausgeschlossen."),
    ("de", "DE", "limited_remedy", "Herstellergarantie ▸ Bei Mängeln wenden Sie sich an den Hersteller."),
    ("de", "DE", "no_withdrawal", "Rückgabe ▸ Schnittblumen nehmen wir nicht zurück."),
    ("en", "GB", "no_withdrawal", "No returns are accepted. ¶ Events ▸ We sell tickets for concerts."),
    ("en", "GB", "short_withdrawal", "You may cancel within 48 hours. ¶ Stay ▸ Guests may check in from 3 pm."),
    ("en", "GB", "short_withdrawal", "Faulty items must be returned within 7 days."),
    ("en", "GB", "transit_risk", "If you arrange your own carrier, the goods travel at your risk."),
    ("de", "DE", "long_term", "Der Vertrag über die Lieferung von Fernwärme läuft zehn Jahre."),
    ("de", "DE", "long_term", "Der Ratenkredit läuft 48 Monate."),
    ("de", "DE", "fixed_renewal", "Der Schutz verlängert sich um ein Jahr. Versichert ist das Gerät."),
    ("de", "DE", "fixed_renewal", "Die Mitgliedschaft im Turnverein Aue e.V. verlängert sich um ein Jahr."),
    ("de", "DE", "paper_notice", "Der Heimvertrag ist schriftlich zu kündigen."),
    ("de", "DE", "payment_surcharge", "Die Überweisung ist kostenlos, für PayPal berechnen wir 2 %."),
    ("de", "DE", "assignment_ban", "Der Vertrag ist nicht übertragbar."),
    ("de", "DE", "shop_may_cancel", "Wir können jede Bestellung vor der Annahme ablehnen."),
    ("de", "DE", "liability_excluded", "Die Haftung für das Umzugsgut ist auf 620 Euro je Kubikmeter begrenzt."),
    ("en", "GB", "liability_excluded", "We are not liable for any injury. ¶ Rent ▸ The tenant pays monthly."),
    ("en", "GB", "liability_excluded", "We are not liable for loss of profits or data."),
    ("de", "DE", "forced_court", "Gerichtsstand ist Wien."),
])  # fmt: skip
def test_nothing_is_said_of_a_contract_or_clause_that_the_statute_leaves_out(language, law, kind, example):
    under_law, alone = (flag_of(language, kind, example + GOODS[language], each) for each in (law, None))
    assert under_law == alone


@pytest.mark.parametrize(("language", "kind", "example", "country", "is_kept"), [
    ("de", "forced_court", "Es gilt die deutsche Gerichtsbarkeit.", "DE", False),
    ("en", "forced_court", "English law applies, and the Irish courts have exclusive jurisdiction.", "IE", False),
    ("en", "forced_court", "The courts of Northern Ireland have exclusive jurisdiction.", "IE", True),
    ("en", "arbitration", "If you live outside the EU, disputes go to arbitration.", "DE", False),
    ("en", "arbitration", "If you live outside the EU, disputes go to arbitration.", "US", True),
    ("en", "arbitration", "Unless you live in the European Union, disputes go to arbitration.", "DE", False),
    ("en", "arbitration", "If you live in the United States or Latin America, you agree to arbitration.", "MX", True),
    ("en", "arbitration", "To all users, including California residents ▸ Disputes go to arbitration.", "DE", True),
])  # fmt: skip
def test_a_flag_goes_only_where_it_plainly_does_not_concern_the_shopper(language, kind, example, country, is_kept):
    [clause] = with_flags(Scopes(terms_of(example, language)), [Finding(kind, 0)], [], country)
    assert bool(clause.flags) == is_kept


@pytest.mark.parametrize(("language", "example", "law", "is_foreign"), [
    ("en", "Californian law applies.", "US", True),
    ("en", "Californian law applies. In the EU, the law of your country applies.", "US", False),
    ("de", "Zahlung ▸ Für PayPal gilt luxemburgisches Recht.", "LU", False),
])  # fmt: skip
def test_a_law_is_foreign_only_if_it_is_chosen_for_this_shoppers_contract(language, example, law, is_foreign):
    [clause] = with_flags(Scopes(terms_of(example, language)), [], [Fact("governing_law", law, 0, 0, 1, {})], "DE")
    assert [flag.id for flag in clause.flags] == ["foreign_law"] * is_foreign


@pytest.mark.parametrize(("kind", "law", "country", "remark"), [
    ("no_withdrawal", "IE", None, "Under Irish law, you can cancel most online purchases within 14 days"),
    ("no_withdrawal", "NL", None, "Under EU law, you can cancel most online purchases within 14 days"),
    ("no_withdrawal", "CH", "CH", "Under Swiss law, there is no general right to return"),
    ("no_withdrawal", "CH", "DE", None),
    ("no_withdrawal", "US", None, None),
    ("prompt_notice", "CH", None, "Under Swiss law, buyers do have to check goods promptly"),
    ("prompt_notice", "NL", None, None),
])  # fmt: skip
def test_a_remark_on_what_is_normal_holds_under_the_law_at_hand(kind, law, country, remark):
    example = "Goods cannot be returned, and faults must be reported at once."
    reason, said = (flag_of("en", kind, example, each, country).reason for each in (None, law))
    assert said.startswith(f"{reason} {remark}") if remark else said == reason


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_used_and_worded_with_care(language):
    words = language_data(language, "flags")
    assert list(words["kinds"]) == [kind["id"] for kind in describe_flags()]
    assert set(words["remarks"]) == {norm.remark for norm in NORMS}
    assert set(words["laws"]) == {law for norm in NORMS for law in norm.statutes}
    assert {kind for norm in NORMS for kind in norm.kinds} <= set(words["kinds"])
    sentences = list(words["remarks"].values())
    for kind, texts in words["kinds"].items():
        assert set(texts) == {"name", "reason", *variants().get(kind, ())}
        assert 0 < len(texts["name"]) <= 40
        sentences += (text for key, text in texts.items() if key != "name")
    verdict = "illegal|unlawful|void|unfair|rechtswidrig|unwirksam|unzulässig|nichtig"
    assert [each for each in sentences if re.search(verdict, each) or not re.fullmatch(r"[^.]+\.", each)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_variants_and_norms_use_exactly_the_rules_that_exist(language):
    asking = [
        *NORMS,
        *norm_book().contracts.values(),
        *(variant for own in variants().values() for variant in own.values()),
    ]
    used = {name for each in asking for name in (*each.needs, *each.unless)}
    assert used == set(rulebook(language, "circumstances"))
