import json

import pytest
from lxml import html
from support.sample_terms import NOT_TERMS


def test_the_listing_leads_with_the_facts(command):
    listing = command("compare", "old.html", "new.html").stdout
    assert listing.index("Time to cancel: 30 → 14 days") < listing.index("binnen [-30-]{+14+} Tagen")
    assert "\u202e" not in listing
    assert "Widerrufsfrist: 30 → 14 Tage" in command("compare", "old.html", "new.html", "--language", "de").stdout


def test_json(command):
    comparison = json.loads(command("compare", "old.html", "new.html", "--json").stdout)
    assert [change["kind"] for change in comparison["changes"]] == ["changed", "changed"]
    assert [[one["value"] for one in comparison["facts"][0][side]] for side in ("old", "new")] == [[30], [14]]
    assert (comparison["flags"], comparison["new"]["source"]) == ([], "new.html")


def test_html_is_self_contained_and_the_shops_text_stays_text(command, tmp_path):
    command("compare", str(tmp_path / "old.html"), "new.html", "--html", "-o", "changes.html")
    written = (tmp_path / "changes.html").read_text(encoding="utf-8")
    page = html.fromstring(written)
    assert page.xpath("//del/text()") == ["30"] and page.xpath("//ins/text()")[0] == "14"
    assert "<b>" in page.text_content() and page.xpath("//b | //script | //@src") == [] and str(tmp_path) not in written


def test_a_copy_and_standard_input(command):
    copy = command("analyze", "--html", "old.html").stdout_bytes
    assert "has not changed" in command("compare", "-", "old.html", stdin=copy).stdout


def test_no_terms_is_no_failure_and_no_verdict(command):
    listing = command("compare", "old.html", "-", stdin=NOT_TERMS).stdout
    assert "cannot be compared" in listing and "Later version: " in listing.partition("!")[2]


def test_an_input_that_cannot_be_read(command):
    assert command("compare", "gone.html", "new.html", status=1).stderr.startswith("gone.html: ")
    assert json.loads(command("compare", "old.html", "gone.html", "--json", status=1).stdout).keys() == {
        "source",
        "error",
    }


@pytest.mark.parametrize(
    "arguments", ["old.html", "- -", ". new.html", "old.html new.html --json --html", "old.html new.html -o old.html"]
)
def test_wrong_usage(command, arguments):
    command("compare", *arguments.split(), status=2)
