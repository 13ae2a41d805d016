import json

import pytest
from flask import request
from support.sample_terms import TEXT

from klausel.limits import MAX_QUESTIONS
from klausel.web.bodies import page_and_options

PHOTO = b"\xff\xd8\xff\xe0\0\x10JFIF"


@pytest.fixture
def read(app):
    def read(**sent):
        with app.test_request_context("/v1/analyze", method="POST", **sent):
            return page_and_options(request)

    return read


@pytest.mark.parametrize(
    "sent",
    [
        {"json": {"text": "a", "questions": ["Wie lange?", "Who, me?"], "country": "at", "explain": True}},
        {"data": "a", "query_string": "questions=Wie+lange%3F&questions=Who,+me%3F&country=aT&explain=1&prefer="},
    ],
)
def test_options_in_json_and_in_the_query(read, sent):
    _, options = read(**sent)
    assert (options.questions, options.country, options.explain) == (("Wie lange?", "Who, me?"), "AT", True)
    assert (options.force, options.prefer) == (False, None)


@pytest.mark.parametrize("query", ["force=maybe", "country=AUT", "questions=a&" * (MAX_QUESTIONS + 1)])
def test_a_wrong_option_is_named(call, query):
    assert query.partition("=")[0] in call("/v1/analyze", 400, data="a", query_string=query)["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_powershell_saves_it(read, encoding):
    content = json.dumps({"text": "Möwe"}, ensure_ascii=False).encode(encoding)
    assert read(data=content, content_type="application/json")[0].blocks[0].text == "Möwe"


def test_only_half_an_emoji_is_replaced(read):
    page, _ = read(json={"text": "\ud83d 😀 \ude00 \\ud83d"})
    assert page.blocks[0].text == "\ufffd 😀 \ufffd \\ud83d"


@pytest.mark.parametrize("declared", [None, "application/octet-stream", "application/x-www-form-urlencoded"])
def test_a_file_needs_no_more_than_its_name(call, declared):
    assert call("/v1/analyze", data=TEXT.encode(), content_type=declared, query_string="name=agb.txt")["clauses"]


def test_a_refusal_speaks_each_language(call):
    answer = call("/v1/analyze", 415, data=PHOTO, content_type="image/jpeg", query_string="name=agb.jpg")
    assert "photo" in answer["error"] and answer["display"]["en"] == answer["error"]
    assert "Foto" in answer["display"]["de"]
    assert "1.000.000 Zeichen" in call("/v1/analyze", 413, json={"text": "a" * 1_000_001})["display"]["de"]
    assert "nicht verstanden" in call("/v1/analyze", 400, json={})["display"]["de"]
