"""Joins lines that only a margin broke, for PDFs and hard-wrapped text alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from klausel.formats.numbering import NUMBER
from klausel.lang import LANGUAGES, language_data

_DATA = [language_data(language, "wrapping") for language in LANGUAGES]
_CONJUNCTIONS, _PREFIXES, _CITING = (
    frozenset(word for data in _DATA for word in data[key]) for key in ("conjunctions", "prefixes", "citing")
)
_LINKING, _SENTENCE_WORDS, _OPENERS, _UNITS = (
    frozenset(word for data in _DATA for word in data[key].split())
    for key in ("linking", "sentence_words", "openers", "units")
)
_BEFORE_CAPITALS = frozenset(
    word for data in _DATA if data["capitalises_nouns"] for word in data["sentence_words"].split()
)
_WORD = re.compile(r"\w+(?:-\w+)?")
_BROKEN_WORD = re.compile(r"\b\w{1,60}-\n\w*")
_LAST_LETTERS = re.compile(r"[^\W\d_]{1,60}$")
_LETTERS = re.compile(r"[^\W\d_]{0,60}")
_STOP = re.compile(r"[.:;!?][)\]\"“”«»']{0,2}$")
_SENTENCE = re.compile(r"(?:\s[^\s.]{1,40}+){4}\.(?:\s|$)")
_INITIAL = re.compile(r"(?:^|\.)[a-z]\.$")
_VERSION = re.compile(
    rf"\b(?:{'|'.join(word for data in _DATA for word in data['version_words'])})\b"
    r".{0,25}?(?:(?:19|20)\d\d(?:-\d\d){0,2}|\d[./]\d\d?[./]\d\d\b)",
    re.IGNORECASE,
)
_DASHES = ("-", "–", "—")


def ends_sentence(line: str) -> bool:
    word = _last_word(line)
    return bool(_STOP.search(word[-3:])) and not _goes_on(word)


def holds_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(text))


def opens_item(previous: str, line: str) -> bool:
    """Whether `line` starts a numbered or bulleted paragraph, and does not just happen to start with a citation."""
    number = NUMBER.match(line)
    if not number:
        return False
    if ends_sentence(previous):
        return True
    rest, before = line[number.end() :].lstrip(), _last_word(previous)
    if _goes_on(before):
        return False
    in_list = before.endswith(",") or before in _CONJUNCTIONS
    if number.lastgroup == "bullet":
        return line[0] not in _DASHES or (in_list and not line[1:2].islower())  # "Warenkauf und -versand"
    if number.lastgroup == "letter":
        return rest[1:2] != "."  # "d. h."
    if number.lastgroup == "bracketed" and in_list:
        return True
    after_heading = before.isalpha() and before.istitle()
    return after_heading and rest[:2].istitle() and number.lastgroup != "plain"  # "1. Januar"


def breaks_off(previous: str, line: str) -> bool:
    """Whether the words alone show a sentence running from one line into the next."""
    last = _last_word(previous)
    return not ends_sentence(previous) and (line[0].islower() or (last.isalpha() and last.islower()))


def breaks_mid_sentence(previous: str, line: str) -> bool:
    """For a break typed by hand. That mostly ends a title or a line of an address, so the words must leave no doubt."""
    if ends_sentence(previous) or opens_item(previous, line):
        return False
    last, first = _last_word(previous), line.partition(" ")[0].rstrip(".,;:)")
    if splits_word(previous, line) or (last[-1:].isdigit() and first.lower() in _UNITS):
        return True
    following = line.split(maxsplit=12)[1:]
    is_prose = ends_sentence(line) or (len(following) > 2 and any(map(str.islower, following)))
    if not is_prose or opens_sentence(first):
        return False
    is_item = previous[0].islower() and previous.count(" ") < 3  # of a list without bullets
    is_linking = last in _LINKING or (last[1:].islower() and last.lower() in _LINKING)
    if is_linking or _goes_on(last) or (first.isalpha() and first.islower() and not is_item):
        return True
    words = previous[-200:].lower().split()
    is_open = (last.isalpha() and last.islower()) or last[-1:].isdigit() or last.endswith(",")
    return is_open and not (_BEFORE_CAPITALS if first[:1].isupper() else _SENTENCE_WORDS).isdisjoint(words)


def opens_sentence(text: str) -> bool:
    """Whether its first word has a capital only where a sentence starts."""
    first = text[:30].partition(" ")[0]
    return first.istitle() and first.lower() in _OPENERS


def splits_word(previous: str, line: str) -> bool:
    """Whether a hyphen at a line's end is plainly none of the word's own."""
    head = _LAST_LETTERS.search(previous[-61:-1]) if previous.endswith("-") else None
    tail = line.partition(" ")[0].rstrip(".")
    return bool(head and head[0].lower() not in _PREFIXES and tail[0:1].islower() and tail not in _CONJUNCTIONS)


def version_in(running_text: str) -> str:
    """What a header or a footer says of the terms' date, without the page's number."""
    return found[0] if (found := _VERSION.search(running_text[:500])) else ""


def looks_like_heading(line: str) -> bool:
    return line[0].isupper() and not ends_sentence(line) and not line.endswith((",", "-"))


def _goes_on(word: str) -> bool:
    """Whether more must follow this word: "z.", "i.S.v.", "Absatz"."""
    return bool(_INITIAL.search(word[-3:])) or word.lower() in _CITING


def _last_word(line: str) -> str:
    return line.rpartition(" ")[2].lstrip("(")


class Joiner:
    """Decides about a hyphen at the end of a line by how the same document spells its words elsewhere."""

    def __init__(self, lines: Iterable[str], *, keep_hyphens: bool = False) -> None:
        self._text = "\n".join(lines)
        self._keep_hyphens = keep_hyphens

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(_WORD.findall(_BROKEN_WORD.sub(" ", self._text).lower()))

    @cached_property
    def _hyphenates_compounds(self) -> bool:
        return max(_DATA, key=lambda data: sum(self._words[word] for word in data["common"]))["hyphenates_compounds"]

    def join(self, lines: Sequence[str]) -> str:
        return "".join([*(self._ending(line, following) for line, following in pairwise(lines)), lines[-1]])

    def _ending(self, line: str, following: str) -> str:
        """`line` as it stands before `following`."""
        if not (line.endswith("-") and line[-2:-1].isalnum()):
            return f"{line} "
        head = (match := _LAST_LETTERS.search(line[-61:-1])) and match[0].lower()
        tail = (match := _LETTERS.match(following)) and match[0]
        if tail in _CONJUNCTIONS and f"{head}{tail}" not in self._words:
            return f"{line} "
        return line[:-1] if head and tail and self._is_one_word(head, tail) else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        if self._keep_hyphens or f"{head}-{tail.lower()}" in self._words:
            return False
        if head + tail.lower() in self._words:
            return True
        if not tail[0].islower() or head in _PREFIXES:
            return False
        return not (self._hyphenates_compounds and head in self._words and tail in self._words)
