"""However the two versions are written down, an edit is found, and nothing else."""

import re
from copy import deepcopy
from random import Random

import pytest
from support.random_terms import Section, sections, sentence, written

SEEDS = range(20)


def shuffled(terms, random):
    terms = deepcopy(terms)
    for part in (terms, *(section.clauses for section in terms), *(section.rows for section in terms)):
        random.shuffle(part)
    return terms


def versions(seed):
    random = Random(seed)
    old = sections(random)
    return random, old, shuffled(old, random)


def any_clause(terms, random):
    return random.choice(random.choice(terms).clauses)


def words(comparison, kind):
    texts = (piece.text for change in comparison.changes for piece in change.pieces if piece.kind == kind)
    return re.findall(r"[\w.]*\w", " ".join(texts))


@pytest.mark.parametrize("seed", SEEDS)
def test_markup_numbering_order_and_line_breaks_are_no_change(compared, seed):
    random, old, new = versions(seed)
    comparison = compared(written(old, random), written(new, random))
    assert (comparison.verdict, comparison.changes, comparison.facts, comparison.flags) == ("unchanged", (), (), ())


@pytest.mark.parametrize("seed", SEEDS)
def test_one_altered_number_is_one_change(compared, seed):
    random, old, new = versions(seed + 1000)
    texts = any_clause(new, random) if seed % 4 else next(section.rows for section in new if section.rows)[0]
    [before] = re.findall(r"\d[\d.]*\d|\d", texts[-1])
    texts[-1] = texts[-1].replace(before, "97")
    comparison = compared(written(old, random), written(new, random))
    assert [change.kind for change in comparison.changes] == ["changed"]
    assert (words(comparison, "removed"), words(comparison, "added")) == ([before], ["97"])


@pytest.mark.parametrize("seed", SEEDS)
def test_one_not_is_one_change_either_way(compared, seed):
    random, old, new = versions(seed + 2000)
    texts = any_clause(new, random)
    texts[0] = re.sub(r"\b(must|may|shall|will)\b", r"\1 not", texts[0])
    old, new = written(old, random), written(new, random)
    comparison, kind = (compared(old, new), "added") if seed % 2 else (compared(new, old), "removed")
    assert [piece.text.strip() for change in comparison.changes for piece in change.pieces if piece.kind != "same"] == [
        "not"
    ]
    assert words(comparison, kind) == ["not"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_section_is_added_once(compared, seed):
    random, old, new = versions(seed + 3000)
    text = sentence(random)
    new.insert(random.randrange(len(new)), Section("Gift cards", [[text]]))
    old, new = written(old, random), written(new, random)
    comparison, kind = (compared(old, new), "added") if seed % 2 else (compared(new, old), "removed")
    assert [change.kind for change in comparison.changes] == [kind]
    assert words(comparison, kind)[-3:] == re.findall(r"[\w.]*\w", text)[-3:]
