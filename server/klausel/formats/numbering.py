"""The numbers and bullets that open clauses and list items."""

import re
from string import ascii_lowercase

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")

NUMBER = re.compile(
    r"""(?:
        (?P<section>(?:§|Art\.|Artikel|Article|Section|Ziffer)\s?\d{1,3}[a-z]?(?:\.\d{1,2}){0,3}\.?)
      | (?P<dotted>\(?\d{1,2}(?:\.\ ?\d{1,2}){1,4}\.?\)?)
      | (?P<bracketed>[(\[]\ ?\d{1,2}[a-z]?\ ?[)\]]|(?:Nr\.\ ?)?\d{1,2}\.?\))
      | (?P<plain>\d{1,2}\.|\d{1,2}$)
      | (?P<roman>[IVX]{1,5}[.)])
      | (?P<letter>\(?(?:[a-zA-Z]|[ivx]{2,4}|aa|bb|cc)\.?\)|(?:[a-yA-H]|[ivx]{2,4})\.(?=\s|$))
      | (?P<bullet>[-–—•·*▪■●○◦►»>✓✔→]|o(?=\s))
    )(?!\d)""",
    re.VERBOSE,
)


def list_marker(number: int, style: str) -> str:
    """What a browser draws before item `number` of an `<ol type=style>`."""
    if style in ("a", "A") and 0 < number <= len(ascii_lowercase):
        marker = ascii_lowercase[number - 1]
    elif style in ("i", "I") and 0 < number < 40:
        marker = "x" * (number // 10) + _ROMAN[number % 10]
    else:
        marker = str(number)
    return f"{marker.upper() if style.isupper() else marker}."
