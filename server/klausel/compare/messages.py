"""What a comparison says to the shopper."""

from klausel.lang import Wording, in_every_language


def message(key: str, **blanks: object) -> Wording:
    return in_every_language("compare", "words", key, **blanks)


def placed(title: Wording, place: str) -> Wording:
    return {language: f"{words} · {place}" if place else words for language, words in title.items()}
