"""The messages and the demo shop."""

import json
import re
from pathlib import Path

import pytest
from lxml import html

import klausel.web
from klausel.analysis import analyze
from klausel.formats import read_html
from klausel.install.extension import extension_folder

WEB = Path(klausel.web.__file__).parent
DEMO = WEB / "static" / "demo"


def messages(language):
    return json.loads((extension_folder() / "_locales" / language / "messages.json").read_text(encoding="utf-8"))


def test_both_languages_have_the_same_messages_and_placeholders():
    def placeholders(language):
        return {key: sorted(re.findall(r"\$\d", entry["message"])) for key, entry in messages(language).items()}

    assert placeholders("de") == placeholders("en")


def test_every_message_that_is_named_exists():
    files = [
        path for folder in (extension_folder(), WEB) for path in folder.rglob("*") if path.suffix in (".js", ".html")
    ]
    pattern = re.compile(r'(?:\bt\("|data-message=")(\w+)"')
    named = {key for path in files for key in pattern.findall(path.read_text(encoding="utf-8"))}
    assert len(named) > 50
    assert named <= set(messages("en"))


def test_every_style_sheet_that_is_imported_exists():
    """A browser skips a missing one in silence."""
    imported = [
        sheet.parent / name
        for sheet in extension_folder().rglob("*.css")
        for name in re.findall(r'@import "(.+)"', sheet.read_text(encoding="utf-8"))
    ]
    assert len(imported) > 10
    assert [path for path in imported if not path.is_file()] == []


def test_the_demo_shop_has_no_dead_link():
    targets = {link for page in DEMO.glob("*.html") for link in html.parse(page).xpath("//@href | //@src")}
    assert [link for link in targets if not link.startswith(("?", "/")) and not (DEMO / link).is_file()] == []


@pytest.mark.parametrize("name", ["agb.html", "terms.html"])
def test_the_demo_terms_show_off_every_feature(models, name):
    report = analyze(read_html((DEMO / name).read_text(encoding="utf-8")), models)
    assert {group.id for group in report.fact_groups} >= {"returns", "delivery", "paying", "faults", "subscription"}
    assert len({fact.id for fact in report.facts}) >= 10
    assert sum(clause.business_only for clause in report.clauses) == 1
    assert sum(bool(clause.flags) for clause in report.clauses) >= 2
