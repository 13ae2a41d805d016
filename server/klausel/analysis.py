"""The one function behind the command line, the paste box and the extension."""

from dataclasses import replace

from klausel.audience import mark_business_only
from klausel.facts import key_facts
from klausel.links import find_links
from klausel.models import Models
from klausel.reading import Page
from klausel.reading.terms import find_terms
from klausel.report import Language, Report
from klausel.sentences import split_sentences


def analyze(page: Page, models: Models, *, force: bool = False, prefer: Language | None = None) -> Report:
    """`force` reads a page that is not terms; `prefer` picks the language on a page that has both."""
    terms = find_terms(page, models.reader, force, prefer)
    language = terms.language
    if language is None or not terms.clauses:
        return replace(terms, links=find_links(page.anchors))
    clauses = split_sentences(terms.clauses, language)
    clauses = models.topics.label(clauses, language)
    clauses = models.sentences.label(clauses, language)
    clauses = mark_business_only(clauses, language)
    facts = key_facts(clauses, language)
    return replace(terms, clauses=models.flags.flag(clauses, language, facts), facts=facts)
