"""The folders are the pipeline, and a lower one never imports a higher one."""

import ast
from pathlib import Path

import klausel

PACKAGE = Path(klausel.__file__).parent
LOWEST_FIRST = (
    "__init__ lang limits report inference formats segment rules classify questions checkout analysis compare render "
    "install web cli __main__"
).split()


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_names(path):
    """Also those that a function imports late."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import."
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_each_folder_has_its_place():
    assert {part_of(path) for path in PACKAGE.rglob("*.py")} <= set(LOWEST_FIRST)


def test_no_folder_imports_a_higher_one_or_the_training_code():
    breaches = []
    for path in PACKAGE.rglob("*.py"):
        above = LOWEST_FIRST[LOWEST_FIRST.index(part_of(path)) + 1 :]
        forbidden = ("klausel_training.", *(f"klausel.{part}." for part in above))
        breaches += [f"{path}: {name}" for name in imported_names(path) if f"{name}.".startswith(forbidden)]
    assert breaches == []
