"""The terminal's language, and writing to one that may not speak UTF-8."""

import codecs
import io
import locale
import os
import sys
import unicodedata

from klausel.lang import FALLBACK_LANGUAGE, LANGUAGES, Language

_SPELLINGS = {
    **dict.fromkeys("„“”«»", '"'),
    **dict.fromkeys("‚‘’", "'"),
    **dict.fromkeys("–—·•", "-"),
    **dict(zip("äöüÄÖÜß", ("ae", "oe", "ue", "Ae", "Oe", "Ue", "ss"), strict=True)),
    **{"€": "EUR", "£": "GBP", "§": "Par.", "›": ">", "→": "->", "●": "*"},
}


def tolerate_any_encoding() -> None:
    """What the console's encoding lacks is spelled out ("EUR") instead of ending the program."""
    codecs.register_error("klausel.spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="klausel.spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _SPELLINGS.get(character, unaccented or "?"), error.start + 1


def user_language() -> Language:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    # Windows spells it out, as in "German_Austria.1252".
    code = locale.normalize(name.partition("_")[0]).partition("_")[0]
    return code if code in LANGUAGES else FALLBACK_LANGUAGE
