import csv
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from klausel.report import Clause
from klausel_training import corpora
from klausel_training.studies import tagging
from klausel_training.studies.cache import Cache
from klausel_training.studies.command import study
from klausel_training.studies.topics import runs
from klausel_training.studies.topics.classical import Logistic, Perceptron
from klausel_training.studies.topics.data import lemmas, prepare, split_as_thesis
from klausel_training.studies.topics.features import Tfidf
from klausel_training.studies.topics.learner import Examples
from klausel_training.studies.topics.mlknn import Mlknn, posteriors
from klausel_training.studies.topics.networks import Lstm, Network
from klausel_training.studies.topics.pipeline import plain_pipeline
from klausel_training.studies.topics.results import Result
from klausel_training.studies.topics.runs import Classifier, Run, Runner
from klausel_training.studies.topics.svc import KernelSvc

TOPICS = {"delivery:time", "delivery:costs", "payment:method", "choiceOfLaw", "retentionOfTitle", "salvatorius"}
SPLIT_OF_DOCUMENT = ("train",) * 6 + ("validation",) * 2 + ("test",) * 2


@pytest.fixture(scope="module", autouse=True)
def without_tagger():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tagging.spacy.util, "is_package", lambda name: False)
        yield


@pytest.fixture(scope="module")
def documents():
    """Our written clauses on a few topics, dealt out into ten documents per language. Each names its topic,
    since so few would share hardly a word."""
    rows = [row for row in corpora.read_jsonl(corpora.LABELS / "written.jsonl") if set(row["topics"]) <= TOPICS]
    random.Random(0).shuffle(rows)
    dealt = defaultdict(list)
    for language in ("de", "en"):
        for number, row in enumerate([row for row in rows if row["language"] == language][:120]):
            dealt[language, number % 10].append(row)
    return [
        corpora.Document(
            "written",
            language,
            str(number),
            SPLIT_OF_DOCUMENT[number],
            tuple(Clause(row["heading"], row["text"] + f" {row['topics'][0].replace(':', '')}" * 3) for row in members),
            tuple(tuple(row["topics"]) for row in members),
            {},
        )
        for (language, number), members in dealt.items()
    ]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return Cache(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def german(documents, cache):
    return prepare(documents, "de", cache)


@pytest.fixture(scope="module")
def examples(german):
    tfidf = Tfidf(german.train.clauses)
    return [Examples(tfidf(split.clauses), split.truth(german.labels(2), 2)) for split in german]


@pytest.mark.filterwarnings("ignore:lbfgs failed to converge")
def test_quick_study_trains_all_ten_and_resumes_from_its_cache(documents, cache, tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(corpora, "documents", lambda folder: documents)
    fit, fitted = Runner._fit, set()

    def fit_each_network_once(runner, classifier, learner, corpus, level):
        is_repeated = isinstance(learner, Network) and classifier in fitted  # Keras takes seconds to set one up
        fitted.add(classifier)
        return fit(runner, classifier, Logistic() if is_repeated else learner, corpus, level)

    monkeypatch.setattr(Runner, "_fit", fit_each_network_once)
    arguments = ["topics", "--quick", "--data", ".", "--cache", str(cache.folder)]

    first = CliRunner().invoke(study, arguments, catch_exceptions=False)

    assert first.exit_code == 0, first.output
    path = cache.folder / "out" / "study-topics.md"
    page = path.read_text(encoding="utf-8")
    level_1, level_2, english = (
        (path.parent / "figures" / f"study-topics-{name}.csv").read_text(encoding="utf-8")
        for name in ("level-1", "level-2", "english")
    )
    assert re.findall(r'^([^,]+),"\d', level_2, re.MULTILINE) == [*Classifier, "Shipped model"]
    assert "LSTM" in level_1 and "Multi-input" not in level_1
    assert len(set(re.findall(r'^([^,]+),"\d', english, re.MULTILINE)) - {"Shipped model"}) == 3
    assert "de_core_news_sm` is not installed" in page
    assert [(path.parent / image).exists() for image in re.findall(r"\((figures/\S+)\)", page)] == [True] * 11
    assert "From a small sample" in page and not Path("docs").exists()

    monkeypatch.setattr(Runner, "_fit", lambda *_: pytest.fail("A finished run was fitted again."))
    assert CliRunner().invoke(study, arguments, catch_exceptions=False).exit_code == 0


def write_csv(path, documents):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = (zip(document.clauses, document.topics, strict=True) for document in documents)
        cells = [[clause.text, ", ".join(f"my-{topic}" for topic in topics)] for row in rows for clause, topics in row]
        csv.writer(file).writerows([["text", "topics"], *cells])
    return ["topics", "--quick", "--clauses", str(path), "--cache", str(path.parent)]


@pytest.mark.filterwarnings("ignore:lbfgs failed to converge")
def test_study_takes_a_users_clauses_and_labels(documents, tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "_learner", lambda *_: Logistic())  # the ten themselves are trained above
    arguments = write_csv(tmp_path / "own.csv", documents[:12])

    result = CliRunner().invoke(study, arguments, catch_exceptions=False)

    assert result.exit_code == 0, result.output
    page = (tmp_path / "out" / "study-topics.md").read_text(encoding="utf-8")
    labels = (tmp_path / "out" / "figures" / "study-topics-labels.csv").read_text(encoding="utf-8")
    assert "my-choiceOfLaw" in labels and "**German**" in page and "Shipped" not in page + labels


def test_too_few_clauses_are_refused(documents, tmp_path):
    result = CliRunner().invoke(study, write_csv(tmp_path / "own.csv", documents[:1]))
    assert result.exit_code == 1 and "needs 100 clauses" in result.output


def test_a_users_documents_get_the_thesis_shares(documents):
    many = [replace(documents[0], group=str(number)) for number in range(50)]
    splits = Counter(document.split for document in split_as_thesis([documents[-1], *many]))
    assert splits == {"train": 34, "validation": 6, "test": 10}


def test_preprocessing_keeps_section_and_euro_signs_only():
    (words,) = tagging.tag(["Die Kosten von 4,90 € für Pakete regelt § 357."], "de")
    assert [lemma for lemma in lemmas(words) if lemma in ("€", "paket", "§")] == ["€", "paket", "§"]
    assert not [lemma for lemma in lemmas(words) if lemma in ("die", "von", "für") or re.search(r"[\d.,]", lemma)]


def test_ablations_change_only_what_they_name(german):
    smaller = german.with_share_of_training(0.5)
    assert len(smaller.train.documents) == 3 and smaller.test == german.test
    bare = german.without_headings().test
    assert bare.clauses == [bare.lemmas[clause.text] for clause in bare.originals] != german.test.clauses
    assert "delivery" in german.labels(1) and "delivery:time" in german.labels(2)


def test_a_missing_split_is_named(documents, cache):
    with pytest.raises(FileNotFoundError, match="no validation documents"):
        prepare([document for document in documents if document.split != "validation"], "de", cache)


def test_shared_kernel_gives_the_plain_svc(examples):
    train, validation, test = examples
    shared = KernelSvc()
    shared.fit(train, validation)
    plain = OneVsRestClassifier(SVC()).fit(*train).decision_function(test.inputs)
    np.testing.assert_allclose(shared.probabilities(test.inputs), shared.calibrate(plain), atol=0.01)
    assert (shared.slopes > 0).all()


def test_plain_pipeline_labels_a_page_as_the_study_does(german, cache):
    texts = [clause.text for clause in german.test.originals if "\n" not in clause.text]
    markup = "<html><body><article>" + "".join(f"<p>{text}</p>" for text in texts) + "</article></body></html>"
    marks = Runner(cache).svc(german, 2).predict([german.test.lemmas[text] for text in texts])
    predict = plain_pipeline(german, "de", cache)
    assert predict(markup) == [np.array(german.labels(2))[row].tolist() for row in marks]
    assert marks.any()
    assert predict("<html></html>") == []


@pytest.mark.parametrize("learner", [KernelSvc(), Logistic(), Mlknn(), Perceptron()], ids=lambda x: type(x).__name__)
def test_a_label_that_training_lacks_is_improbable(examples, learner):
    train, validation, test = (Examples(inputs, np.pad(truth, ((0, 0), (0, 1)))) for inputs, truth in examples)
    learner.fit(train, validation)
    probabilities = learner.probabilities(test.inputs)
    assert probabilities[:, -1].max() < 0.5
    assert probabilities[test.truth].mean() > probabilities[~test.truth].mean()


def test_mlknn_posteriors_follow_bayes_rule():
    truth = np.array([[True], [True], [False], [False], [False]])
    votes = np.array([[1], [1], [1], [0], [0]])
    # Prior 3/7; one vote has likelihood 3/4 with the label and 2/5 without.
    expected = (3 / 7 * 3 / 4) / (3 / 7 * 3 / 4 + 4 / 7 * 2 / 5)
    assert posteriors(votes, truth, k=1, smoothing=1.0)[1, 0] == pytest.approx(expected)


def test_mlknn_separates_clusters():
    truth = np.eye(3, dtype=bool)[np.arange(60) % 3]
    inputs = sparse.csr_matrix(truth + np.random.default_rng(0).normal(0, 0.05, truth.shape))
    learner = Mlknn()
    learner.fit(Examples(inputs[:45], truth[:45]), None)
    assert ((learner.probabilities(inputs[45:]) >= learner.threshold) == truth[45:]).all()


@pytest.mark.filterwarnings("ignore:Layer .* was passed an input with a mask")
def test_lstm_ignores_padding():
    numbers = np.array([[2, 3, 0, 0], [4, 5, 6, 7]], dtype=np.int32)
    both = Examples(numbers, np.eye(2, dtype=bool))
    learner = Lstm(epochs=1, units=4)
    learner.fit(both, both)
    np.testing.assert_allclose(learner.probabilities(numbers)[0], learner.probabilities(numbers[:1])[0], atol=1e-5)


def test_threshold_is_the_one_with_the_best_f1():
    threshold, f1 = Logistic().tune(np.array([[0.25, 0.21]]), np.array([[True, False]]))
    assert 0.21 < threshold <= 0.25 and f1 == 1


def test_training_stops_early_and_keeps_its_best_epoch(examples):
    train, unseen, _ = examples
    validation = Examples(unseen.inputs, np.roll(unseen.truth, 1, axis=0))  # wrong labels, so that the loss turns
    stopped = Perceptron(patience=3)
    stopped.fit(train, validation)
    best, ran = map(int, re.findall(r"\d+", stopped.chosen))
    assert best + 3 <= ran == len(stopped.losses) < stopped.epochs
    shorter = Perceptron(epochs=best, patience=3)
    shorter.fit(train, validation)
    assert (stopped.probabilities(validation.inputs) == shorter.probabilities(validation.inputs)).all()


def test_paired_interval_is_zero_against_itself_and_positive_against_worse(german):
    truth = german.test.truth(german.labels(2), 2)
    halved = truth & (np.arange(len(truth)) % 2 == 0)[:, None]
    perfect, worse = (Result(german, 2, Run(marks, 0.0, 0)) for marks in (truth, halved))
    assert worse.lead_over(worse) == (0, 0, 0)
    lead, low, high = perfect.lead_over(worse)
    assert 0 < low <= lead <= high
    assert (perfect.accuracy, worse.accuracy, worse.precision) == (1, 0.5, 1)
