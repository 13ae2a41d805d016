import json
import re
import sys
from itertools import product

import pytest
from click.testing import CliRunner

if sys.version_info >= (3, 14):
    pytest.skip("gensim has no wheel for Python 3.14", allow_module_level=True)

from klausel_training.studies import tagging
from klausel_training.studies.command import study
from klausel_training.studies.sentences import data, protocol
from klausel_training.studies.sentences.pipelines import CLASSIFIERS, preprocess
from klausel_training.studies.tagging import Word

PATTERNS = {
    ("Duty", "Pflicht"): "{} muss {} bezahlen.",
    ("Permission", "Recht"): "{} darf {} behalten.",
    ("Prohibition", "Verbot"): "{} darf {} nicht verändern.",
}
SENTENCES = [
    (pattern.format(party, thing), *names)
    for party, thing in product(("Der Mieter", "Der Käufer", "Die Erbin"), ("das Bad", "3 Türen", "den Hof", "es"))
    for names, pattern in PATTERNS.items()
]


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    """The published files' formats and quirks, with sentences of our own."""
    folder = tmp_path / "corpora" / "legal-sentences" / "datasets"
    folder.mkdir(parents=True)
    for taxonomy, header, line, ending in (
        (3, "Funktion;;;Artikel;Text", "{2};;;;{0}", "\r"),
        (6, "Funktion;Subfunktion;;;Text;", "{2};{2};;;{0};", "\r"),
        (9, "Funktion;Text", "{1};{0}", "\n"),
    ):
        content = ending.join([header, *(line.format(*row) for row in SENTENCES)])
        (folder / f"mietrecht_sentences_{taxonomy}_classes.csv").write_bytes(content.encode("utf-8-sig"))

    text, marks, spans = "", [], []
    for sentence, english, german in [*SENTENCES, ("Ort und Datum", "Information", "Null (Not relevant)")]:
        marks.append({"document": "d", "type": german, "start": len(text), "end": len(text) + len(sentence)})
        spans.append(
            {"span": [len("".join(part.split())) for part in (text, text + sentence)], "type": english.lower()}
        )
        text += f"{sentence}\n"
    export = {
        "documents": [{"_id": "d", "plainText": text}],
        "types": [{"_id": name, "name": name} for name in {mark["type"] for mark in marks}],
        "annotations": marks[::-1],
    }
    (folder / "mietrecht_mietverträge_9_classes.json").write_text(json.dumps(export), encoding="utf-8")

    (tmp_path / "corpora" / "terms.txt").write_text(text, encoding="utf-8")
    shop = {"source": "", "path": "terms.txt", "language": "de", "sentences": spans}
    lines = (json.dumps({**shop, "split": split}) for split in ("train", "test"))
    (tmp_path / "sentences.jsonl").write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.setattr(data, "LABELS", tmp_path)
    return tmp_path / "corpora"


def test_all_sources_give_the_same_sentences_in_order_without_the_irrelevant(corpora):
    expected = data.Sentences.of((text, english.lower()) for text, english, _ in SENTENCES)
    assert data.statutes(corpora) == data.rental_agreements(corpora) == data.shop_terms(corpora, "test") == expected
    assert data.statutes(corpora, 3).texts == data.statutes(corpora, 6).texts == expected.texts
    assert data.rental_agreements(corpora, first=2).texts == expected.texts[-2:]


def test_ten_different_splits_hold_out_a_fifth_and_are_seeded():
    sentences = data.Sentences.of((f"{number:03}", "duty") for number in range(100))
    splits = protocol.splits(sentences)
    assert len({test.texts for _, test in splits}) == 10 and splits == protocol.splits(sentences)
    for train, test in splits:
        assert len(test) == 20 and tuple(sorted(train.texts + test.texts)) == sentences.texts
        assert list(train.texts) == sorted(train.texts)


def test_f1_is_weighted_by_type():
    outcome = protocol.Outcome(((("a", "a", "a", "b"), ("a", "a", "a", "a")),))
    assert outcome.f1 == pytest.approx(0.75 * 6 / 7)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([], "er kürzt 5 raten ."),
        (["PRE"], "er kuerzt fuenf raten"),
        (["SWR", "Lemma"], "kürzen 5 rate ."),
        (["POS", "Lemma"], "er_pron kürzen_verb 5_num rate_noun ._punct"),
    ],
)
def test_preprocessing_steps(steps, expected):
    words = [
        Word("Er", "er", "PRON", True),
        Word("kürzt", "kürzen", "VERB", False),
        Word("5", "5", "NUM", False),
        Word("Raten", "Rate", "NOUN", False),
        Word(".", ".", "PUNCT", False),
    ]
    assert preprocess(words, steps) == expected


def test_quick_study_trains_every_classifier_and_says_that_it_had_no_tagger(corpora, tmp_path, monkeypatch):
    monkeypatch.setattr(tagging.spacy.util, "is_package", lambda name: False)
    arguments = ["sentences", "--quick", "--data", tmp_path, "--cache", tmp_path / "cache", "--out", tmp_path / "out"]

    result = CliRunner().invoke(study, list(map(str, arguments)), catch_exceptions=False)

    assert result.exit_code == 0, result.output
    page = (tmp_path / "out" / "study-sentences.md").read_text(encoding="utf-8")
    tables = "".join((tmp_path / "out" / link).read_text("utf-8") for link in re.findall(r"figures/\S+csv", page))
    for classifier, features in product(CLASSIFIERS, ("CV", "TFIDF")):
        assert re.search(rf'"{classifier}, {features}",\d', tables)
    assert re.search(r'"SVM, word2vec",\d', tables) and re.search(r"\| Our own model \| \d", page)
    assert '"SVM, CV",1.000,1.000,' in tables
    assert re.search(r'duty,"(bezahlen|müssen|muss),', tables)
    assert "is not installed" in page and '"SVM, POS + CV",–,–,needs the tagger' in tables
