import re

import pytest

from klausel.classify.topics import taxonomy
from klausel.classify.topics.taxonomy import entries, group_of, groups, leaves
from klausel.lang import LanguageFileError, language_data
from klausel_training.corpora import LABELS


def test_the_leaves_are_those_of_the_labelling_guide():
    table = (LABELS / "GUIDE.md").read_text(encoding="utf-8").partition("## Choosing labels")[0]
    assert sorted(leaves()) == sorted(re.findall(r"^\| `(\S+)`", table, re.MULTILINE))
    assert (len(leaves()), sum(len(group["topics"]) for group in groups())) == (66, 40)


def test_everything_is_worded_in_both_languages():
    for entry in entries().values():
        assert all(entry[field][language] for field in ("name", "about") for language in ("de", "en")), entry["id"]
        assert entry["keywords"], entry["id"]


def test_each_group_has_a_colour_of_its_own():
    colours = {group["colour"] for group in groups()}
    assert len(colours) == len(groups()) == 9
    assert all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in colours)


def test_a_label_has_the_group_of_its_topic():
    labels = ("delivery:time", "delivery", "retentionOfTitle", "a user's own")
    assert list(map(group_of, labels)) == ["delivery", "delivery", "payment", "general"]


def test_a_language_that_misspells_a_topic_is_refused(monkeypatch):
    topics = language_data("en", "topics")["topics"]
    monkeypatch.setitem(topics, "price", topics["prices"])
    monkeypatch.delitem(topics, "prices")
    with pytest.raises(LanguageFileError, match=r"en/topics\.toml.*price, prices"):
        taxonomy._names.__wrapped__("en")
