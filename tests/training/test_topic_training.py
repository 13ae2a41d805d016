import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from klausel.classify.topics import TopicModel
from klausel.classify.topics.features import Layout
from klausel.classify.topics.network import Network, in_context
from klausel.classify.topics.taxonomy import entries
from klausel.inference.tokens import Tokens
from klausel.report import Clause
from klausel.segment.terms import Terms
from klausel_training import commands
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.matrices import to_scipy
from klausel_training.topics import fitting, train
from klausel_training.topics.experts import expert_topics
from klausel_training.topics.gradients import before_context, gradients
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
        patch.setattr(fitting, "MIN_STEPS", 60)
        patch.setattr(fitting, "HIDDEN", 16)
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
        ([(*row, number % 2) for number, row in enumerate(ROWS)], "at least 5 documents"),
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


def test_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    layout = Layout(np.array([2, 1, 3]), random.random(6), np.array([False, True, False]))
    network = Network(*(random.normal(size=shape) for shape in [(8, 10), 10, (2, 5), (5, 4), (5, 4), 4]))
    embedded, targets = random.normal(size=(9, 2)), random.integers(2, size=(3, 4))

    def loss(network, embedded):
        logits = network(*in_context(embedded, layout), layout).logits
        return (np.logaddexp(0, logits) - targets * logits).sum() / 3

    slope = gradients(network, *in_context(embedded, layout), layout, targets)
    for name in Network.__slots__:
        step = 1e-7 * random.normal(size=getattr(network, name).shape)
        change = loss(replace(network, **{name: getattr(network, name) + step}), embedded) - loss(network, embedded)
        assert change == pytest.approx((getattr(slope.network, name) * step).sum(), rel=1e-4), name
    step = 1e-7 * random.normal(size=embedded.shape)
    expected = (before_context(slope.sentences, slope.views, layout) * step).sum()
    assert loss(network, embedded + step) - loss(network, embedded) == pytest.approx(expected, rel=1e-4)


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
