"""What each command loads: little, and nothing of the training extra unless it trains."""

import subprocess
import sys
from pathlib import Path

import pytest

TERMS = Path(__file__).parents[1] / "fixtures" / "cases" / "clean.html"
TRAINING_EXTRA = "gensim joblib keras matplotlib psutil scipy sklearn spacy tensorflow threadpoolctl trafilatura"


def klausel(*arguments, without):
    """Runs in a Python that lacks these modules."""
    hidden = f"import sys; sys.modules.update(dict.fromkeys({without.split()}))"
    program = f"{hidden}; from klausel.cli import main; main()"
    return subprocess.run([sys.executable, "-c", program, *map(str, arguments)], capture_output=True, text=True)


def test_help_lists_all_commands_and_imports_nothing_heavy():
    result = klausel("--help", without=f"numpy flask lxml rich {TRAINING_EXTRA}")
    commands = ("serve", "stop", "analyze", "train", "evaluate", "study", "benchmark")
    assert [name for name in commands if f"  {name} " not in result.stdout] == [], result.stderr


def test_json_needs_only_the_analysis():
    unneeded = "rich jinja2 flask waitress urllib3 pypdfium2 multiprocessing importlib.metadata"
    result = klausel("analyze", "--json", TERMS, without=f"{unneeded} {TRAINING_EXTRA}")
    assert result.returncode == 0 and '"is_terms": true' in result.stdout, result.stdout + result.stderr


@pytest.mark.parametrize("command", ["train", "benchmark"])
def test_a_missing_training_extra_is_named_with_its_install_line(command, tmp_path):
    (tmp_path / "own.csv").write_text("text,topics\n", encoding="utf-8")
    arguments = {
        "train": ["--clauses", tmp_path / "own.csv", "--out", tmp_path],
        "benchmark": [TERMS.parent, "--only", "scaling"],
    }
    result = klausel(command, *arguments[command], without=TRAINING_EXTRA)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert sys.executable in result.stderr and '".[training]"' in result.stderr
