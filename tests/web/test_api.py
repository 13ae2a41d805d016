"""The Flask application. Every answer under /v1 is also checked against docs/openapi.json."""

import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import pytest
from support.pdfs import IMAGE, column, pdf
from support.sample_terms import HTML, NOT_TERMS, PARAGRAPHS, TEXT

from klausel.limits import MAX_INPUT_BYTES, MAX_TEXT_CHARACTERS
from klausel.report import Report
from klausel.web import api, bodies
from klausel.web.thread_queues import LARGE_BYTES, LONG_CHARACTERS


def texts(report):
    return [clause["text"] for clause in report["clauses"]]


@pytest.mark.parametrize("method", ["get", "post"])
def test_health_and_taxonomy(call, method):
    assert call("/v1/health", method=method)["version"] == version("klausel")
    assert all(call("/v1/taxonomy", method=method).values())


@pytest.mark.parametrize(
    "request_",
    [
        {"json": {"text": TEXT}},
        {"data": HTML.encode(), "content_type": "text/html"},
        {"data": HTML.encode(), "content_type": "application/xhtml+xml"},
        {"data": TEXT.encode("cp1252"), "content_type": "text/plain; charset=windows-1252"},
        {"data": pdf(column(PARAGRAPHS)), "content_type": "application/pdf"},
        {"data": pdf(column(PARAGRAPHS)), "content_type": "application/octet-stream"},
    ],
)
def test_every_form_of_input_gives_the_same_clauses(call, request_):
    assert texts(call("/v1/analyze", **request_)) == texts(call("/v1/analyze", json={"html": HTML})) != []


def test_every_id_in_a_report_is_in_the_taxonomy(call):
    report, known = call("/v1/analyze", json={"html": HTML}), call("/v1/taxonomy")
    topics = [topic for group in known["groups"] for topic in group["topics"]]
    known["topics"] = [leaf for topic in topics for leaf in topic["subtopics"] or [topic]]
    used = {kind: [item for clause in report["clauses"] for item in clause[kind]] for kind in ("topics", "flags")}
    for kind, items in (used | {"facts": report["facts"]}).items():
        assert set() < {item["id"] for item in items} <= {entry["id"] for entry in known[kind]}, kind


def test_force(call):
    assert call("/v1/analyze", json={"text": NOT_TERMS})["reason"] == "not_terms"
    assert call("/v1/analyze", json={"text": NOT_TERMS, "force": True})["clauses"]
    assert call("/v1/analyze", data=NOT_TERMS, content_type="text/plain", query_string="force=true")["clauses"]


def test_scanned_and_locked_pdfs_say_so(call):
    for reason, content in {"scanned": pdf([IMAGE]), "locked": pdf([], locked=True)}.items():
        assert call("/v1/analyze", data=content, content_type="application/pdf")["reason"] == reason


def test_half_an_emoji_counts_as_one_character(call):
    halved, whole = (call("/v1/analyze", json={"html": HTML.replace("Morgentau", mark)}) for mark in ("\ud83d", "?"))
    assert [clause["span"] for clause in halved["clauses"]] == [clause["span"] for clause in whole["clauses"]]
    assert "\ufffd" in texts(halved)[0]


def test_links(call):
    page = {"url": "https://shop.example/kasse", "buttons": ["Zahlungspflichtig bestellen"]}
    answer = call("/v1/links", json={**page, "anchors": [{"href": "/agb", "label": "AGB", "consent": True}]})
    link = {"href": "/agb", "label": "AGB", "kind": "terms", "anchor": 0, "role": "accepted", "names_seller": False}
    assert answer == {"checkout": True, "links": [link]}


def test_merge(call):
    report = call("/v1/analyze", json={"html": HTML})
    del report["source"]
    merged = call("/v1/merge", json={"reports": [report, report]})
    assert merged["report"] == report
    assert [part["repeats"] for part in merged["parts"]] == [False, True]


def test_copy(call):
    report = call("/v1/analyze", json={"html": HTML})
    source = {
        "title": "AGB",
        "url": "https://shop.example/agb",
        "kind": "page",
        "first": 0,
        "count": len(texts(report)),
    }
    assert "Morgentau" in call("/v1/copy", json={"report": report, "sources": [source], "language": "de"})["html"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "broken"),
        (b'{"text": "a', "broken"),
        (b'{"text": "\xff"}', "UTF-8"),
        (b"[]", "object"),
        (b"{}", '"text" or "html"'),
        (b'{"url": "https://shop.example/agb"}', '"text" or "html"'),
        (b'{"text": "a", "html": "a"}', "either"),
        (b'{"html": 3}', "Expected `str | null`, got `int` - at `$.html`"),
        (b'{"text": "a", "force": "yes"}', "$.force"),
        (b'{"text": "a", "prefer": ["fr"]}', "$.prefer"),
        (b'{"text": "a", "country": "Austria"}', "$.country"),
        (b'{"text": "a", "questions": "Why?"}', "$.questions"),
        pytest.param(b'{"a":' + b"[" * 200_000, "The JSON is", id="bottomless"),  # too deep, or on 3.14 cut short
    ],
)
def test_bad_json_names_the_cause(call, body, cause):
    assert cause in call("/v1/analyze", 400, data=body, content_type="application/json")["error"]


