"""Decides whether a page is a cart or checkout, and which of its links lead to what a shopper should read."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import SplitResult, unquote, urlsplit

from msgspec.structs import asdict

from klausel.lang import LANGUAGES, language_data
from klausel.limits import UnreadableInputError
from klausel.report import Link, LinkKind

T = TypeVar("T")

LINK_KINDS: tuple[LinkKind, ...] = ("terms", "withdrawal", "returns", "shipping")
LINKS_PER_KIND = 3  # the others are tried when the best one leads nowhere
MAX_ANCHORS = 2_000
MAX_LABEL = 100
MAX_ADDRESS = 2_000

_DATA = [language_data(language, "links") for language in LANGUAGES]
_PATTERNS = {name: re.compile("|".join(f"(?:{d['patterns'][name]})" for d in _DATA)) for name in _DATA[0]["patterns"]}
_LABELS = {
    kind: [(rank, re.compile(p)) for d in _DATA for rank, p in enumerate(d["labels"][kind])] for kind in LINK_KINDS
}
_ADDRESS_WORDS = {kind: {word for d in _DATA for word in d["addresses"][kind]} for kind in LINK_KINDS}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "\xad": None})
# Checkouts also link to the terms of those who take the payment or check for robots.
_PROVIDERS = re.compile(
    r"(?:^|\.)(?:google|paypal|klarna|stripe|amazon|apple|hcaptcha|cloudflare|trustedshops|mollie|adyen|ratepay"
    r"|sofort|afterpay|affirm|shop(?=\.app$)|(?<!cdn\.)shopify)(?:\.co)?\.\w+$"
)
_STEP_OF_CART = re.compile(r" (?:page|confirm|confirmation|payment|shipping|step)$")  # as in /checkout_payment.php
_ORDER_FIELDS = {"number", "date", "radio"}  # what an order form has, and a contact form or newsletter has not


@dataclass(frozen=True, slots=True)
class Anchor:
    href: str  # empty if it leads to no other document
    label: str
    consent: bool = False  # it stands by a checkbox or words of assent


@dataclass(frozen=True, slots=True)
class CheckoutClues:
    """All that the extension sends from a page that may hold the shopper's name and address."""

    url: str
    titles: list[str]
    buttons: list[str]
    fields: list[str]  # the types of the inputs in the form that asks for consent
    priced: bool
    anchors: list[Anchor]


def find_links(anchors: Iterable[tuple[str, str]]) -> tuple[Link, ...]:
    """The links worth following among (href, label) pairs, by kind and best first."""
    leading_away = [Anchor(href.strip(), label) for href, label in anchors if _leads_away(href.strip())]
    return tuple(link for _, link in _rank(leading_away, host=None))


def answer(body: object) -> dict[str, Any]:
    """The answer to `POST /v1/links`. Each link names the `anchor` that it came from, by its index."""
    page = _parse(body)
    links = _rank(page.anchors, _split(page.url).hostname)
    asks_consent = any(link.kind == "terms" and page.anchors[index].consent for index, link in links)
    return {
        "checkout": _is_checkout(page, asks_consent),
        "links": [asdict(link) | {"anchor": index} for index, link in links],
    }


def address_words(href: str) -> list[str]:
    url = _split(href)
    query_values = " ".join(pair.partition("=")[2] for pair in url.query.split("&"))
    return _words(unquote(f"{url.path} {query_values} {url.fragment}")).split()


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", text.casefold().translate(_UMLAUTS)))


def _split(href: str) -> SplitResult:
    try:
        return urlsplit(href[:MAX_ADDRESS])
    except ValueError:
        return urlsplit("invalid:")


def _leads_away(href: str) -> bool:
    url = _split(href)
    return url.scheme in ("", "http", "https") and bool(url.netloc or url.path or url.query)


def _is_checkout(page: CheckoutClues, asks_consent: bool) -> bool:
    buttons = [_words(button[:MAX_LABEL]) for button in page.buttons]
    if any(map(_PATTERNS["order_button"].search, buttons)):
        return True
    if (page.priced or asks_consent) and any(map(_PATTERNS["pay_button"].fullmatch, buttons)):
        return True
    in_order_form = "password" not in page.fields and not _ORDER_FIELDS.isdisjoint(page.fields)
    if asks_consent and (in_order_form or any(map(_PATTERNS["buy_button"].search, buttons))):
        return True
    parts = [part for title in page.titles for part in re.split(r"[|–—·•:»]|\s-\s", title[: 2 * MAX_LABEL])]
    names = ["cart_title", "order_title"] if asks_consent else ["cart_title"]
    titled = any(_PATTERNS[name].fullmatch(_words(part)) for name in names for part in parts)
    addressed = _is_cart_address(page.url)
    return (titled and addressed) or ((titled or addressed) and (page.priced or asks_consent))


