import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from msgspec import ValidationError, convert
from support.copies import places
from support.ui import CLAUSES, MARKUP, days, report, sources

from klausel.formats.unread import unread_pages
from klausel.limits import UnreadableInputError
from klausel.render.saved_copy import CopyRequest, saved_copy
from klausel.report import Dated


def copy_of(request):
    return saved_copy(convert(request, CopyRequest)).html


def body(language="en"):
    return {"report": report(), "sources": sources(len(CLAUSES)), "language": language}


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def test_the_copy_has_date_address_facts_flags_and_every_clause():
    page = html.fromstring(copy_of(body()))
    assert page.xpath("//time/@datetime")[0].startswith(date.today().isoformat())
    assert "Source: http://shop.test/terms" in texts(page, "//header/p")
    assert texts(page, "//tr") == ["Time to cancel 14 days 1.1", "Elsewhere it says 30 days 4.1"]
    assert "§ 270a BGB" in texts(page, "//*[@class='flag']")[0]
    assert texts(page, "//*[@class='wording']/p") == [clause.text for clause in CLAUSES]
    assert texts(page, "//*[@data-role='heading']") == ["Selling", "Section 1", "Section 2", "Section 3", MARKUP]
    assert texts(page, "//mark") == ["You may cancel within 14 days.", "Cards cost extra.", "You have 30 days."]
    assert re.match(r"Delivery › .+\nBusinesses only", page.get_element_by_id("clause-3").get("data-note"))


def test_it_says_what_was_not_read():
    request = body() | {"missed": [{"title": "", "kind": "shipping"}, {"title": "Seller B", "kind": "pasted"}]}
    request["report"] = report(unread=(unread_pages([2], "scanned"),), dated=Dated("As of May 2026", "2026-05"))
    notes = " ".join(texts(html.fromstring(copy_of(request)), "//article/header"))
    assert all(words in notes for words in ("As of May 2026", "Page 2 is a picture", "“Shipping”", "“Seller B”"))


def test_a_limited_fact_stands_with_its_sentence_beside_the_other_value():
    facts = (days(14, 0, 17, 47, limited=True), days(30, 5, 0, 17, limited=True))
    assert texts(html.fromstring(copy_of(body() | {"report": report(facts=facts)})), "//tr") == [
        "Time to cancel 14 days, only in some cases You may cancel within 14 days. 1.1",
        "Time to cancel 30 days, only in some cases You have 30 days. 4.1",
    ]


def test_the_title_of_a_page_that_is_not_terms_is_not_kept():
    assert "Our terms" in copy_of(body())
    assert "Our terms" not in copy_of(body() | {"report": report() | {"is_terms": False}})


def test_it_speaks_the_shoppers_language():
    page = html.fromstring(copy_of(body("de")))
    assert texts(page, "//tr")[0] == "Widerrufsfrist 14 Tage 1.1"
    assert (page.get("lang"), page.xpath("//*[@class='wording']/@lang")[0]) == ("de", "en")


def test_it_is_self_contained_and_the_shops_text_stays_text():
    hostile = body()
    hostile["sources"][0] |= {"title": f"</title>{MARKUP}", "url": "javascript:alert(1)"}
    hostile["report"]["clauses"][0] |= {
        "number": MARKUP,
        "group": f'">{MARKUP}',
        "topics": [{"id": MARKUP, "score": 1}],
    }
    page = html.fromstring(copy_of(hostile))
    assert page.xpath("//script | //img | //link | //@src | //@onerror") == []
    assert all(page.xpath(f"//*[@id='{target[1:]}']") for target in page.xpath("//@href"))
    assert MARKUP in texts(page, "//h4")


def test_overlapping_marks_repeat_no_text():
    overlapping = body()
    flag = {"id": "no_warranty", "reason": "", "statute": None}
    overlapping["report"]["clauses"][0]["flags"] = [flag | {"start": 2, "end": 24}, flag | {"start": 4, "end": 6}]
    assert texts(html.fromstring(copy_of(overlapping)), "//*[@id='clause-0']")[0] == CLAUSES[0].text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"report": report(clauses=(), facts=())}, "no clauses"),
        ({"report": report(clauses=CLAUSES[:2])}, '"clause"'),
        ({"sources": sources(2)}, '"sources"'),
        ({"sources": sources(len(CLAUSES)) * 2}, '"sources"'),
    ],
)
def test_a_wrong_body_is_refused_with_its_cause(change, cause):
    with pytest.raises(UnreadableInputError, match=cause):
        copy_of(body() | change)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.integers(0, len(list(places(body()))) - 1), st.sampled_from([None, True, -1, 10**9, 0.5, "", "x", [], [1], {}])
)
def test_any_damaged_body_gives_a_copy_or_a_refusal(place, value):
    damaged = body()
    container, key = list(places(damaged))[place]
    container[key] = value
    try:
        assert copy_of(damaged).startswith("<!doctype html>")
    except ValidationError:
        pass  # the route refuses it
    except UnreadableInputError as refusal:
        assert "keep" in str(refusal)
