"""A terminal obeys control characters in whatever it is shown."""

import re

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """The text without the characters that move the cursor, set colours or turn the writing direction."""
    return _CONTROLS.sub("\ufffd", text)
