"""Recognises text that has been there before, however it is cut and marked up."""

import re

from klausel.limits import MAX_TEXT_CHARACTERS

_WORD = re.compile(r"\w+")


class SeenText:
    def __init__(self) -> None:
        self._phrases: set[tuple[str, str, str]] = set()

    def add(self, text: str) -> None:
        self._phrases.update(_phrases(text))

    def share_of(self, text: str) -> float:
        phrases = _phrases(text)
        return sum(map(self._phrases.__contains__, phrases)) / max(len(phrases), 1)


def _phrases(text: str) -> list[tuple[str, str, str]]:
    words = _WORD.findall(text[:MAX_TEXT_CHARACTERS].lower())
    return list(zip(words, words[1:], words[2:], strict=False))
