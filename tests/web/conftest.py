import json

import pytest
from jsonschema import Draft202012Validator

from klausel.web.app import create_app
from klausel.web.openapi import as_text
from klausel.web.thread_queues import ThreadQueues

OPENAPI = json.loads(as_text())
SCHEMAS = OPENAPI["components"]["schemas"]
CLOSED_SCHEMAS = {name: schema | {"additionalProperties": False} for name, schema in SCHEMAS.items()}


def validate(value, described, schemas):
    schema = described["content"]["application/json"]["schema"]
    Draft202012Validator({**schema, "components": {"schemas": schemas}}).validate(value)


@pytest.fixture(scope="session")
def app(models):
    return create_app(models, ThreadQueues())


@pytest.fixture(scope="session")
def call(app):
    """Asks a route, and checks request and answer against its description. An answer may have no other field."""

    def call(path, status=200, method="post", **request):
        response = app.test_client().open(path, method=method, **request)
        assert response.status_code == status, response.text
        operation = OPENAPI["paths"][path][method]
        described = operation["responses"][str(status)]
        if "$ref" in described:
            described = OPENAPI["components"]["responses"][str(status)]
        validate(response.json, described, CLOSED_SCHEMAS)
        if status == 200 and "json" in request:
            validate(request["json"], operation["requestBody"], SCHEMAS)
        return response.json

    return call
