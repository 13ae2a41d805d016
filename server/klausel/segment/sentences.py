"""Cuts a text into sentences: one pass over its stops and line breaks, each judged by the words on either side."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from klausel.lang import LANGUAGES, Language, Record, language_file
from klausel.lang.folding import respelt
from klausel.report import Clause, Sentence

_LOOK = 48  # characters read on either side of a possible end; this bound keeps the pass linear
_LEAD = 100  # the same before a colon

_POSSIBLE_END = re.compile(r"""[.!?][)\]"'“”‘’«»*]{0,3}(?=\s|[A-ZÄÖÜ][a-zäöüß])|[\n()]|[:;](?=\s)""")
_NUMBER = r"\d{1,3}(?:\.\d{1,3}){0,4}"
_MARKER = (
    rf"(?:[-–—•·*▪●◦.]|§\s?\d{{1,3}}[a-z]?|[(\[]?(?:{_NUMBER}|[A-Za-z]{{1,2}}|[ivx]{{3,4}})\.?[)\]]"
    rf"|(?:{_NUMBER}|[A-Za-z]|[IVXivx]{{2,4}})\.|\d{{1,2}}(?:\.\d{{1,2}}){{1,4}}(?=\s))"
)
_ONLY_MARKERS = re.compile(rf"(?:{_MARKER}\s{{0,3}}){{1,3}}")
_NEXT_WORD = re.compile(rf"""\s*(?P<marker>{_MARKER}\s+)?[(\["'„“‘‚«»]{{0,2}}(?P<word>\w*)(?P<stop>\.?)""")
_LAST_WORD = re.compile(r"[\w.]*")  # matched against reversed text
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.){0,4}[^\W\d]|(?:[^\W\d]\.){1,4}[^\W\d]{2,3}")
_NUMERAL = re.compile(r"[\d.]+|[IVX]{2,4}")
_INK = re.compile(r"\S")


class _Words(Record, frozen=True):
    abbreviations: frozenset[str]
    final_abbreviations: frozenset[str]
    final_abbreviation_endings: frozenset[str]
    openers: frozenset[str]
    before_ordinals: frozenset[str]
    after_ordinals: frozenset[str]
    unfinished: frozenset[str]
    announcing: frozenset[str]
    after_semicolon: frozenset[str]


@cache
def _words(language: Language) -> _Words:
    lists = language_file(language, "sentences", dict[str, str])
    return _Words(**{name: frozenset(f"{words} {respelt(words)}".split()) for name, words in lists.items()})


def ends_in_abbreviation(text: str) -> bool:
    """Whether its last full stop is one that ends no sentence, in any language."""
    last = _last_word(text.rstrip()).lower()
    return last.endswith(".") and any(
        last[:-1] in words.abbreviations or _may_be_abbreviation(last[:-1], words) for words in map(_words, LANGUAGES)
    )


def split_sentences(clauses: Sequence[Clause], language: Language) -> tuple[Clause, ...]:
    return tuple(
        replace(clause, sentences=tuple(Sentence(*span) for span in sentence_spans(clause.text, language)))
        for clause in clauses
    )


def sentence_spans(text: str, language: Language) -> list[tuple[int, int]]:
    """The `[start, end)` of each sentence. Together they cover all of `text` but the white space between them."""
    return list(_spans(text, _words(language)))


def _spans(text: str, words: _Words) -> Iterator[tuple[int, int]]:
    ink = _INK.search(text)
    while ink:
        start = ink.start()
        end = _sentence_end(text, start, words)
        yield start, start + len(text[start:end].rstrip())
        ink = _INK.search(text, end)


def _sentence_end(text: str, start: int, words: _Words) -> int:
    in_brackets = in_list = False
    for mark in _POSSIBLE_END.finditer(text, start):
        sign, (position, end) = mark[0], mark.span()
        if sign in "()":
            in_brackets = sign == "("
            continue
        if end - start < _LOOK and _ONLY_MARKERS.fullmatch(text, start, end):
            continue  # a clause's number belongs to its first sentence
        before, after = text[max(start, position - _LOOK) : position], text[end : end + _LOOK]
        if sign == "\n":
            ends = _line_ends_sentence(before.rstrip(), after, words)
        elif after.startswith("\n"):
            ends = False  # the line break decides
        elif sign == ":":
            ends = not in_brackets and _colon_ends_sentence(text[max(start, position - _LEAD) : position], after, words)
        elif sign == ";":
            ends = not (in_brackets or in_list) and _resumes(after, words)
        else:
            ends = _stop_ends_sentence(before, sign, after, words)
        if ends:
            return end
        in_list = in_list or sign in ":\n"
        in_brackets = in_brackets and ")" not in sign
    return len(text)


def _next_word(after: str) -> re.Match[str]:
    match = _NEXT_WORD.match(after)
    assert match is not None  # every part of the pattern is optional
    return match


def _last_word(before: str) -> str:
    match = _LAST_WORD.match(before[::-1])
    return match[0][::-1] if match else ""


def _line_ends_sentence(before: str, after: str, words: _Words) -> bool:
    """List items that complete their lead-in, and lines broken in mid-sentence, stay in one sentence."""
    last = _last_word(before).lower()
    if before.endswith((".", "!", "?")):
        return last[:-1] not in words.abbreviations
    if before.endswith(",") or last in words.unfinished:
        return False
    return not _next_word(after)["word"][:1].islower()


def _colon_ends_sentence(lead: str, after: str, words: _Words) -> bool:
    """A colon ends a run-in heading or a whole announcement, but does not part a name from its value."""
    word = _next_word(after)["word"]
    if not word[:1].isupper():
        return False
    return word.lower() in words.openers or not words.announcing.isdisjoint(lead.lower().split())


def _resumes(after: str, words: _Words) -> bool:
    following = _next_word(after)
    return not following["marker"] and following["word"].lower() in words.after_semicolon


def _stop_ends_sentence(before: str, stop: str, after: str, words: _Words) -> bool:
    following = _next_word(after)
    word, last = following["word"], _last_word(before)
    is_opener = word[:1].isupper() and word.lower() in words.openers and not following["stop"]
    if not after[:1].isspace():
        return is_opener and last.isalpha() and len(last) > 2 and last.lower() not in words.abbreviations
    if word[:1].islower():
        return False
    if not stop.startswith("."):
        return is_opener or len(stop) == 1
    if last.lower() in words.abbreviations:
        return False
    if _NUMERAL.fullmatch(last):
        lead = before[: -len(last)].rstrip(" ")
        if before[: -len(last)].endswith((": ", "; ", ", ", "\n")) and len(last) < 3:
            return False  # it numbers an item of a list
        is_ordinal = word.lower() in words.after_ordinals or _last_word(lead).lower() in words.before_ordinals
        return is_opener or not (is_ordinal or word[:1].isdigit())
    if _may_be_abbreviation(last, words):
        return is_opener
    return True


def _may_be_abbreviation(word: str, words: _Words) -> bool:
    lower = word.lower().lstrip("0123456789")
    return (
        lower in words.final_abbreviations
        or lower.endswith(tuple(words.final_abbreviation_endings))
        or _INITIALS.fullmatch(word) is not None
    )
