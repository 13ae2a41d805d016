"""What users stored with a release opens in every later one. Never regenerate these fixtures: add a migration."""

from pathlib import Path

import pytest

from klausel.analysis import Models, analyze
from klausel.formats import read_text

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
