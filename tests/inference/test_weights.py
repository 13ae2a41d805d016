import pytest

from klausel.analysis import Models
from klausel.inference.weights import SHIPPED, ModelError, load_arrays, save_arrays


def test_a_newer_format_asks_for_an_update(tmp_path):
    save_arrays(tmp_path / "topics.npz", {}, version=3)
    with pytest.raises(ModelError, match="Update Klausel"):
        load_arrays(tmp_path / "topics.npz", version=2)


@pytest.mark.parametrize("quiet", [False, True])
def test_outdated_files_give_way_to_the_shipped_ones_in_one_line(tmp_path, caplog, quiet):
    for name in ("reader", "sentences"):
        save_arrays(tmp_path / f"{name}.npz", {}, version=0)
    assert Models.load(tmp_path, quiet=quiet).sentences.classifiers
    said = f"Using the shipped models in place of the outdated reader.npz, sentences.npz in {tmp_path}."
    assert caplog.messages == ([] if quiet else [said])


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
