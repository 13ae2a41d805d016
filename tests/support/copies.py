from pathlib import Path

from msgspec.structs import replace

from klausel.render.saved_copy import CopyRequest, saved_copy
from klausel.report import Source

FIXTURES = Path(__file__).parents[1] / "fixtures" / "copies"


def sources_of(report, *addresses, kind="terms"):
    counts = [document.count for document in report.each_document()]
    addresses = addresses or ["https://shop.test/agb"] * len(counts)
    return tuple(Source("", addresses[n], kind, sum(counts[:n]), count) for n, count in enumerate(counts))


def copy_html(report, *addresses):
    return saved_copy(CopyRequest(report, sources_of(report, *addresses), "en")).html


def placeless(report):
    """Without the clauses' places in the file, which are all that a copy changes."""
    return replace(report, clauses=tuple(replace(clause, span=(0, 0), edits=()) for clause in report.clauses))


def places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])
