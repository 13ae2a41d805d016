"""Describes the routes. `python -m klausel.web.openapi docs/openapi.json` writes the description."""

import inspect
import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec

from klausel.install.port import DEFAULT_PORT, HOST
from klausel.web.api import routes
from klausel.web.errors import ErrorAnswer
from klausel.web.routes import Route

Schema = dict[str, Any]

_ABOUT = (
    "The local server behind the browser extension. It never fetches a URL and keeps no text. "
    "A request may leave out a field that has a default; an answer has every field. "
    "`start` and `end` index a clause's text by code points, and `clause` indexes `clauses`."
)
_ERRORS = {"403": "A foreign Host or Origin.", "500": "A bug in Klausel."}
_BODY_ERRORS = {
    "400": "Broken JSON, a wrong type, or input that cannot be read.",
    "413": "Past a limit of size or nesting.",
    "415": "A form, or a kind of file that Klausel does not read.",
}
_COMMENTED_FIELD = re.compile(r"^ {4}(\w+): .*?  # (.+)$", re.MULTILINE)


def describe_api() -> Schema:
    types = [ErrorAnswer, *(used for route in routes for used in (route.request_type, route.types["return"]) if used)]
    inline, named = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(types, inline, strict=True))
    for record in set(_records(msgspec.inspect.multi_type_info(types), set())):
        _add_field_comments(record, named)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Klausel", "version": version("klausel"), "description": _ABOUT},
        "servers": [{"url": f"http://{HOST}:{DEFAULT_PORT}"}],
        "paths": {
            route.path: {method.lower(): _operation(route, method, schemas) for method in route.methods}
            for route in routes
        },
        "components": {
            "responses": {
                status: {"description": cause, "content": _json(schemas[ErrorAnswer])}
                for status, cause in sorted((_ERRORS | _BODY_ERRORS).items())
            },
            "schemas": dict(sorted(named.items())),
        },
    }


def _operation(route: Route, method: str, schemas: dict[Any, Schema]) -> Schema:
    name = route.path.rpartition("/")[2]
    summary, _, details = (inspect.getdoc(route.handler) or "").partition("\n\n")
    operation: Schema = {"operationId": name if method == route.methods[0] else f"{name}ByPost", "summary": summary}
    if details:
        operation["description"] = details
    if route.request_type:
        files: Schema = {media_type: {} for media_type in route.upload.media_types} if route.upload else {}
        operation["requestBody"] = {"required": True, "content": _json(schemas[route.request_type]) | files}
    if route.upload:
        operation["parameters"] = [
            {"name": field.name, "in": "query", "schema": msgspec.json.schema(field.type)}
            for field in msgspec.structs.fields(route.upload.query)
        ]
    errors = sorted(_ERRORS | _BODY_ERRORS if route.request_type else _ERRORS)
    operation["responses"] = {
        "200": {"description": "The answer.", "content": _json(schemas[route.types["return"]])},
        **{status: {"$ref": f"#/components/responses/{status}"} for status in errors},
    }
    return operation


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _records(node: object, seen: set[int]) -> Iterator[type]:
    """Every class with fields that msgspec's description of some types mentions."""
    if id(node) in seen:
        return
    seen.add(id(node))
    if hasattr(node, "fields") and hasattr(node, "cls"):
        yield node.cls
    if isinstance(node, msgspec.inspect.Type | msgspec.inspect.Field):
        for name in node.__struct_fields__:
            yield from _records(getattr(node, name), seen)
    elif isinstance(node, tuple):
        for child in node:
            yield from _records(child, seen)


def _add_field_comments(record: type, named: dict[str, Schema]) -> None:
    """The comment beside a field is its description, so that it is written once."""
    qualified = f"{record.__module__}.{record.__name__}"  # msgspec's name for it where two classes share one
    properties = (named.get(qualified) or named[record.__name__])["properties"]
    for base in record.__mro__:
        if base.__module__.startswith("klausel."):
            for field, comment in _COMMENTED_FIELD.findall(inspect.getsource(base)):
                if field in properties:
                    properties[field].setdefault("description", comment)


def as_text() -> str:
    return json.dumps(describe_api(), indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(as_text(), encoding="utf-8", newline="\n")