def _is_cart_address(url: str) -> bool:
    """A whole path segment must be the word: /golf-cart-cover and /products/basket are products."""
    segments = [_words(re.sub(r"\.\w{3,4}$", "", segment)) for segment in unquote(_split(url).path).split("/")]
    if any(segment in ("product", "products", "produkt", "collections", "blog", "wiki") for segment in segments):
        return False
    return any(_PATTERNS["cart_address"].fullmatch(_STEP_OF_CART.sub("", segment)) for segment in segments)


def _rank(anchors: Sequence[Anchor], host: str | None) -> list[tuple[int, Link]]:
    rated = sorted(
        (LINK_KINDS.index(rating[0]), -rating[1], index)
        for index, anchor in enumerate(anchors)
        if (rating := _rate(anchor, host))
    )
    chosen: dict[LinkKind, dict[str, tuple[int, Link]]] = {kind: {} for kind in LINK_KINDS}
    for kind_index, _, index in rated:
        anchor, kind = anchors[index], LINK_KINDS[kind_index]
        if len(chosen[kind]) < LINKS_PER_KIND:
            link = Link(anchor.href, " ".join(anchor.label.split())[:MAX_LABEL], kind)
            chosen[kind].setdefault(anchor.href.partition("#")[0], (index, link))
    return [entry for entries in chosen.values() for entry in entries.values()]


def _rate(anchor: Anchor, host: str | None) -> tuple[LinkKind, int] | None:
    """What a link leads to, and how sure that is. The label decides; the address speaks where the label is vague."""
    label = _words(anchor.label[: 4 * MAX_LABEL])
    target = _split(anchor.href).hostname
    foreign = target is not None and target != host
    if len(label) > MAX_LABEL or _PATTERNS["other_label"].search(label):
        return None
    if foreign and _PROVIDERS.search(target or "") and not _PROVIDERS.search(host or ""):
        return None
    words = address_words(anchor.href)
    addressed = [kind for kind in LINK_KINDS if not _ADDRESS_WORDS[kind].isdisjoint(words)]
    labelled = [(rank, kind) for kind in LINK_KINDS for rank, pattern in _LABELS[kind] if pattern.search(label)]
    if labelled:
        rank, kind = min(labelled, key=lambda match: match[0])
        score = 6 - 2 * rank + (kind in addressed)
    elif addressed and (anchor.consent or _PATTERNS["vague_label"].search(label)):
        kind, score = addressed[0], 0
    else:
        return None
    if kind in ("returns", "shipping") and _is_step(" ".join(words)):
        return None
    return kind, score + 5 * anchor.consent - 2 * foreign


def _is_step(address: str) -> bool:
    """A checkout's own "Shipping" step, or the account's "Returns", is no document, and asking for it may act."""
    return bool(_PATTERNS["cart_address"].search(address) or _PATTERNS["account_address"].search(address))


def _parse(body: object) -> CheckoutClues:
    anchors = [
        Anchor(_field(anchor, "href", str), _field(anchor, "label", str), _field(anchor, "consent", bool))
        for anchor in _items(body, "anchors", dict)
    ]
    titles, buttons, fields = (_items(body, name, str) for name in ("titles", "buttons", "fields"))
    return CheckoutClues(_field(body, "url", str), titles, buttons, fields, _field(body, "priced", bool), anchors)


def _field(holder: object, name: str, kind: type[T]) -> T:
    """A missing field is empty."""
    if not isinstance(holder, dict):
        raise UnreadableInputError("The request must be a JSON object.")
    value = holder.get(name, kind())
    if not isinstance(value, kind):
        raise UnreadableInputError(f'"{name}" has the wrong type.')
    return value


def _items(holder: object, name: str, kind: type[T]) -> list[T]:
    items = _field(holder, name, list)
    if len(items) > MAX_ANCHORS:
        raise UnreadableInputError(f'"{name}" has more than {MAX_ANCHORS} entries.')
    if not all(isinstance(item, kind) for item in items):
        raise UnreadableInputError(f'An entry of "{name}" has the wrong type.')
    return items
