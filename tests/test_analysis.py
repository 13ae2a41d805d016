"""Whatever comes in, the report is well formed and points at the page's own text."""

from dataclasses import replace
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from support.own_terms import TERMS

from klausel.analysis import analyze
from klausel.formats import ink, read_html, read_text

PHRASES = [part for terms in TERMS.values() for clause in terms for part in clause]
ODDITIES = [
    "👩‍👩‍👧",
    "🇩🇪",
    "u\u0308",
    "\u0301",
    "\xad",
    "\u200b",
    "\xa0",
    "\0",
    "İ",
    "ﬁ",
    "1.",
    "(a)",
    "§ 3",
    "\n",
    "\n\n",
]
TAGS = "p div li ol ul td tr table h1 h2 b a pre br details svg script title template body html".split()
TITLES = ["AGB", "Impressum", "Datenschutz", "Widerrufsformular", "Datum"]

pieces = st.one_of(st.sampled_from(PHRASES), st.sampled_from(ODDITIES + TITLES), st.text(max_size=12))
tags = st.builds("<{}{}>".format, st.sampled_from(["", "/"]), st.sampled_from(TAGS))
pages = st.one_of(
    st.lists(st.one_of(pieces, tags), max_size=60).map("".join).map(read_html),
    st.lists(pieces, max_size=40).map("\n".join).map(read_text),
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(page=pages, force=st.booleans())
def test_any_page_gives_a_well_formed_report(models, page, force):
    report = analyze(replace(page, edits=()), models, force=force)
    assert bool(report.clauses) != bool(report.reason)
    page_ink = "".join(ink(block.text) for block in page.blocks)
    assert all(above.span[1] <= below.span[0] for above, below in pairwise(report.clauses))
    for clause in report.clauses:
        assert page_ink[slice(*clause.span)] == ink(clause.text) != ""
        assert clause.topics
        assert "".join(ink(clause.text[part.start : part.end]) for part in clause.sentences) == ink(clause.text)
        assert all(0 <= flag.start < flag.end <= len(clause.text) for flag in clause.flags)
    assert all(0 <= fact.start < fact.end <= len(report.clauses[fact.clause].text) for fact in report.facts)
