"""The one function behind the command line, the paste box and the extension."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from klausel.checkout.dead_ends import dead_end, is_placeholder, onward_links
from klausel.checkout.links import find_links
from klausel.checkout.merge import joined
from klausel.classify.audience import AudienceModel
from klausel.classify.facts import FactModel
from klausel.classify.flags import FlagModel, with_flags
from klausel.classify.sentence_types import SentenceModel
from klausel.classify.topics import TopicModel
from klausel.formats import Page
from klausel.formats.positions import in_source
from klausel.inference.weights import SHIPPED, ModelError, OutdatedModelError
from klausel.lang import Language
from klausel.questions import QuestionModel
from klausel.report import Reason, Report
from klausel.rules.facts.groups import fact_groups
from klausel.rules.residents import with_residents
from klausel.rules.scopes import Scopes
from klausel.segment.finder import read_terms
from klausel.segment.model import ReaderModel
from klausel.segment.terms import Terms
from klausel.segment.typesetting import with_layout

Model = TypeVar("Model")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Models:
    reader: ReaderModel
    topics: TopicModel
    sentences: SentenceModel
    audience: AudienceModel
    facts: FactModel
    flags: FlagModel
    questions: Callable[[], QuestionModel]  # loaded by the first call, since most analyses come without a question

    @classmethod
    def load(cls, folder: Path | None = None, *, quiet: bool = False) -> "Models":
        """The shipped models, each replaced by the one in `folder` if it has one.

        Only a topic model holds anything of the user's, so only its earlier formats are read. Any other file of an
        earlier format gives way to the shipped one, which is said unless `quiet`.
        """
        own = {path.stem for path in folder.glob("*.npz")} if folder else set()
        if folder and not own & set(cls.__slots__):
            raise ModelError(f"{folder} holds no Klausel model. `klausel train` writes one.")
        outdated = []

        def load(name: str, loader: Callable[[Path], Model]) -> Model:
            if folder and name in own:
                try:
                    return loader(folder)
                except OutdatedModelError:
                    outdated.append(f"{name}.npz")
            return loader(SHIPPED)

        models = cls(
            load("reader", ReaderModel.load),
            load("topics", TopicModel.load),
            load("sentences", SentenceModel.load),
            load("audience", AudienceModel.load),
            load("facts", FactModel.load),
            load("flags", FlagModel.load),
            cache(lambda: load("questions", QuestionModel.load)),
        )
        if outdated and not quiet:
            log.warning("Using the shipped models in place of the outdated %s in %s.", ", ".join(outdated), folder)
        return models


def analyze(
    page: Page,
    models: Models,
    *,
    force: bool = False,
    prefer: Language | None = None,
    country: str | None = None,
    explain: bool = False,
) -> Report:
    """`force` reads a page that is not terms, and `prefer` picks the language on a page that has two.

    `country` is where the shopper lives. With `explain`, each flag and fact says what raised it.
    """
    if page.kept:
        reports = [_understood(report, page, models, country, explain) for report in page.kept]
        return joined(reports) if reports[1:] else reports[0]
    reading = read_terms(page, models.reader, force, prefer)
    report = reading.report if page.only_terms else with_layout(reading)  # a copy of format 1 has lost its layout
    if not force and is_placeholder(report):
        report = Report(is_terms=False, language=report.language, reason=Reason.EMPTY, unread=report.unread)
    if not report.is_terms and (reason := dead_end(page)):
        return Report(is_terms=False, language=report.language, reason=reason, links=find_links(page.anchors))
    if not report.clauses:
        return replace(report, links=find_links(page.anchors), onward=onward_links(page, report))
    return replace(_understood(report, page, models, country, explain), onward=onward_links(page, report))


def _understood(report: Report, page: Page, models: Models, country: str | None, explain: bool) -> Report:
    """From clauses that have only their text and place to all that the models find in them."""
    language = report.language
    if language is None or not report.clauses:
        return report
    terms = Terms(in_source(report.clauses, page.edits), language)
    terms.clauses = models.topics.label(terms)
    terms.clauses = models.sentences.label(terms)
    scopes = Scopes(terms)
    terms.clauses = models.audience.label(scopes)
    if all(clause.business_only for clause in terms.clauses):
        return replace(report, clauses=terms.clauses, audience="businesses")
    terms.clauses = with_residents(scopes)
    facts = models.facts.find(terms, explain=explain)
    clauses = with_flags(scopes, models.flags.find(scopes, facts, explain=explain), facts, country)
    return replace(report, clauses=clauses, facts=facts, fact_groups=fact_groups(facts, clauses))
