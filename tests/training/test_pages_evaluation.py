import json

import pytest
from support import markup
from support.own_terms import PRODUCT, TERMS

from klausel.inference.weights import SHIPPED
from klausel.limits import UnreadableInputError
from klausel.report import Clause, Report, Topic
from klausel_training.pages.evaluate import evaluate
from klausel_training.pages.measures import LabelledClause, PageLabels, figures

LABELS = PageLabels(
    ["Head"],
    [
        LabelledClause("Head", "aaaaa bbbbb", frozenset({"payment:time"})),
        LabelledClause("Head", "ccccc ddddd", frozenset({"prices"})),
    ],
)


def reported(*clauses):
    return Report(is_terms=True, clauses=tuple(Clause("", text, topics=(Topic(topic, 1),)) for text, topic in clauses))


def test_numbering_and_spacing_do_not_count():
    report = reported(("1. aaaaa-bbbbb", "payment:time"), ("(2) ccccc\nddddd", "prices"))
    assert set(figures([(LABELS, report), (None, Report(is_terms=False))]).values()) == {1}


def test_each_fault_lowers_its_measure():
    report = reported(("aaaaa bbbbb", "payment:method"), ("Head", "scope"), ("zzzzzz", "scope"))
    assert figures([(LABELS, report), (None, report)]) == pytest.approx(
        {"detection": 2 / 3, "coverage": 0.5, "purity": 0.7, "boundaries": 0.4, "topics_l1": 0.4, "topics_l2": 0}
    )


def test_a_folder_of_saved_pages_is_scored_by_language(tmp_path):
    clauses = [{"heading": heading, "text": text, "topics": ["scope"]} for heading, text in TERMS["en"]]
    files = {
        "terms.html": markup.plain(TERMS["en"], "en"),
        "terms.json": json.dumps({"headings": [], "clauses": clauses}),
        "tea.html": markup.page(PRODUCT, "de", title="Tee"),
        "manifest.json": json.dumps(
            [
                {"file": "terms.html", "kind": "terms", "language": "en"},
                {"file": "tea.html", "kind": "product", "language": "de"},
            ]
        ),
    }
    (tmp_path / "pages").mkdir()
    for name, content in files.items():
        (tmp_path / "pages" / name).write_text(content, encoding="utf-8")
    rows = evaluate(tmp_path / "corpora", SHIPPED, "test")
    assert list(rows) == ["de", "en", "all"]
    assert [rows["all"][measure] for measure in ("detection", "coverage", "purity", "boundaries")] == [1] * 4


def test_a_folder_without_saved_pages_says_so(tmp_path):
    with pytest.raises(UnreadableInputError, match="has no pages/"):
        evaluate(tmp_path / "corpora", SHIPPED, "test")
