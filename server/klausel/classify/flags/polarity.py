"""Tells a burden from its denial. "Vouchers do not expire" has nearly the n-grams of "Vouchers expire"."""

from collections.abc import Iterator

from klausel.rules.engine import Rule, rulebook
from klausel.segment.terms import Terms

PHRASE_END, RELIEF = "phrase_end", "relief"  # rules


def is_denied(burden: str, terms: Terms, sentence: int) -> bool:
    """Whether the sentence names the burden, a rule, only in phrases that relieve the shopper of it."""
    book = rulebook(terms.language, "flags")
    text = terms.folded[sentence]
    naming = [phrase for phrase in _phrases(text, book[PHRASE_END]) if any(book[burden].matches(phrase))]
    return bool(naming) and all(any(book[RELIEF].matches(phrase)) for phrase in naming)


def _phrases(text: str, phrase_end: Rule) -> Iterator[str]:
    start = 0
    for end in phrase_end.matches(text):
        yield text[start : end.start()]
        start = end.end()
    yield text[start:]
