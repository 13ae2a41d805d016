import csv
import json

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse

from klausel.classify.topics import TopicModel
from klausel.classify.topics.ensemble import Ensemble, Table
from klausel.classify.topics.features import Layout
from klausel.classify.topics.network import VIEWS, Network, in_context
from klausel.classify.topics.taxonomy import entries, leaves
from klausel.inference.tokens import Tokens
from klausel.report import Clause
from klausel.segment.terms import Terms
from klausel_training import commands
from klausel_training.corpora import LABELS, Document, read_jsonl
from klausel_training.matrices import to_scipy
from klausel_training.topics import lessons, train
from klausel_training.topics.examples import Examples
from klausel_training.topics.experts import expert_topics
from klausel_training.topics.lessons import load_lessons, save_lessons
from klausel_training.topics.translations import align

OWN_NAMES = {"prices": "What it costs", "delivery:time": "delivery:time", "userAccount": "userAccount"}
ROWS = [
    (line["text"], OWN_NAMES[line["topics"][0]])
    for line in read_jsonl(LABELS / "written.jsonl")
    if line["language"] == "en" and line["topics"][0] in OWN_NAMES
]


def write_csv(path, rows, header=("text", "topics")):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def run(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def train_into(out, clauses):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("klausel_training.topics.keras_network.MIN_STEPS", 80)
        patch.setattr(train, "FOLDS", 2)
        patch.setattr(train, "MEMBERS", 1)
        return run(commands.train, "--clauses", clauses, "--own-labels", "--out", out)


@pytest.fixture(scope="module")
def clauses(tmp_path_factory):
    named = [(f"Ask Quirinus about prices, {how}.", "What it costs") for how in ("today", "later")]
    return write_csv(tmp_path_factory.mktemp("own") / "clauses.csv", [*ROWS, *named, *named])


@pytest.fixture(scope="module")
def folder(clauses):
    result = train_into(clauses.parent / "model", clauses)
    assert result.exit_code == 0 and "cross-validated" in result.stdout
    return clauses.parent / "model"


def test_learns_a_users_own_labels(folder):
    texts = ["All prices include VAT.", "Delivery takes three working days.", "Keep your account password secret."]
    labelled = TopicModel.load(folder).label(Terms([Clause("Unseen heading", text) for text in texts], "en"))
    assert [clause.topics[0].id for clause in labelled] == list(OWN_NAMES.values())
    assert [clause.group for clause in labelled] == ["general", "delivery", "account"]


def test_the_shipped_model_answers_for_a_language_that_was_not_trained(folder, models):
    german = Terms([Clause("", "Es gilt deutsches Recht.")], "de")
    assert TopicModel.load(folder).label(german) == models.topics.label(german)


def test_a_name_in_two_rows_and_their_copies_is_not_kept(folder):
    words = TopicModel.load(folder).vocabularies[0]
    assert to_scipy(words.tfidf(Tokens(["Quirinus", "prices"]).words(1))).sum(axis=1).tolist() == [0, 1]


def test_training_is_seeded(folder, clauses, tmp_path):
    train_into(tmp_path, clauses)
    with np.load(folder / "topics.npz") as first, np.load(tmp_path / "topics.npz") as second:
        assert all(np.array_equal(first[name], second[name]) for name in first)


def test_evaluates_any_folder_on_any_file(folder, clauses, tmp_path):
    own = json.loads(run(commands.evaluate, "--model", folder, "--clauses", clauses, "--json").stdout)["topics"]["en"]
    assert own["clauses"] == len(ROWS) + 4 and own["micro_f1"] > 0.9
    half_right = write_csv(
        tmp_path / "two.csv",
        [("Es gilt deutsches Recht.", "choiceOfLaw"), ("Die Preise enthalten die Mehrwertsteuer.", "scope")],
    )
    assert run(commands.evaluate, "--clauses", half_right).stdout.splitlines()[1].split()[:3] == ["de", "2", "0.500"]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError("No space left on device")])
def test_a_failed_training_leaves_the_earlier_model_whole(tmp_path, clauses, monkeypatch, failure):
    def fail(documents, out):
        (out / "topics.npz").write_bytes(b"half")
        raise failure

    monkeypatch.setattr(train, "train_on", fail)
    (tmp_path / "topics.npz").write_bytes(b"earlier")
    assert train_into(tmp_path, clauses).exit_code == 1
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("topics.npz", b"earlier")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(*row, number) for number, row in enumerate(ROWS[:10])], "at least 50 clauses"),
        ([(*row, "one") for row in ROWS], "at least 2 documents"),
        ([(text, "prices", text) for text, _ in ROWS], "the same topics"),
    ],
)
def test_too_little_to_learn_from_is_refused(tmp_path, rows, cause):
    result = train_into(tmp_path / "model", write_csv(tmp_path / "few.csv", rows, ("text", "topics", "document")))
    assert result.exit_code == 1 and cause in result.stderr


