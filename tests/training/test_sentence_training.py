from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs

from klausel.classify.sentence_types.model import Classifier
from klausel.lang import LANGUAGES
from klausel.limits import UnreadableInputError
from klausel.report import Sentence
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.sentences.data import Example, Page, as_terms, document_sentences, written_sentences
from klausel_training.sentences.estimator import own_model
from klausel_training.sentences.evaluate import guess_figures
from klausel_training.sentences.train import fit, threshold, train


def test_a_fitted_model_survives_its_file_and_tells_may_from_may_not():
    written = written_sentences("en")
    sample = [replace(each, origin="sample") for each in written[:500]]
    pages = [Page(f"shop{number}", tuple(sample[number::10])) for number in range(10)]
    fitted = fit(pages, written[500:], "en")
    assert guess_figures("en", list(zip(fitted.sample, fitted.out_of_fold, strict=True)))["en"]["party f1"] > 0.7
    loaded = Classifier.from_arrays(fitted.classifier.to_arrays("en"), "en")
    guesses = loaded.guess(as_terms(map(Example, ["You may paint the lamp.", "You may not paint the lamp."]), "en"))
    assert [each.type for each in guesses] == ["permission", "prohibition"]


def test_training_without_the_corpora_names_the_cause(tmp_path):
    with pytest.raises(UnreadableInputError, match="klausel data"):
        train(tmp_path, tmp_path)


def test_the_threshold_is_the_lowest_score_that_keeps_precision():
    scores = np.linspace(1, 0.6, 41, dtype=np.float32)
    assert threshold(scores, np.arange(41) < 20) == scores[19]
    assert threshold(scores, np.arange(41) % 2 == 0) == np.inf
    assert threshold(scores[:3], np.ones(3, dtype=bool)) == np.inf  # too few to tell


def test_the_worst_error_is_counted():
    ban, right = Example("", type="prohibition", party="customer"), Example("", type="permission", party="customer")
    you_may = Sentence(0, 0, "permission", "customer", 0.9, "you_may")
    figures = guess_figures("de", [(ban, you_may), (right, you_may), (right, structs.replace(you_may, label=None))])
    assert figures["de, labels"]["may for may not"] == 1
    assert figures["de, you_may"] == {"count": 2, "shown": 2, "precision": 0.5, "coverage": 0.5}


def test_labelled_sentences_stand_among_the_unlabelled_ones(tmp_path):
    path = tmp_path / "terms.txt"
    path.write_text("Versand\nWir liefern. Sie zahlen.", encoding="utf-8")
    document = {"source": "own", "language": "de", "headings": [[0, 7]], "clauses": [{"span": [7, 28]}]}
    labelled = [{"span": [18, 28], "type": "duty", "party": "customer", "origin": "sample"}]
    found = [(each.heading, each.text, each.type) for each in document_sentences(path, document, labelled)]
    assert found == [("Versand", "Wir liefern.", ""), ("Versand", "Sie zahlen.", "duty")]
    assert not list(document_sentences(path, document | {"length": 29}, labelled))


def test_extra_labels_come_from_training_documents_only():
    splits = {
        (line["source"], line["path"], line["group"]): line["split"] for line in read_jsonl(LABELS / "topics.jsonl")
    }
    extra = read_jsonl(LABELS / "extra-sentences.jsonl")
    assert {splits[line["source"], line["path"], line["group"]] for line in extra} == {"train"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_types_that_bind_or_free_someone_have_a_party(language):
    personal = {"duty", "indemnity", "permission", "prohibition", "objection"}
    assert {each.type for each in written_sentences(language) if each.party != "none"} == personal


def test_the_estimator_learns_any_set_of_types():
    names = {"permission": "Recht", "prohibition": "Verbot"}
    known = [each for each in written_sentences("de") if each.type in names]
    model = own_model().fit([each.text for each in known], [names[each.type] for each in known])
    assert model.predict(["Der Mieter darf Tiere halten.", "Der Mieter darf keine Tiere halten."]) == [
        "Recht",
        "Verbot",
    ]
