"""Decides whether a page is a cart or checkout, from its address, titles, buttons and links alone."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from klausel.checkout.links import Anchor, AnchoredLink, choose_links
from klausel.checkout.vocabulary import MAX_LABEL, address_steps, pattern, split_address, title_parts, words

_BOUNDED = Meta(max_length=2_000)
_ORDER_FIELDS = {"number", "date", "radio"}  # what an order form has, and a contact form or newsletter has not
_FILE_TYPE = re.compile(r" (?:php|html?|aspx?|jsp)$")


class LinksRequest(Struct, frozen=True):
    """All that the extension sends of a page that may hold the shopper's name and address."""

    url: str = ""
    titles: Annotated[tuple[str, ...], _BOUNDED] = ()
    buttons: Annotated[tuple[str, ...], _BOUNDED] = ()  # their labels
    fields: Annotated[tuple[str, ...], _BOUNDED] = ()  # the types of the inputs in the form that asks for consent
    priced: bool = False  # whether the page shows a price
    anchors: Annotated[tuple[Anchor, ...], _BOUNDED] = ()


class LinksAnswer(Struct, frozen=True):
    checkout: bool
    links: list[AnchoredLink]  # by kind, best first


def recognise(page: LinksRequest) -> LinksAnswer:
    links = choose_links(page.anchors, split_address(page.url).hostname)
    asks_consent = any(link.kind == "terms" and page.anchors[link.anchor].consent for link in links)
    return LinksAnswer(_is_checkout(page, asks_consent), links)


def _is_checkout(page: LinksRequest, asks_consent: bool) -> bool:
    buttons = [words(button[:MAX_LABEL]) for button in page.buttons]
    if any(map(pattern("order_button").search, buttons)):
        return True
    if (page.priced or asks_consent) and any(map(pattern("pay_button").fullmatch, buttons)):
        return True
    in_order_form = "password" not in page.fields and not _ORDER_FIELDS.isdisjoint(page.fields)
    if asks_consent and (in_order_form or any(map(pattern("buy_button").search, buttons))):
        return True
    names = ["cart_title", "order_title"] if asks_consent else ["cart_title"]
    titled = any(pattern(name).fullmatch(part) for name in names for t in page.titles for part in title_parts(t))
    addressed = _is_cart_address(page.url)
    return (titled and addressed) or ((titled or addressed) and (page.priced or asks_consent))


def _is_cart_address(url: str) -> bool:
    """A whole step must be the word: /golf-cart-cover and /products/basket are products."""
    steps = [_FILE_TYPE.sub("", step) for step in address_steps(url)]
    return not any(map(pattern("product_address").fullmatch, steps)) and any(map(_names_cart, steps))


def _names_cart(step: str) -> bool:
    cart, _, last = step.rpartition(" ")  # as in checkout_payment
    return bool(pattern("cart_address").fullmatch(cart if pattern("cart_step").fullmatch(last) else step))
