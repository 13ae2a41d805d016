"""What a request holds, checked: its JSON, the page to read and the options."""

import json
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

from flask import Request
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

from klausel.formats import Page, read_bytes, read_html, read_text
from klausel.formats.media_types import HTML, PDF, TEXT, readable_type
from klausel.lang import LANGUAGES, Language
from klausel.limits import MAX_JSON_DEPTH, MAX_JSON_PARTS, InputTooLargeError

_JSON_PART = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[\[{]', re.DOTALL)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"The JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels."


@dataclass(frozen=True)
class Options:
    force: bool
    prefer: Language | None


def json_body(request: Request) -> object:
    if not request.is_json:
        raise UnsupportedMediaType("The Content-Type must be application/json.")
    content = request.get_data(cache=False)
    # Parsed, "[]" takes thirty times its size.
    if len(content) > MAX_JSON_PARTS and any(islice(_JSON_PART.finditer(content), MAX_JSON_PARTS, None)):
        raise InputTooLargeError(f"The JSON has more than {MAX_JSON_PARTS:,} strings, arrays and objects.")
    try:
        body = json.loads(content)
    except json.JSONDecodeError as error:
        raise BadRequest(f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except RecursionError:
        raise BadRequest(_TOO_DEEP) from None
    except ValueError:
        raise BadRequest("The JSON is broken: it is not UTF-8, or it holds a number that is too long.") from None
    return _well_formed(body, MAX_JSON_DEPTH)


def page_and_options(request: Request) -> tuple[Page, Options]:
    if request.is_json:
        return _from_json(json_body(request))
    content = request.get_data(cache=False)
    if not (media_type := readable_type(content, request.content_type or "")):
        raise UnsupportedMediaType(f"The Content-Type must be application/json, {HTML}, {TEXT} or {PDF}.")
    force = request.args.get("force", "false")
    options = _options({"true": True, "1": True, "false": False, "0": False}.get(force), request.args.get("prefer"))
    return read_bytes(content, media_type), options


def _from_json(body: object) -> tuple[Page, Options]:
    if not isinstance(body, dict) or ("text" in body) == ("html" in body):
        raise BadRequest('The JSON must be an object with either "text" or "html".')
    options = _options(body.get("force", False), body.get("prefer"))
    field, read = ("text", read_text) if "text" in body else ("html", read_html)
    if not isinstance(body[field], str):
        raise BadRequest(f'"{field}" must be a string.')
    return read(body[field]), options


def _options(force: object, prefer: Any) -> Options:
    if not isinstance(force, bool):
        raise BadRequest('"force" must be true or false.')
    if prefer is not None and prefer not in LANGUAGES:
        raise BadRequest('"prefer" must be "de" or "en".')
    return Options(force, prefer)


def _well_formed(value: object, levels_left: int) -> object:
    """Replaces half an emoji, which a page may hold but UTF-8 cannot, by one character, so that positions still fit."""
    if isinstance(value, str):
        return _LONE_SURROGATE.sub("\ufffd", value)
    if not isinstance(value, list | dict):
        return value
    if not levels_left:
        raise BadRequest(_TOO_DEEP)
    if isinstance(value, list):
        return [_well_formed(item, levels_left - 1) for item in value]
    return {key: _well_formed(item, levels_left - 1) for key, item in value.items()}
