"""The words of links, buttons and titles in all languages at once: a shop may mix them."""

import re
from dataclasses import dataclass
from functools import cache
from urllib.parse import SplitResult, unquote, urlsplit

from klausel.lang import LANGUAGES, Record, language_file
from klausel.lang.folding import folded
from klausel.report import LinkKind

MAX_LABEL = 100
MAX_ADDRESS = 2_000


class _Patterns(Record, frozen=True):
    vague_label: str
    accepted_label: str
    privacy_label: str
    before_owner: str
    seller: str
    plain_label: str
    action_label: str
    side_terms: str
    not_for_shoppers: str
    cart_address: str
    cart_step: str
    account_address: str
    product_address: str
    cart_title: str
    order_title: str
    order_button: str
    pay_button: str
    buy_button: str
    login_title: str
    login_field: str
    gone_title: str
    gone_text: str
    placeholder: str
    wall_title: str


class _LinksFile(Record, frozen=True):
    labels: dict[LinkKind, tuple[str, ...]]
    addresses: dict[LinkKind, frozenset[str]]
    patterns: _Patterns


@dataclass(frozen=True, slots=True)
class KindOfLink:
    labels: tuple[tuple[int, re.Pattern[str]], ...]  # each with its rank: 0 is the surest
    address_words: frozenset[str]


@cache
def _files() -> list[_LinksFile]:
    return [language_file(language, "links", _LinksFile) for language in LANGUAGES]


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{getattr(file.patterns, name)})" for file in _files()))


@cache
def signs_of(kind: LinkKind) -> KindOfLink:
    labels = ((rank, re.compile(label)) for file in _files() for rank, label in enumerate(file.labels[kind]))
    return KindOfLink(tuple(labels), frozenset(word for file in _files() for word in file.addresses[kind]))


def words(text: str) -> str:
    """As the patterns see a text: folded, one space apart, without digits or punctuation."""
    return " ".join(re.findall(r"[^\W\d_]+", folded(text)))


def title_parts(title: str) -> list[str]:
    return [words(part) for part in re.split(r"[|–—·•:»]|\s-\s", title[: 2 * MAX_LABEL])]


def split_address(href: str) -> SplitResult:
    try:
        return urlsplit(href[:MAX_ADDRESS])
    except ValueError:
        return urlsplit("invalid:")


def address_steps(href: str) -> list[str]:
    """The words of each step of an address. Shop systems also keep steps in the query's values, or in the fragment."""
    url = split_address(href)
    query_values = (pair.partition("=")[2] for pair in url.query.split("&"))
    return [words(step) for step in unquote("/".join((url.path, *query_values, url.fragment))).split("/")]


def address_words(href: str) -> list[str]:
    return " ".join(address_steps(href)).split()
