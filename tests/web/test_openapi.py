from pathlib import Path

from klausel.web.openapi import as_text, describe_api


def test_the_file_is_current():
    is_current = (Path(__file__).parents[2] / "docs" / "openapi.json").read_text(encoding="utf-8") == as_text()
    assert is_current, "Run: python -m klausel.web.openapi docs/openapi.json"


def test_it_has_exactly_the_routes(app):
    routes = {(r.rule, m.lower()) for r in app.url_map.iter_rules() for m in r.methods - {"HEAD", "OPTIONS"}}
    described = {(path, method) for path, methods in describe_api()["paths"].items() for method in methods}
    assert {route for route in routes if route[0].startswith("/v1/")} == described


def test_comments_describe_fields_also_where_they_are_inherited():
    schemas = describe_api()["components"]["schemas"]
    assert schemas["Clause"]["properties"]["topics"]["description"] == "best first"
    assert "where the terms may be" in schemas["AnalyzeAnswer"]["properties"]["links"]["description"]
