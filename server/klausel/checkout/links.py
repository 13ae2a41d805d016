"""Which of a page's links lead to what a shopper should read, and which of those belong to this purchase."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from klausel.checkout.vocabulary import MAX_LABEL, address_words, pattern, signs_of, split_address, words
from klausel.report import Link, LinkKind

LINK_KINDS: tuple[LinkKind, ...] = ("terms", "withdrawal", "returns", "shipping")
LINKS_PER_KIND = 3
MAX_ACCEPTED = 12
MAX_CONSENT_LABEL = 300  # some shops make the whole sentence a button

# Checkouts also link to the terms of those who take the payment or check for robots.
_PROVIDER_HOST = re.compile(
    r"(?:^|\.)(?:google|paypal|klarna|stripe|amazon|apple|hcaptcha|cloudflare|trustedshops|mollie|adyen|ratepay"
    r"|sofort|afterpay|affirm|shop(?=\.app$)|(?<!cdn\.)shopify)(?:\.co)?\.\w+$"
)
_PROVIDER_NAME = re.compile(r"\b(?:paypal|klarna|ratepay|afterpay|trusted shops|(?:shop|amazon|apple|google) pay)\b")

Role = Literal["accepted", "related", "other"]


class Anchor(Struct, frozen=True):
    href: str = ""  # empty if it leads to no other document
    label: str = ""
    consent: bool = False  # it stands by a checkbox or words of assent
    assent: bool = False  # it stands by words of assent
    in_order: bool = False  # it stands in the page's main part or in a form, and not in a menu or a footer
    about: str = ""  # the name of a document in the text before it, for a link that says "here" or a name


class AnchoredLink(Link, frozen=True):
    anchor: int  # an index into the request's anchors
    role: Role  # what the shopper agrees to; the same seller's other pages; terms of someone or something else
    names_seller: bool = False  # so no other terms in the page can be a copy of these


@dataclass(frozen=True, slots=True)
class _Candidate:
    index: int
    anchor: Anchor
    kind: LinkKind
    score: int
    is_aside: bool  # the terms of a voucher, a newsletter or a way to pay

    @property
    def label(self) -> str:
        return " ".join(self.anchor.label.split())[:MAX_LABEL]


def find_links(anchors: Iterable[tuple[str, str]]) -> tuple[Link, ...]:
    """The links worth following among (href, label) pairs, by kind and best first."""
    leading_away = [Anchor(href.strip(), label) for href, label in anchors if _leads_away(href.strip())]
    candidates = [candidate for candidate in _candidates(leading_away, host=None) if not candidate.is_aside]
    best = (c for kind in LINK_KINDS for c in [c for c in candidates if c.kind == kind][:LINKS_PER_KIND])
    return tuple(Link(candidate.anchor.href, candidate.label, candidate.kind) for candidate in best)


def choose_links(anchors: Sequence[Anchor], host: str | None) -> list[AnchoredLink]:
    """By kind, best first. All that stand by the checkbox are accepted; failing those, the sellers' or the best."""
    candidates = _candidates(anchors, host)
    main = {kind: [c for c in candidates if c.kind == kind and not c.is_aside] for kind in LINK_KINDS}
    accepted = {kind: _accepted(main[kind]) for kind in LINK_KINDS}
    accepted["terms"] = accepted["terms"] or _of_sellers(main["terms"]) or main["terms"][:1]
    all_terms = (c for c in candidates if c.kind == "terms")
    other_terms = [c for c in all_terms if not any(_is_same(c, own) for own in accepted["terms"])][:LINKS_PER_KIND]
    # On a marketplace, the footer's withdrawal and shipping pages are no more the seller's than its terms are.
    is_marketplace = any(not c.is_aside for c in other_terms) and any(
        _names_a_seller(c) and c.anchor.href for c in accepted["terms"]
    )

    roles: list[tuple[_Candidate, Role]] = [(c, "accepted") for c in accepted["terms"]]
    roles += [(c, "other") for c in other_terms]
    for kind in LINK_KINDS[1:]:
        roles += [(c, "accepted") for c in accepted[kind]]
        roles += [(c, "other" if is_marketplace else "related") for c in main[kind][:1] if not accepted[kind]]
    return [AnchoredLink(c.anchor.href, c.label, c.kind, c.index, role, _names_a_seller(c)) for c, role in roles]


def _accepted(candidates: list[_Candidate]) -> list[_Candidate]:
    """Words of assent outrank a checkbox, which may be for something else."""
    by_assent = [candidate for candidate in candidates if candidate.anchor.assent]
    return (by_assent or [candidate for candidate in candidates if candidate.anchor.consent])[:MAX_ACCEPTED]


