"""Recognises text that has been there before, however it is cut and marked up."""

import re

from klausel.limits import MAX_TEXT_CHARACTERS

_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"\d[\d.,]*")


class SeenText:
    def __init__(self) -> None:
        self._phrases: set[tuple[str, str, str]] = set()

    def add(self, text: str) -> None:
        self._phrases.update(_phrases(text))

    def share_of(self, text: str) -> float:
        phrases = _phrases(text)
        return sum(map(self._phrases.__contains__, phrases)) / max(len(phrases), 1)


class SeenWording(SeenText):
    """Blind to numbers, by which alone an old version may differ."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.add(_NUMBER.sub("", text))

    def lacks(self, text: str) -> bool:
        return self.share_of(_NUMBER.sub("", text)) < 0.6


def _phrases(text: str) -> list[tuple[str, str, str]]:
    words = _WORD.findall(text[:MAX_TEXT_CHARACTERS].lower())
    return list(zip(words, words[1:], words[2:], strict=False))
