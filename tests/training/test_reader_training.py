import pytest

from klausel.limits import UnreadableInputError
from klausel_training.reader.train import train


def test_corpora_without_whole_pages_are_refused(tmp_path):
    with pytest.raises(UnreadableInputError, match="shop-pages"):
        train(tmp_path, tmp_path)
