"""What users stored with a release opens in every later one. Never regenerate these fixtures: add a migration."""

from pathlib import Path

import numpy as np
import pytest

from klausel.analysis import Models, analyze
from klausel.classify.topics import format_1
from klausel.formats import read_text
from klausel.inference.tokens import Tokens
from klausel.report import Clause
from klausel.segment.terms import Terms

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_a_model_folder_of_format_1_gives_the_scores_that_it_gave_when_trained():
    texts = [
        "These terms are governed by the laws of England.",
        "Your order is usually delivered within three working days.",
        "You must keep your account password secret.",
    ]
    report = analyze(read_text("\n\n".join(texts)), Models.load(FIXTURES / "model-format-1"), force=True)
    best = [clause.topics[0] for clause in report.clauses]
    assert [topic.id for topic in best] == ["law", "shipping", "account"]
    assert [topic.score for topic in best] == pytest.approx([0.844, 0.998, 0.993], abs=0.002)


def test_a_topic_model_of_format_1_still_sees_the_umlauts_that_it_learned():
    (words, _), _ = format_1.lay_out(Terms([Clause("", "Gewähr")], "de"))
    assert (
        words.keys.tolist() == Tokens(["Gewähr"]).words(1).keys.tolist() != Tokens(["Gewaehr"]).words(1).keys.tolist()
    )


def test_a_topic_model_of_format_2_gives_the_scores_that_it_gave_when_trained():
    model = Models.load(FIXTURES / "model-format-2").topics
    clauses = [
        Clause("Schluss", "Es gilt österreichisches Recht."),
        Clause("", "Wir liefern zügig. Ansprüche verjähren später."),
        Clause("Mängel", "Die Frist beträgt zwölf Monate."),
    ]
    assert (model.version, model.labels) == (2, ("Gewähr", "Recht", "Versand"))
    expected = np.array([[0, 0.951, 0], [0.234, 0, 0.994], [0.045, 0, 0]])
    assert model.scores(Terms(clauses, "de")) == pytest.approx(expected, abs=0.002)