def _of_sellers(terms: list[_Candidate]) -> list[_Candidate]:
    """A marketplace lists them with each seller's goods, away from the checkbox. One alone may be an offer's."""
    named = [candidate for candidate in terms if candidate.anchor.in_order and _names_a_seller(candidate)]
    is_sure = len(named) > 1 or any(pattern("seller").search(words(candidate.label)) for candidate in named)
    return named[:MAX_ACCEPTED] if is_sure else []


def _is_same(one: _Candidate, accepted: _Candidate) -> bool:
    """A shop system shows one text in a modal and as a page by two routes. The modal's only adds to the page's."""
    first, second = (split_address(candidate.anchor.href).query.split("&") for candidate in (one, accepted))
    is_other_route = len(first) > 1 and first[1:] == second[1:] and second[0].startswith(first[0])
    return one is accepted or (one.label == accepted.label and is_other_route)


def _names_a_seller(terms: _Candidate) -> bool:
    label = words(terms.label)
    is_plain = pattern("plain_label").fullmatch(label) or pattern("vague_label").search(label)
    return (terms.anchor.consent or terms.anchor.in_order) and not is_plain


def _leads_away(href: str) -> bool:
    url = split_address(href)
    return url.scheme in ("", "http", "https") and bool(url.netloc or url.path or url.query)


def _candidates(anchors: Sequence[Anchor], host: str | None) -> list[_Candidate]:
    """Best first, and for each document the best of the anchors that lead to it."""
    rated = [candidate for index, anchor in enumerate(anchors) if (candidate := _rate(index, anchor, host))]
    documents: dict[str | int, _Candidate] = {}
    for candidate in sorted(rated, key=lambda candidate: (LINK_KINDS.index(candidate.kind), -candidate.score)):
        documents.setdefault(_document_at(candidate.anchor.href) or candidate.index, candidate)
    return list(documents.values())


def _document_at(href: str) -> str:
    address, _, fragment = href.partition("#")
    return href if fragment.startswith(("/", "!/")) else address.removesuffix("/")  # "#/agb" is a page of an app


def _rate(index: int, anchor: Anchor, host: str | None) -> _Candidate | None:
    label = words(anchor.label[: 2 * MAX_CONSENT_LABEL])
    target = split_address(anchor.href).hostname
    is_foreign = target is not None and target != host
    is_provider = bool(_PROVIDER_HOST.search(host or ""))
    if len(label) > (MAX_CONSENT_LABEL if anchor.consent else MAX_LABEL) or pattern("action_label").search(label):
        return None
    if is_foreign and _PROVIDER_HOST.search(target or "") and not is_provider:
        return None
    if not (anchor.consent or anchor.in_order) and pattern("not_for_shoppers").search(label):
        return None
    address = address_words(anchor.href)
    if not (named := _kind(anchor, label, address)):
        return None
    kind, score = named
    if kind in ("returns", "shipping") and _is_step(" ".join(address)):
        return None
    is_aside = bool(pattern("side_terms").search(label) or (_PROVIDER_NAME.search(label) and not is_provider))
    return _Candidate(index, anchor, kind, score + 10 * anchor.consent + 10 * anchor.assent - 2 * is_foreign, is_aside)


def _kind(anchor: Anchor, label: str, address: list[str]) -> tuple[LinkKind, int] | None:
    """What a link leads to, and how sure that is. The label decides; where it is vague, its text or address does."""
    addressed = [kind for kind in LINK_KINDS if not signs_of(kind).address_words.isdisjoint(address)]
    is_vague = bool(pattern("vague_label").search(label))
    about = words(anchor.about[:MAX_LABEL])
    if ranks := label_ranks(about if is_vague or pattern("before_owner").search(about) else label):
        # Of "I accept the AGB and the Widerrufsbelehrung" as one link, the terms matter most.
        kind = "terms" if anchor.consent and ranks.get("terms", 2) < 2 else min(ranks, key=ranks.__getitem__)
        return kind, 6 - 2 * ranks[kind] + (kind in addressed) - is_vague
    if anchor.assent and pattern("accepted_label").search(label) and not pattern("privacy_label").search(label):
        return "terms", 0
    return (addressed[0], 0) if addressed and (anchor.consent or is_vague) else None


def label_ranks(label: str) -> dict[LinkKind, int]:
    """The kinds of document that these words name; 0 is the surest."""
    ranks = {kind: [rank for rank, sign in signs_of(kind).labels if sign.search(label)] for kind in LINK_KINDS}
    return {kind: min(found) for kind, found in ranks.items() if found}


def _is_step(address: str) -> bool:
    """A checkout's own "Shipping" step, or the account's "Returns", is no document, and asking for it may act."""
    return bool(pattern("cart_address").search(address) or pattern("account_address").search(address))
