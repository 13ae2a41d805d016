from collections import Counter

from support.clauses import terms_of

from klausel.classify.flags import FlagModel
from klausel.classify.flags.definitions import learned_kinds
from klausel.rules.scopes import Scopes
from klausel_training.flags.examples import written_examples
from klausel_training.flags.measures import figures, tally
from klausel_training.flags.second_stage import fit_second_stage
from klausel_training.flags.train import fit_first_stage


def test_a_model_of_written_sentences_alone_finds_a_flag_after_saving_and_loading(monkeypatch, tmp_path):
    monkeypatch.setattr("klausel_training.flags.train.FOLDS", 2)
    first_stage, held_out = fit_first_stage([each for each in written_examples("de") if each.fold < 2][::3])
    FlagModel({"de": first_stage}, fit_second_stage(held_out)).save(tmp_path)
    terms = terms_of("Wir liefern mit der Post. ¶ Ausschließlicher Gerichtsstand für alle Kunden ist Kiel.", "de")
    found = FlagModel.load(tmp_path).find(Scopes(terms))
    assert [(finding.kind, finding.sentence) for finding in found] == [("forced_court", 1)]


def test_every_kind_has_written_examples_in_german():
    counts = sum(example.flagged.sum(axis=0) for example in written_examples("de"))
    assert [kind for kind, count in zip(learned_kinds(), counts, strict=True) if count < 40] == []


def test_either_opinion_makes_a_flag_right_and_both_make_it_wanted():
    opinions = [{"flat_fee": [1], "no_refund": [4], "indemnity": [7]}, {"flat_fee": [2], "indemnity": [7]}]
    shown = {"flat_fee": [{2}, {9}], "no_refund": [{4}], "arbitration": [{5}], "indemnity": [{8}]}
    counts = Counter(tally(shown, opinions))
    assert figures(counts) == {"labelled": 2, "precision": 0.5, "recall": 0.5, "macro": 0, "placed": 2 / 3}
