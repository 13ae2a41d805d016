import numpy as np
import pytest

from klausel_training import metrics

TRUTH = metrics.indicator([["a"], ["a", "b"], ["b"]], "abc")
FOUND = metrics.indicator([["a"], ["a"], ["c", "b", "unknown"]], "abc")


def test_micro_f1_counts_pairs_and_macro_f1_only_labels_that_occur():
    assert metrics.precision(TRUTH, FOUND) == metrics.recall(TRUTH, FOUND) == metrics.micro_f1(TRUTH, FOUND) == 0.75
    assert metrics.macro_f1(TRUTH, FOUND) == pytest.approx((1 + 2 / 3) / 2)


def test_errors_of_calibration_in_different_bins_do_not_cancel():
    scores = np.array([1.0, 0.95, 0.05, 0.0])
    assert metrics.calibration_error(scores, np.array([True, False, True, False])) == pytest.approx(0.475)
    assert metrics.calibration_error(np.full(4, 0.75), np.array([True, True, True, False])) == 0


def test_the_interval_resamples_documents_not_items():
    right, items = np.repeat([1, 0], 100), np.ones(200)
    assert metrics.ratio_interval(right, items, np.repeat(["good", "bad"], 100)) == (0, 1)
    assert metrics.ratio_interval(right, items, range(200)) == pytest.approx((0.43, 0.57), abs=0.01)


def test_new_wording_ignores_case_numbers_and_punctuation():
    training = ["We deliver within 3 days of your order.", "Cash only"]
    texts = ["(2) WE DELIVER within 14 days, of your order", "We deliver within days of hearing from you", "Cash only."]
    assert metrics.new_wording(texts, training).tolist() == [False, True, False]
