import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import ValidationError, convert, to_builtins

from klausel.checkout.links import find_links
from klausel.checkout.recognition import LinksRequest, recognise

SHOP = "https://shop.example"
CONSENT = {"href": f"{SHOP}/agb", "label": "AGB", "consent": True}


def answer(body):
    return to_builtins(recognise(convert(body, LinksRequest)))


def anchor(label, path="", by="", **more):
    return {"href": path and SHOP + path, "label": label, "consent": bool(by), "assent": by == "assent", **more}


def roles(*anchors):
    links = answer({"url": SHOP, "anchors": anchors})["links"]
    return [(link["anchor"], link["kind"], link["role"]) for link in links]


@pytest.mark.parametrize(
    ("href", "label", "kind"),
    [
        ("/info?id=3", "Allgemeine Geschäfts\xadbedingungen", "terms"),
        ("/info?id=3", "T&Cs", "terms"),
        ("/info?id=3", "Terms & Conditions*", "terms"),
        ("/info?id=3", "AGB und Widerrufsrecht", "terms"),
        ("/files/AGB_2030.pdf", "PDF herunterladen", "terms"),
        ("/terms-of-service", "", "terms"),
        ("/info?id=4", "Widerrufsbelehrung & Widerrufsformular", "withdrawal"),
        ("/info?id=4", "Cancellation policy", "withdrawal"),
        ("/info?id=5", "zzgl. Versandkosten", "shipping"),
        ("/info?id=5", "Delivery information", "shipping"),
        ("/info?id=6", "Returns & Exchanges", "returns"),
        ("/agb#datenschutz", "Datenschutz", None),
        ("/air-conditions", "Air conditioning", None),
        ("/widerruf", "Vertrag widerrufen", None),
        ("/gutschein", "Gutschein-AGB", None),
        ("/checkout/shipping", "Shipping", None),
        ("/account/returns", "My returns", None),
        ("https://policies.google.com/terms", "Terms of Service", None),
        ("#agb", "AGB", None),
        ("javascript:agb()", "AGB", None),
        ("http://[broken/agb", "AGB", None),
    ],
)
def test_the_kind_of_a_link(href, label, kind):
    assert [link.kind for link in find_links([(href, label)])] == ([kind] if kind else [])


def test_terms_of_sale_come_before_terms_of_use_and_each_document_once():
    links = find_links([("/use", "Terms of use"), ("/sale", "Terms of sale"), ("/sale#top", "Terms")])
    assert [link.href for link in links] == ["/sale", "/use"]


def test_the_link_by_the_checkbox_comes_first():
    footer = {"href": f"{SHOP}/terms", "label": "Terms and conditions"}
    links = answer({"url": SHOP, "anchors": [footer, CONSENT | {"href": f"{SHOP}/7", "label": "our terms"}]})["links"]
    assert [link["anchor"] for link in links] == [1, 0]


FOOTER = (anchor("AGB", "/agb"), anchor("Widerrufsrecht", "/widerruf"))


@pytest.mark.parametrize(
    "label",
    ["AGB des Händlers", "Research Chemicals Ltd Terms and Conditions", "Gift Shop Ltd Terms", "Bedingungen von Möwe"],
)
def test_a_sellers_terms_by_the_checkbox_are_accepted_and_the_marketplaces_pages_are_not(label):
    found = roles(*FOOTER, anchor(label, "/s/7", by="assent"))
    assert found == [(2, "terms", "accepted"), (0, "terms", "other"), (1, "withdrawal", "other")]


def test_a_shops_own_terms_under_another_address_keep_its_other_pages():
    found = roles(*FOOTER, anchor("Allgemeinen Geschäftsbedingungen", "/widgets/1", by="assent"))
    assert found == [(2, "terms", "accepted"), (0, "terms", "other"), (1, "withdrawal", "related")]


def test_the_same_terms_by_another_route_are_not_listed_as_others():
    page, modal = (f"/index.php?route={route}&id=5" for route in ("info/page", "info/page/agree"))
    assert roles(anchor("Terms", page), anchor("Terms", modal, by="assent")) == [(1, "terms", "accepted")]


@pytest.mark.parametrize("paths", [("/a", "/b"), ("/#/a/agb", "/#/b/agb"), ("", "")])
def test_two_sellers_are_both_accepted(paths):
    assert [role for _, _, role in roles(*(anchor("AGB", path, by="assent") for path in paths))] == ["accepted"] * 2


@pytest.mark.parametrize("label", ["Gutschein-AGB", "Newsletter terms", "AGB von Klarna"])
def test_terms_of_something_else_by_a_checkbox_do_not_replace_the_shops(label):
    assert roles(anchor(label, "/x", by="assent"), FOOTER[0]) == [(1, "terms", "accepted"), (0, "terms", "other")]


