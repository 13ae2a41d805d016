"""Short terms, model-written to draw out a wrong fact. Each lists all that may be shown; a miss is no fault here."""

import json
from pathlib import Path

import pytest

from klausel.analysis import analyze
from klausel.formats import read_text

FILE = Path(__file__).parent.parent / "fixtures" / "facts" / "traps.jsonl"
TRAPS = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]


def shown(trap, models):
    facts = analyze(read_text(trap["text"]), models, force=True).facts
    for fact in (one for first in facts for one in (first, *first.conflicts)):
        for value in fact.value if isinstance(fact.value, tuple) else [fact.value]:
            yield fact.id, value, fact.limited


def is_right(trap, name, value, limited):
    lists = ["right", "right_if_limited"] if limited else ["right"]
    return any(value in trap.get(values, {}).get(name, ()) for values in lists)


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["text"])
def test_nothing_wrong_is_shown(models, trap):
    assert [fact for fact in shown(trap, models) if not is_right(trap, *fact)] == []


def test_silence_is_not_the_way_to_pass(models):
    wanted = [(trap["right"].keys(), {name for name, *_ in shown(trap, models)}) for trap in TRAPS if "right" in trap]
    assert sum(len(names & found) for names, found in wanted) >= 0.68 * sum(len(names) for names, _ in wanted)
