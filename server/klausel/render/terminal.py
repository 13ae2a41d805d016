"""A terminal obeys control characters in whatever it is shown."""

import re

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """The text without the characters that move the cursor, set colours or turn the writing direction."""
    return _CONTROLS.sub("\ufffd", text)


def inert_html(html: str) -> str:
    """The same page, with those characters as references, which a browser reads and a terminal only prints."""
    return _CONTROLS.sub(lambda control: f"&#{ord(control[0])};", html)
