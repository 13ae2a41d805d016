"""An address as it may be kept and handed on: it says which page was read, and nothing of who read it."""

import re
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from klausel.formats.letters import names_terms
from klausel.lang import LANGUAGES, language_data
from klausel.lang.folding import folded

LEFT_OUT = "…"

# With these, shop systems choose a page. Any other may be a session, an order or a name.
_PAGE_PARAMETER = re.compile(
    r"(?:main_|content_?)?page|(?:page|information|content|cms|co|node|item|article|oxload|seller|shop)?_?id|id_cms"
    r"|route|controller|cl|tpl|option|view|content|action|seller|shop|store|doc|file|p|s|v|ver|version"
    r"|lang(?:uage)?|locale|hl|country",
    re.IGNORECASE,
)
_TRACKING = re.compile(r"utm_\w+|\w{1,3}clid|srsltid|_g[al]|ref_?", re.IGNORECASE)
_SECRET = re.compile(r"@|\d{12}|[\da-f]{8}-[\da-f]{4}-|[\da-f]{20}|[^\W_]{40}", re.IGNORECASE)
_RUN = re.compile(r"[A-Za-z\d]{8,}")
_SWITCH = re.compile(r"(?<=[a-z])[A-Z]|(?<=[A-Za-z])\d|(?<=\d)[A-Za-z]")
_MOST_SWITCHES = 3  # between letters, capitals and digits, in a name that a person chose
_LONGEST = 2_000  # characters


class Address(NamedTuple):
    text: str  # with `LEFT_OUT` wherever something is
    host: str = ""  # with its port, and without "www."
    page: str = ""  # equal for two addresses of one page on that host; empty where that cannot be told


def public_address(url: str) -> Address:
    try:
        parts = urlsplit(url[:_LONGEST])
    except ValueError:
        return Address("")
    if parts.scheme not in ("http", "https"):
        return Address(re.split(r"[\\/]", url[-_LONGEST:])[-1])  # a file, whose folders may name their owner
    host = parts.netloc.rpartition("@")[2].lower()
    is_personal = _personal_page().search(folded(unquote(f"{parts.path}?{parts.query}#{parts.fragment}"))) is not None
    page = _path(parts.path, is_personal) + _query(parts.query, is_personal)
    if parts.fragment.startswith(("/", "!")):  # an app's own path
        route, _, query = parts.fragment.partition("?")
        page += f"#{_path(route, is_personal)}{_query(query, is_personal)}"
    is_telling = not is_personal and LEFT_OUT not in page
    return Address(f"{parts.scheme}://{host}{page}", host.removeprefix("www."), (page.rstrip("/") or "/") * is_telling)


@cache
def _personal_page() -> re.Pattern[str]:
    words = "|".join(language_data(language, "saved_copy")["personal_pages"] for language in LANGUAGES)
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z])")


def _path(path: str, is_personal: bool) -> str:
    """Below an account or a checkout, any step may be a name or a token, unless it names terms."""
    kept, is_below = [], False
    for step in (step.partition(";")[0] for step in path.split("/")):
        words = folded(unquote(step))
        is_own = is_below and step and not names_terms(words)
        kept.append(LEFT_OUT if is_own or _is_private(step, is_personal) else step)
        is_below |= any(word.end() == len(words) for word in _personal_page().finditer(words))
    return "/".join(kept)


def _query(query: str, is_personal: bool) -> str:
    kept = []
    for pair in filter(None, query.split("&")):
        name, _, value = pair.partition("=")
        if not _TRACKING.fullmatch(name):
            kept.append(pair if _PAGE_PARAMETER.fullmatch(name) and not _is_private(value, is_personal) else LEFT_OUT)
    return "?" * bool(kept) + "&".join(dict.fromkeys(kept))


def _is_private(value: str, is_personal: bool) -> bool:
    """In the address of an order or an account, any number may be the shopper's."""
    value = unquote(value)
    is_random = any(len(_SWITCH.findall(run)) > _MOST_SWITCHES for run in _RUN.findall(value))
    return is_random or _SECRET.search(value) is not None or (is_personal and any(map(str.isdigit, value)))
