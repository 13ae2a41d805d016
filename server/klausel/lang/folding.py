"""The one spelling in which text meets patterns and models: "Gewährleistung" and "Gewaehrleistung" read alike."""

_SPELLINGS = {
    **dict(zip("äöüÄÖÜßẞ", ("ae", "oe", "ue", "Ae", "Oe", "Ue", "ss", "SS"), strict=True)),
    **dict.fromkeys("’‘´`", "'"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("\xa0\u202f", " "),
    "\xad": "",
}


def respelt(text: str) -> str:
    """Keeps the case, and so also suits a regular expression, unless that has an umlaut in a character class."""
    if not text.isascii():
        for character, spelling in _SPELLINGS.items():  # many times quicker than `str.translate`
            text = text.replace(character, spelling)
    return text


def folded(text: str) -> str:
    return respelt(text.lower())