@pytest.mark.parametrize("path", ["/v1/analyze", "/v1/links", "/v1/copy"])
def test_wrong_types(call, path):
    assert "Content-Type" in call(path, 415, data={"text": TEXT})["error"]
    assert call(path, 400, json=["a list"])["error"]


def test_limits(call):
    assert "bytes" in call("/v1/analyze", 413, data=b" " * (MAX_INPUT_BYTES + 1), content_type="text/plain")["error"]
    assert "characters" in call("/v1/analyze", 413, json={"text": "a" * (MAX_TEXT_CHARACTERS + 1)})["error"]


def test_json_of_too_many_parts_is_refused_but_brackets_in_a_text_are_no_parts(call, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_JSON_PARTS", 10)
    assert "10 strings, arrays" in call("/v1/analyze", 413, json={"text": [[]] * 10})["error"]
    call("/v1/analyze", json={"text": '\\"[{' * 20})


def test_unknown_paths_and_methods_answer_json(app):
    assert "not found" in app.test_client().get("/v1/nothing").json["error"]
    response = app.test_client().get("/v1/analyze")
    assert (response.status_code, "POST" in response.allow, sorted(response.json)) == (405, True, ["display", "error"])


@pytest.mark.parametrize(
    "host", ["shop.example", "localhost.shop.example", "localhost:81", "127.0.0.1@shop.example", ""]
)
def test_foreign_hosts_are_refused(call, host):
    assert "Host" in call("/v1/health", 403, environ_overrides={"HTTP_HOST": host})["error"]


@pytest.mark.parametrize(
    "origin",
    ["null", "", "https://shop.example", "http://localhost:81", "https://localhost", "chrome-extension://a.example/b"],
)
def test_foreign_origins_are_refused(app, call, origin):
    assert "Origin" in call("/v1/analyze", 403, json={"text": TEXT}, headers={"Origin": origin})["error"]
    assert app.test_client().options("/v1/analyze", headers={"Origin": origin}).access_control_allow_origin is None


@pytest.mark.parametrize("origin", [f"chrome-extension://{'k' * 32}", "moz-extension://0f3c-4e7a"])
def test_any_extension_is_welcome(app, call, origin):
    assert call("/v1/health", headers={"Origin": origin})
    assert app.test_client().options("/v1/analyze", headers={"Origin": origin}).access_control_allow_origin == origin


def test_its_own_pages_are_welcome(call):
    assert call("/v1/health", base_url="http://127.0.0.1:9000", headers={"Origin": "http://127.0.0.1:9000"})


def test_a_crash_quotes_the_page_nowhere(call, monkeypatch, caplog):
    def crash(page, *_, **__):
        raise KeyError(page.blocks[0].text)

    monkeypatch.setattr(api, "analyze", crash)
    told = call("/v1/analyze", 500, json={"text": "Erika Mustermann"})["error"]
    assert "KeyError" in told and "KeyError" in caplog.text
    assert "Mustermann" not in told + caplog.text


def test_huge_pages_do_not_hold_up_a_small_one(call, monkeypatch):
    started, finish = threading.Event(), threading.Event()

    def analyze(page, *_, **__):
        if page.blocks[0].text == "huge":
            started.set()
            assert finish.wait(30)
        return Report(is_terms=False)

    monkeypatch.setattr(api, "analyze", analyze)
    with ThreadPoolExecutor(5) as pool:
        huge = [
            pool.submit(call, "/v1/analyze", json={"text": "huge\n\n" + "long " * LONG_CHARACTERS}) for _ in range(5)
        ]
        assert started.wait(30)
        call("/v1/analyze", json={"text": "small"})
        call("/v1/analyze", json={"html": f"small<script>{' ' * LARGE_BYTES}</script>"})
        assert not any(answer.done() for answer in huge)
        finish.set()
        assert all(answer.result() for answer in huge)


@pytest.mark.parametrize(("accepted", "language"), [("de-AT,en;q=0.5", "de"), ("en-GB,de;q=0.5", "en"), ("fr", "en")])
def test_the_start_page_speaks_the_browsers_language(app, accepted, language):
    response = app.test_client().get("/", headers={"Accept-Language": accepted})
    assert f'lang="{language}"' in response.text
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/demo/", 200),
        ("/extension/shared/types.js", 200),
        ("/extension/_locales/de/messages.json", 200),
        ("/extension/background/main.js", 404),
        ("/extension/shared/../manifest.json", 404),
        ("/demo/../../app.py", 404),
    ],
)
def test_files(app, path, status):
    with app.test_client().get(path) as response:
        assert response.status_code == status
