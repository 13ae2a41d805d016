"""The routes under /v1. The extension's background sends POST everywhere, because its GET carries no Origin."""

from importlib.metadata import version
from typing import Any

from flask import Blueprint, Response, request

from klausel.analysis import Models, analyze
from klausel.checkout import links
from klausel.render import saved_copy
from klausel.render.names import all_names
from klausel.render.report_json import report_json
from klausel.web import queues
from klausel.web.bodies import json_body, page_and_options


def create_api(models: Models) -> Blueprint:
    api = Blueprint("api", __name__)
    identity = {"name": "klausel", "version": version("klausel")}

    @api.route("/health", methods=["GET", "POST"])
    def health() -> dict[str, str]:
        return identity

    @api.route("/taxonomy", methods=["GET", "POST"])
    def taxonomy() -> dict[str, Any]:
        return all_names()

    @api.post("/analyze")
    def analyze_page() -> Response:
        page, options = queues.by_body(lambda: page_and_options(request))
        report = queues.by_text(page, lambda: analyze(page, models, force=options.force, prefer=options.prefer))
        return Response(report_json(report, source="request"), mimetype="application/json")

    @api.post("/links")
    def find_links() -> dict[str, Any]:
        return queues.by_body(lambda: links.answer(json_body(request)))

    @api.post("/copy")
    def keep_copy() -> dict[str, str]:
        return {"html": queues.by_body(lambda: saved_copy.answer(json_body(request)))}

    return api
