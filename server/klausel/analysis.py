"""The one function behind the command line, the paste box and the extension."""

from klausel.models import Models
from klausel.reading import Page
from klausel.reading.terms import find_terms
from klausel.report import Language, Report


def analyze(page: Page, models: Models, *, force: bool = False, prefer: Language | None = None) -> Report:
    return find_terms(page, force)
