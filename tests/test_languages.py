"""A language is a folder."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import klausel
from klausel.lang import FALLBACK_LANGUAGE, LANGUAGES

PACKAGE = Path(klausel.__file__).parent
OTHERS = [language for language in LANGUAGES if language != FALLBACK_LANGUAGE]
# In these files and tables each language has keys of its own: most hold words to recognise, not messages.
OWN_KEYS = (
    "rules/",
    "vocabulary.",
    "numbers.",
    "parties.toml",
    "sentences-grammar.",
    "countries.",
    "destinations.",
    "facts.toml shown",
)


def files_of(language):
    folder = PACKAGE / "lang" / language
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.toml")}


def keys_in(table, prefix):
    for key, value in table.items():
        yield from keys_in(value, f"{prefix} {key}") if isinstance(value, dict) else [f"{prefix} {key}"]


def message_keys(language):
    tables = {name: tomllib.loads(path.read_text("utf-8")) for name, path in files_of(language).items()}
    return {key for name, table in tables.items() for key in keys_in(table, name) if not key.startswith(OWN_KEYS)}


@pytest.mark.parametrize("language", OTHERS)
def test_it_has_the_same_files_and_messages_as_the_others(language):
    assert files_of(language).keys() == files_of(FALLBACK_LANGUAGE).keys()
    assert message_keys(language) == message_keys(FALLBACK_LANGUAGE) != set()


def test_no_code_names_a_language():
    named = re.compile(rf"""(?<!FALLBACK_LANGUAGE = )["'](?:{"|".join(LANGUAGES)})["']""")
    lines = [(path, line) for path in PACKAGE.rglob("*.py") for line in path.read_text("utf-8").splitlines()]
    assert [f"{path}: {line}" for path, line in lines if named.search(line.partition("# ")[0])] == []


SPEAK_IT = """
from klausel.cli import main
from klausel.limits import UnreadableInputError
from klausel.render.names import all_names
from klausel.web.openapi import as_text

assert UnreadableInputError.because("empty_file").display["nl"] and all_names()["flags"][0]["name"]["nl"]
assert '"nl"' in as_text()
main(["topics"])
"""


def test_a_copied_folder_is_found_by_its_presence(tmp_path):
    """Reading its terms also takes models that were trained on it."""
    languages = shutil.copytree(PACKAGE, tmp_path / "klausel") / "lang"
    topics = shutil.copytree(languages / FALLBACK_LANGUAGE, languages / "nl") / "topics.toml"
    topics.write_text(topics.read_text("utf-8").replace("Delivery", "Levering"), "utf-8")
    dutch = os.environ | {"LC_ALL": "nl_NL.UTF-8"}
    done = subprocess.run([sys.executable, "-c", SPEAK_IT], cwd=tmp_path, env=dutch, capture_output=True)
    assert b"Levering" in done.stdout, done.stderr.decode()
