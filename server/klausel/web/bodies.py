"""What a request holds, checked against a schema: its JSON, or a file with the options in the query."""

import json
import re
from itertools import islice
from typing import Annotated, TypeVar

import msgspec
from flask import Request
from msgspec import Meta, Struct
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

from klausel.formats import Page, read_bytes, read_html, read_text
from klausel.formats.media_types import MediaType, media_type_of
from klausel.lang import Language
from klausel.limits import MAX_JSON_PARTS, MAX_QUESTION_CHARACTERS, MAX_QUESTIONS, InputTooLargeError

Schema = TypeVar("Schema")

Question = Annotated[str, Meta(max_length=MAX_QUESTION_CHARACTERS)]
Questions = Annotated[tuple[Question, ...], Meta(max_length=MAX_QUESTIONS)]
Country = Annotated[str, Meta(pattern="^[A-Za-z]{2}$", max_length=2)]

_JSON_PART = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{]', re.DOTALL)
_SURROGATE_ESCAPE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<lone>ud[89a-f]..))", re.IGNORECASE)
_FORM, _FORM_WITH_FILES = "application/x-www-form-urlencoded", "multipart/form-data"


class AnalyzeOptions(Struct):
    force: bool = False  # read it even if it does not look like terms
    prefer: Language | None = None  # which language to read on a page that has two
    questions: Questions = ()  # in a query, repeat the option for each
    country: Country | None = None  # where the shopper lives: ISO 3166 alpha-2, in any case
    explain: bool = False  # say what raised each flag and fact

    def __post_init__(self) -> None:
        self.country = self.country and self.country.upper()


class AnalyzeRequest(AnalyzeOptions):
    """Has either `text` or `html`."""

    text: str | None = None
    html: str | None = None


class AnalyzeQuery(AnalyzeOptions):
    name: str = ""  # the file's, which helps to tell its format


def decode_json(request: Request, schema: type[Schema]) -> Schema:
    if not request.is_json:
        raise UnsupportedMediaType("The Content-Type must be application/json.")
    content = request.get_data(cache=False)
    try:
        text = content.decode(json.detect_encoding(content))
        # Parsed, "[]" takes thirty times its size.
        if len(text) > MAX_JSON_PARTS and any(islice(_JSON_PART.finditer(text), MAX_JSON_PARTS, None)):
            raise InputTooLargeError(f"The JSON has more than {MAX_JSON_PARTS:,} strings, arrays and objects.")
        return msgspec.json.decode(_without_lone_surrogates(text), type=schema)
    except msgspec.ValidationError as error:
        raise BadRequest(f"The JSON does not fit: {error}.") from None
    except msgspec.DecodeError as error:
        raise BadRequest(f"The JSON is broken: {error}.") from None
    except UnicodeDecodeError:
        raise BadRequest("The JSON is broken: it is not UTF-8.") from None
    except RecursionError:
        raise BadRequest("The JSON is nested too deeply.") from None


def _without_lone_surrogates(text: str) -> str:
    """Replaces half an emoji, which a page may hold but UTF-8 cannot, by one character, so that positions still fit."""
    return _SURROGATE_ESCAPE.sub(lambda escape: "\ufffd" if escape["lone"] else escape[0], text)


def page_and_options(request: Request) -> tuple[Page, AnalyzeOptions]:
    if request.is_json and "name" not in request.args:
        body = decode_json(request, AnalyzeRequest)
        if body.text is not None and body.html is None:
            return read_text(body.text), body
        if body.html is not None and body.text is None:
            return read_html(body.html), body
        raise BadRequest('The JSON must have either "text" or "html".')
    query, content = _query(request), request.get_data(cache=False)
    # curl calls everything a form, also a file and JSON.
    is_form = request.mimetype == _FORM and not query.name and media_type_of(content) is MediaType.TEXT
    if is_form or request.mimetype == _FORM_WITH_FILES:
        raise UnsupportedMediaType("The Content-Type must be application/json or that of the file, but not a form.")
    return read_bytes(content, request.content_type or "", query.name), query


def _query(request: Request) -> AnalyzeQuery:
    options: dict[str, object] = {name: value for name, value in request.args.items() if value}
    try:
        return msgspec.convert(options | {"questions": request.args.getlist("questions")}, AnalyzeQuery, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequest(f"The query does not fit: {error}.") from None
