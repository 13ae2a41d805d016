from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "fixtures" / "cases"


@pytest.fixture(scope="session")
def clean_long():
    """The paragraphs of the terms that most cases hold."""
    return (CASES / "clean-long.txt").read_text(encoding="utf-8").strip().split("\n\n")


@pytest.fixture(scope="session")
def case():
    return lambda name: (CASES / name).read_bytes()