def test_words_of_assent_outrank_another_checkbox():
    assert roles(anchor("AGB", "/agb/#handel", by="box"), anchor("AGB", "/agb", by="assent")) == [
        (1, "terms", "accepted")
    ]


def test_a_link_that_says_here_is_named_by_its_sentence():
    assert roles(anchor("here", "/p?id=3", by="box", about="terms and conditions")) == [(0, "terms", "accepted")]
    assert roles(anchor("Privacy", "/p?id=4", by="box", about="terms and conditions")) == []


def test_a_whole_sentence_that_names_two_documents_leads_to_the_terms():
    sentence = (
        "Ich habe die Allgemeinen Geschäftsbedingungen und auch die Widerrufsbelehrung gelesen, und akzeptiere beide"
    )
    assert roles(anchor(sentence, by="assent")) == [(0, "terms", "accepted")]


def test_a_providers_terms_count_on_its_own_site():
    anchor = {"href": "https://www.paypal.com/terms", "label": "Terms"}
    assert answer({"url": "https://www.paypal.com/checkout", "anchors": [anchor]})["links"]


@pytest.mark.parametrize(
    ("clues", "is_checkout"),
    [
        ({"buttons": ["Jetzt zahlungspflichtig bestellen"]}, True),
        ({"buttons": ["Place your order"]}, True),
        ({"buttons": ["Jetzt kaufen"], "anchors": [CONSENT]}, True),
        ({"titles": ["Ihr Warenkorb (2) – Teestube"], "priced": True}, True),
        ({"url": f"{SHOP}/shop/kasse.html", "priced": True}, True),
        ({"fields": ["text", "date", "checkbox"], "anchors": [CONSENT]}, True),
        ({"url": f"{SHOP}/checkout_payment.php", "priced": True}, True),
        ({"url": f"{SHOP}/index.php?main_page=checkout_payment", "priced": True}, True),
        ({"url": f"{SHOP}/index.php?route=checkout/cart", "priced": True}, True),
        ({"url": f"{SHOP}/#/warenkorb", "priced": True}, True),
        ({"buttons": ["Pay €24.90"], "priced": True}, True),
        ({"titles": ["Ihre Bestellung"], "anchors": [CONSENT]}, True),
        ({"titles": ["Ihre Bestellung"], "priced": True}, False),
        ({"buttons": ["Pay now"]}, False),
        ({"buttons": ["Buy now"], "priced": True}, False),
        ({"buttons": ["How do I place an order?"]}, False),
        ({"titles": ["Golf cart covers"], "url": f"{SHOP}/golf-cart", "priced": True}, False),
        ({"url": f"{SHOP}/docs/checkout"}, False),
        ({"fields": ["email", "checkbox"], "anchors": [CONSENT]}, False),
        ({"fields": ["date", "password", "checkbox"], "anchors": [CONSENT]}, False),
    ],
)
def test_what_is_a_checkout(clues, is_checkout):
    assert answer(clues)["checkout"] is is_checkout


@pytest.mark.parametrize(
    "body", [[], {"url": 1}, {"titles": [1]}, {"anchors": [{"href": 1}]}, {"anchors": [{}] * 2001}]
)
def test_a_wrong_body_is_refused(body):
    with pytest.raises(ValidationError):
        answer(body)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("htps:/[]@%.#?agb\u2100 "), st.text())
def test_any_link_gets_an_answer(href, label):
    anchors = [{"href": href, "label": label}, {"href": href, "label": "AGB"}]
    assert {link["href"] for link in answer({"url": href, "anchors": anchors})["links"]} == {href}


@pytest.mark.parametrize(
    "link",
    [
        anchor("Store Policies", "/7", by="assent"),
        anchor("Hausordnung", "/7", by="assent"),
        anchor("Teehaus Lerche", "/7", by="assent", about="AGB von"),
        anchor("AGB des Händlers", "/7", in_order=True),
    ],
)
def test_what_the_shopper_accepts_is_not_replaced_by_the_footers_terms(link):
    assert roles(link, FOOTER[0]) == [(0, "terms", "accepted"), (1, "terms", "other")]


@pytest.mark.parametrize(
    "link",
    [
        anchor("Datenschutzbestimmungen", "/7", by="assent", about="AGB und"),
        anchor("Cookie policy", "/7", by="assent"),
        anchor("Finance terms and conditions", "/7", in_order=True),
    ],
)
def test_other_rules_in_a_checkout_do_not_replace_the_shops(link):
    assert [index for index, _, role in roles(link, FOOTER[0]) if role == "accepted"] == [1]
