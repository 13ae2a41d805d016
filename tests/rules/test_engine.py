"""Every rule of every language against the examples beside it, and what the engine refuses on load."""

from pathlib import Path

import pytest
from support.clauses import terms_of

import klausel.lang
from klausel.lang import LanguageFileError, language_data
from klausel.lang.folding import respelt
from klausel.rules.engine import Rule, RuleSource, rulebook
from klausel.rules.scopes import Scopes

BOOKS = [(path.parts[-3], path.stem) for path in sorted(Path(klausel.lang.__file__).parent.glob("*/rules/*.toml"))]


def fires(rule, example, language):
    return bool(rule.sentences(Scopes(terms_of(example, language))))


@pytest.mark.parametrize(("language", "concern"), BOOKS)
@pytest.mark.parametrize("spelling", [str, respelt])
def test_rules_fire_on_their_examples_and_not_on_their_near_misses(language, concern, spelling):
    wrong = [
        (name, example)
        for name, rule in rulebook(language, concern).items()
        for examples, wanted in ((rule.source.fires, True), (rule.source.quiet, False))
        for example in examples
        if fires(rule, spelling(example), language) != wanted
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"say": "x", "fires": ["x"]}, "unknown field `say`"),
        ({"fires": ["x"]}, "would fire on everything"),
        ({"says": "x", "fires": []}, "length >= 1"),
        ({"says": "x", "fires": ["x"], "unless": {"sentense": "y"}}, "sentense"),
        ({"says": "{no_such_phrase}", "fires": ["x"]}, "no phrase 'no_such_phrase'"),
        ({"says": "m[aä]ngel", "fires": ["x"]}, "umlaut in a character class"),
    ],
)
def test_a_faulty_rule_is_refused_on_load(monkeypatch, source, cause):
    def with_draft(language, concern):
        return {"draft": source} if concern == "rules/draft" else language_data(language, concern)

    monkeypatch.setattr(klausel.lang, "language_data", with_draft)
    with pytest.raises(LanguageFileError, match=cause):
        rulebook("de", "draft")


@pytest.mark.parametrize(
    ("word", "narrowest"),
    [("vier", "sentence"), ("drei", "passage"), ("zwei", "clause"), ("eins", "section"), ("fünf", "terms")],
)
def test_each_scope_reaches_further(word, narrowest):
    text = "Kopf ▸ Nur eins. ¶ Kopf ▸ Dann zwei. Dann drei. Hier vier. ¶ Fuß ▸ Zuletzt fünf."
    widening = ["sentence", "passage", "clause", "section", "terms"]
    rules = {scope: Rule("", RuleSource([text], "hier", needs={scope: word}), "de") for scope in widening}
    assert [scope for scope in widening if fires(rules[scope], text, "de")] == widening[widening.index(narrowest) :]
