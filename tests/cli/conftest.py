from importlib import import_module

import pytest
from click.testing import CliRunner
from support.copies import FIXTURES

from klausel.cli import main


@pytest.fixture
def command(models, monkeypatch, tmp_path):
    """Runs `klausel` in a folder that holds old.html and new.html, whose time to cancel is shorter."""
    for name in ("analyze", "compare"):
        monkeypatch.setattr(import_module(f"klausel.cli.{name}"), "load_models", lambda _: models)
    monkeypatch.chdir(tmp_path)
    terms = (FIXTURES / "agb.html").read_text(encoding="utf-8")
    (tmp_path / "old.html").write_text(terms, encoding="utf-8")
    (tmp_path / "new.html").write_text(
        terms.replace("binnen 30", "binnen 14").replace("Hafenweg", "&lt;b>\u202eHafenweg"), encoding="utf-8"
    )

    def run(*arguments, status=0, stdin=None, charset="utf-8"):
        runner = CliRunner(charset, env={"LC_ALL": "en_GB.UTF-8", "COLUMNS": "200"})
        result = runner.invoke(main, arguments, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
