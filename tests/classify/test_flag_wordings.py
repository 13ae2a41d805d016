"""Runs the clauses of fixtures/flags/wordings-<language>.txt, each inside ordinary terms, through the whole analysis.

"# kind: heading" opens a block. "+" must raise that kind, "-" is lawful and must raise nothing, and "?" should raise
the kind but is still missed. "¶" starts a new paragraph.
"""

from html import escape
from pathlib import Path

import pytest

from klausel.analysis import analyze
from klausel.formats import read_html
from klausel.lang import LANGUAGES

FIXTURES = Path(__file__).parents[1] / "fixtures" / "flags"
TERMS = {
    "de": """<h1>Allgemeine Geschäftsbedingungen</h1>
        <h2>§ 1 Geltungsbereich</h2><p>Unser Angebot richtet sich an Verbraucher und Unternehmer.</p>
        <h2>§ 2 {heading}</h2>{paragraphs}
        <h2>§ 3 Eigentumsvorbehalt</h2><p>Die Ware bleibt bis zur Bezahlung unser Eigentum.</p>""",
    "en": """<h1>Terms and Conditions</h1>
        <h2>1. Scope</h2><p>These terms apply to all orders that you place in our online shop.</p>
        <h2>2. {heading}</h2>{paragraphs}
        <h2>3. Ownership</h2><p>The goods remain our property until they are paid for.</p>""",
}


def blocks():
    for language in LANGUAGES:
        for block in (FIXTURES / f"wordings-{language}.txt").read_text(encoding="utf-8").split("\n\n"):
            title, *lines = block.splitlines()
            kind, heading = title.removeprefix("# ").split(": ")
            yield pytest.param(language, kind, heading, lines, id=f"{language}-{kind}")


@pytest.mark.parametrize(("language", "kind", "heading", "lines"), list(blocks()))
def test_harsh_wordings_are_flagged_and_their_lawful_neighbours_are_not(models, language, kind, heading, lines):
    def kinds(line):
        paragraphs = "".join(f"<p>{escape(text)}</p>" for text in line[2:].split(" ¶ "))
        page = read_html(TERMS[language].format(heading=heading, paragraphs=paragraphs))
        report = analyze(page, models, force=True)
        assert report.language == language
        return {flag.id for clause in report.clauses for flag in clause.flags}

    assert [line for line in lines if line[0] == "+" and kind not in kinds(line)] == []
    assert [line for line in lines if line[0] == "-" and kinds(line)] == []
