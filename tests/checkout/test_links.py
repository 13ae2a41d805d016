import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klausel.checkout.links import answer, find_links
from klausel.limits import UnreadableInputError

SHOP = "https://shop.example"
CONSENT = {"href": f"{SHOP}/agb", "label": "AGB", "consent": True}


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


def test_a_providers_terms_count_on_its_own_site():
    anchor = {"href": "https://www.paypal.com/terms", "label": "Terms"}
    assert answer({"url": "https://www.paypal.com/checkout", "anchors": [anchor]})["links"]


@pytest.mark.parametrize(
    ("signposts", "is_checkout"),
    [
        ({"buttons": ["Jetzt zahlungspflichtig bestellen"]}, True),
        ({"buttons": ["Place your order"]}, True),
        ({"buttons": ["Jetzt kaufen"], "anchors": [CONSENT]}, True),
        ({"titles": ["Ihr Warenkorb (2) – Teestube"], "priced": True}, True),
        ({"url": f"{SHOP}/shop/kasse.html", "priced": True}, True),
        ({"fields": ["text", "date", "checkbox"], "anchors": [CONSENT]}, True),
        ({"url": f"{SHOP}/checkout_payment.php", "priced": True}, True),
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
def test_what_is_a_checkout(signposts, is_checkout):
    assert answer(signposts)["checkout"] is is_checkout


@pytest.mark.parametrize(
    "body", [[], {"url": 1}, {"titles": [1]}, {"anchors": [{"href": 1}]}, {"anchors": [{}] * 2001}]
)
def test_a_wrong_body_is_refused(body):
    with pytest.raises(UnreadableInputError):
        answer(body)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("htps:/[]@%.#?agb\u2100 "), st.text())
def test_any_link_gets_an_answer(href, label):
    anchors = [{"href": href, "label": label}, {"href": href, "label": "AGB"}]
    assert {link["href"] for link in answer({"url": href, "anchors": anchors})["links"]} == {href}