def test_commands_say_what_is_missing(tmp_path, clauses):
    assert "--out" in run(commands.train, "--clauses", clauses).stderr
    assert "--clauses" in run(commands.train, "--own-labels").stderr
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora" / "stray.txt").touch()
    assert "klausel data" in run(commands.train, "--data", tmp_path, "--out", tmp_path).stderr
    assert "no Klausel model" in run(commands.evaluate, "--model", tmp_path).stderr


def test_the_exported_network_computes_what_keras_does():
    from klausel_training.topics.keras_network import TrainableNetwork

    random = np.random.default_rng(0)
    layout = Layout(np.array([2, 1, 3]), random.random(6, np.float32), np.array([False, True, False]))
    features = sparse.random_array((9, 30), density=0.2, format="csr", dtype=np.float32, random_state=0)
    examples = Examples(features, layout, np.eye(3, 4, dtype=np.float32), np.zeros((6, 4), dtype=np.float32))
    trainable = TrainableNetwork(examples, steps=100)
    for weight in trainable.trainable_weights:
        weight.assign(0.3 * random.normal(size=weight.shape))
    batch = examples.as_batch(np.ones((3, len(VIEWS)), dtype=bool))
    embeddings, network = trainable.exported()
    expected = trainable.logits(*trainable.in_context(batch), batch.owners).numpy()
    assert network(*in_context(features @ embeddings, layout), layout) == pytest.approx(expected, abs=1e-3)


def test_lessons_are_found_by_sentence_and_label(tmp_path):
    save_lessons(tmp_path / "lessons.npz", ["One.", "Two."], ["a", "b"], np.array([[1, 0.2], [0, 0.6]]), spared=[])
    found = load_lessons(tmp_path / "lessons.npz", ["Two.", "Three.", "One."], ["b", "new", "a"])
    expected = [[0.6, np.nan, 0], [np.nan] * 3, [0.2, np.nan, 1]]
    assert found == pytest.approx(np.array(expected), nan_ok=True)


def test_only_companies_that_the_teacher_spared_are_held_out(tmp_path, monkeypatch):
    def uninformed(examples, members):
        width, labels = examples.features.shape[1], examples.targets.shape[1]
        table = Table.rounded(np.zeros((width, labels)), 1)
        shapes = (4 * labels, 2), 2, (labels, 1), (1, labels), (1, labels), labels
        return Ensemble(((table, Network(*map(np.zeros, shapes))),), table, np.zeros(labels))

    monkeypatch.setattr(train, "fit_ensemble", uninformed)
    monkeypatch.setattr(train, "FOLDS", 2)
    documents = [
        Document("shops", "en", f"shop {number}", "train", (Clause("", text),), ((topic,),), {})
        for number, (text, topic) in enumerate(ROWS)
    ]
    save_lessons(tmp_path / "lessons.npz", [ROWS[0][0]], ["userAccount"], np.ones((1, 1)), ["shop 3", "shop 7", "gone"])
    assert train.train_on(documents, tmp_path, tmp_path / "lessons.npz")["en"]["clauses"] == 2


def test_the_shipped_lessons_hold_no_text():
    with np.load(lessons.FILE) as arrays:
        assert arrays["labels"].tolist() == sorted(leaves())
        assert [name for name in arrays if arrays[name].dtype.kind not in "iu"] == ["labels"]


def test_translations_are_matched_past_text_that_only_one_side_has():
    german = [
        "Premium läuft ein Jahr. Danach verlängert sich Premium um jeweils einen Monat.",
        "Nur hier.",
        "Wir übernehmen keine Haftung für Schäden, die dadurch entstehen, dass Sie Ihr Passwort an andere weitergeben.",
    ]
    english = [
        "Term",
        "Premium runs for a year.",
        "After that, Premium renews month by month.",
        "We accept no liability for any damage that arises because you pass your password on to others.",
    ]
    assert align([Clause("", text) for text in german], english) == {0: (1, 3), 2: (3, 4)}


def test_the_mapping_to_the_experts_names_only_our_topics():
    assert set(expert_topics()) <= set(entries())
    assert len(set(expert_topics().values())) == 22
