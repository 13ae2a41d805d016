import subprocess
import sys

import pytest
from click.testing import CliRunner

from klausel_training.studies import command
from klausel_training.studies.cache import Cache
from klausel_training.studies.page import Page, Table, beside


def test_cache_computes_once_for_the_same_inputs(tmp_path):
    assert Cache(tmp_path).get("step", ["a"], lambda: 1) == 1
    assert Cache(tmp_path).get("step", ["a"], lambda: 2) == 1
    assert Cache(tmp_path).get("step", ["b"], lambda: 3) == 3


def test_a_step_interrupted_while_it_is_saved_runs_again(tmp_path):
    class Interrupting:
        def __reduce__(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Cache(tmp_path).get("step", [], Interrupting)
    assert Cache(tmp_path).get("step", [], lambda: 1) == 1


def test_page_replaces_its_blocks_and_keeps_the_prose(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("Vorwort ä\n<!-- one -->\nold\n<!-- /one -->\nAfter\n", encoding="utf-8")
    for _ in range(2):
        Page(path, {"one": str(Table(["a"], [[beside(0.5, 0.25)], ["x|y"]])), "two": "new"}).write()
    text = path.read_text(encoding="utf-8")
    assert text.startswith("Vorwort ä\n") and "\nAfter\n" in text and "old" not in text
    assert "| 0.500 (0.250) |\n| x\\|y |" in text and text.count("new") == 1


@pytest.mark.parametrize(
    "name",
    ["topics", pytest.param("sentences", marks=pytest.mark.skipif(sys.version_info >= (3, 14), reason="no gensim"))],
)
@pytest.mark.parametrize("folder", ["elsewhere", "corpora"])
def test_missing_corpora_say_how_to_get_them(name, folder, tmp_path, monkeypatch):
    (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(command.study, [name, "--data", "."])
    assert result.exit_code == 1 and "klausel data" in result.output


def test_the_command_loads_no_heavy_library():
    code = "import sys, klausel_training.studies.command; sys.exit(bool({'numpy', 'spacy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
