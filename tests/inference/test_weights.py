import numpy as np
import pytest

from klausel.analysis import Models
from klausel.inference.weights import FORMAT_VERSION, SHIPPED, ModelError, load_arrays


def test_a_newer_format_asks_for_an_update(tmp_path):
    np.savez(tmp_path / "topics.npz", format_version=FORMAT_VERSION + 1)
    with pytest.raises(ModelError, match="Update Klausel"):
        load_arrays(tmp_path / "topics.npz")


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "topics.npz").write_bytes((SHIPPED / "topics.npz").read_bytes()[:5_000])
    with pytest.raises(ModelError, match=r"topics\.npz"):
        Models.load(tmp_path)


def test_a_folder_without_models_is_refused_rather_than_ignored(tmp_path):
    with pytest.raises(ModelError, match="holds no Klausel model"):
        Models.load(tmp_path)


def test_the_shipped_models_are_small_and_each_has_a_card():
    weights = list(SHIPPED.glob("*.npz"))
    assert sum(path.stat().st_size for path in weights) < 25_000_000
    assert {path.stem for path in weights} == set(Models.__slots__)
    assert all(path.with_suffix(".md").exists() for path in weights)
