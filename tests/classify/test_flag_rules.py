"""Runs the examples that stand beside each rule in lang/<language>/flags.toml."""

import pytest

from klausel.classify.flags.rules import find_hits, read_rule
from klausel.classify.flags.terms import Terms
from klausel.lang import LANGUAGES, language_data
from klausel.report import Clause
from klausel.segment.sentences import split_sentences

RULES = [
    pytest.param(language, rule, id=f"{language}-{rule['kind']}")
    for language in LANGUAGES
    for rule in language_data(language, "flags")["rules"]
]


@pytest.mark.parametrize(("language", "data"), RULES)
def test_a_rule_fires_and_keeps_quiet_as_its_examples_say(language, data, models):
    rule = read_rule(data, language)

    def fires(text):
        terms = Terms(split_sentences([Clause("", text)], language), language)
        return bool(find_hits([rule], terms, models.flags.classifiers[language]))

    assert data["fires"]
    assert data["quiet"]
    assert [text for text in data["fires"] if not fires(text)] == []
    assert [text for text in data["quiet"] if fires(text)] == []
