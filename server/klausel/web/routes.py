"""A route is a function: its annotations decide what is decoded, what is answered and what docs/openapi.json says."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, get_type_hints

from flask import Blueprint, Response, request
from msgspec import to_builtins

from klausel.analysis import Models
from klausel.web.bodies import decode_json
from klausel.web.queues import Queues

Handler = TypeVar("Handler", bound=Callable[..., object])


@dataclass(frozen=True)
class Upload:
    """What a route that reads the request itself takes: JSON, or a file's bytes with the options in the query."""

    json: Any
    media_types: tuple[str, ...]
    query: Any


@dataclass(frozen=True)
class Route:
    path: str
    handler: Callable[..., object]
    types: dict[str, Any]  # the handler's annotations
    upload: Upload | None

    @property
    def request_type(self) -> Any:
        return self.upload.json if self.upload else self.types.get("body")

    @property
    def methods(self) -> tuple[str, ...]:
        # The extension's background sends POST everywhere, because its GET carries no Origin.
        return ("POST",) if self.request_type else ("GET", "POST")


class Routes(list[Route]):
    def add(self, path: str, upload: Upload | None = None) -> Callable[[Handler], Handler]:
        """The handler is given those of `body`, `models` and `queues` that it names. Its docstring is the summary."""

        def declare(handler: Handler) -> Handler:
            self.append(Route(path, handler, get_type_hints(handler), upload))
            return handler

        return declare

    def blueprint(self, models: Models, queues: Queues) -> Blueprint:
        blueprint = Blueprint("api", __name__)
        for route in self:
            view = partial(_respond, route, models, queues)
            blueprint.add_url_rule(route.path, route.handler.__name__, view, methods=route.methods)
        return blueprint


def _respond(route: Route, models: Models, queues: Queues) -> Response:
    given = {name: value for name, value in {"models": models, "queues": queues}.items() if name in route.types}
    if "body" in route.types:
        answer = queues.by_body(lambda: route.handler(body=decode_json(request, route.types["body"]), **given))
    else:
        answer = route.handler(**given)
    # Not msgspec's encoder, which refuses the half of an emoji that a damaged file can hold.
    return Response(json.dumps(to_builtins(answer), allow_nan=False), mimetype="application/json")
