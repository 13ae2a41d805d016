import pytest

from klausel.checkout.addresses import public_address


@pytest.mark.parametrize(
    "url",
    [
        "https://shop.test/agb",
        "https://shop.test:8443/media/2024/05/AllgemeineGeschaeftsbedingungen2024.pdf",
        "https://shop.test/index.php?route=information/information&information_id=5",
        "https://shop.test/hc/articles/360001234-Terms-of-Service",
        "https://shop.test/#/legal/terms?lang=de",
    ],
)
def test_what_names_the_page_stays(url):
    assert public_address(url).text == url and public_address(url).page


@pytest.mark.parametrize(
    ("url", "kept"),
    [
        ("https://erika:secret@shop.test/agb;jsessionid=77#access_token=x", "https://shop.test/agb"),
        ("https://shop.test/?main_page=conditions&zenid=abc&name=Erika", "https://shop.test/?main_page=conditions&…"),
        ("https://shop.test/agb?utm_source=mail&gclid=1", "https://shop.test/agb"),
        ("https://shop.test/agb?id=erika%40mail.test", "https://shop.test/agb?…"),
        ("https://shop.test/c/Z2NwLWV1cm9wZS13ZXN0/terms", "https://shop.test/c/…/terms"),
        ("https://shop.test/r/123e4567-e89b-12d3-a456-426614174000", "https://shop.test/r/…"),
        ("https://shop.test/bestellung/4711?id=12", "https://shop.test/bestellung/…?…"),
        ("https://shop.test/#/order/4711?key=abc", "https://shop.test/#/order/…?…"),
        ("https://shop.test/mein-konto/erika/agb", "https://shop.test/mein-konto/…/agb"),
        ("https://shop.test/checkouts/hWNkqzuvfdpl/", "https://shop.test/checkouts/…/"),
        ("https://shop.test/customer-service/legal", "https://shop.test/customer-service/legal"),
        ("C:\\Users\\Erika\\agb.pdf", "agb.pdf"),
        ("/home/erika/agb.pdf", "agb.pdf"),
        ("https://[", ""),
    ],
)
def test_what_may_name_the_shopper_goes(url, kept):
    assert public_address(url).text == kept


def test_one_page_is_known_under_its_variants():
    urls = ("http://www.Shop.test/agb/", "https://shop.test/agb?utm_medium=x#top")
    assert {public_address(url)[1:] for url in urls} == {("shop.test", "/agb")}
    assert public_address("https://shop.test/checkout").page == public_address("https://shop.test/agb?x=1").page == ""
