import json
from importlib import import_module
from importlib.resources import files

import pytest
from click.testing import CliRunner

from klausel.cli import main
from klausel.limits import MAX_QUESTION_CHARACTERS

TERMS = str(files("klausel.web") / "static/demo/agb.html")
RETURNS, SENTENCE = "Wer zahlt die Rücksendung?", "Sie tragen die unmittelbaren Kosten der Rücksendung."


@pytest.fixture
def klausel(models, monkeypatch):
    monkeypatch.setattr(import_module("klausel.cli.analyze"), "load_models", lambda _: models)

    def run(*arguments, status=0):
        result = CliRunner(env={"LC_ALL": "en_GB.UTF-8"}).invoke(main, ["analyze", TERMS, *arguments])
        assert result.exit_code == status, result.output
        return result.output

    return run


def test_the_listing_has_each_answer_with_its_place_and_fact(klausel):
    returns, dogs = klausel("--ask", RETURNS, "--ask", "Darf mein [b]Hund mit?").split("Darf mein [b]Hund mit?")
    assert f"5.2\n{SENTENCE}" in returns and "Return" in returns and "do not seem to say" not in returns
    assert "do not seem to say" in dogs


@pytest.mark.parametrize("narrowing", [(), ("--topic", "withdrawal"), ("--label", "your_part")])
def test_matches_point_into_the_clauses_that_are_printed(klausel, narrowing):
    report = json.loads(klausel("--json", "--ask", RETURNS, *narrowing))
    [answer] = report["answers"]
    match = answer["matches"][0]
    assert report["clauses"][match["clause"]]["text"][match["start"] : match["end"]] == SENTENCE


def test_under_a_filter_the_terms_as_a_whole_are_not_called_silent(klausel):
    assert "The chosen clauses do not seem to say" in klausel("--ask", RETURNS, "--topic", "choiceOfLaw")


@pytest.mark.parametrize("arguments", [("--ask", "a", "--html"), ("--ask", "a" * (MAX_QUESTION_CHARACTERS + 1))])
def test_what_cannot_be_asked_is_refused(klausel, arguments):
    assert "--ask" in klausel(*arguments, status=2)
