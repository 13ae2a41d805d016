"""The routes under /v1. After a change here or in a type that they name, write docs/openapi.json (see `openapi`)."""

from importlib.metadata import version
from typing import Literal, cast

from flask import request
from msgspec import Struct
from msgspec.structs import asdict

from klausel.analysis import Models, analyze
from klausel.checkout.merge import Merged, MergeRequest, merge
from klausel.checkout.recognition import LinksAnswer, LinksRequest, recognise
from klausel.compare import Comparison, compare
from klausel.compare.revisit import RevisitRequest, Revisits, revisits
from klausel.formats.media_types import MediaType
from klausel.install.command import full_command
from klausel.questions import Search, answered, suggested_questions
from klausel.render.names import Taxonomy, all_names
from klausel.render.saved_copy import CopyRequest, SavedCopy, saved_copy
from klausel.report import Answer, Report
from klausel.web.bodies import AnalyzeQuery, AnalyzeRequest, page_and_options
from klausel.web.questions import AskRequest, SuggestionsAnswer, SuggestionsRequest
from klausel.web.queues import Queues
from klausel.web.routes import Routes, Upload

routes = Routes()


class Health(Struct):
    name: Literal["klausel"]
    version: str
    command: str  # what to type for `klausel` on this computer, quoted for its shell (on Windows, PowerShell)


_HEALTH = Health("klausel", version("klausel"), full_command())


@routes.add("/v1/health")
def health() -> Health:
    """Whether Klausel is running, and its version"""
    return _HEALTH


@routes.add("/v1/taxonomy")
def taxonomy() -> Taxonomy:
    """Names and explanations of all ids, in each language"""
    return cast(Taxonomy, all_names())


class AnalyzeAnswer(Report, frozen=True):
    source: str = "request"  # on the command line, the input's name


@routes.add("/v1/analyze", Upload(AnalyzeRequest, tuple(MediaType), query=AnalyzeQuery))
def analyze_page(models: Models, queues: Queues) -> AnalyzeAnswer:
    """Analyse a page, a text or a file"""
    page, options = queues.by_body(lambda: page_and_options(request))

    def work() -> Report:
        report = analyze(
            page, models, force=options.force, prefer=options.prefer, country=options.country, explain=options.explain
        )
        return answered(report, options.questions, models.questions)

    return AnalyzeAnswer(**asdict(queues.by_text(page, work)))


@routes.add("/v1/ask")
def ask(body: AskRequest, models: Models) -> Answer:
    """The sentences of a report that answer a question"""
    return Search(body.report, models.questions()).answer(body.question)


@routes.add("/v1/suggestions")
def suggest_questions(body: SuggestionsRequest, models: Models) -> SuggestionsAnswer:
    """A few everyday questions that a report's terms answer"""
    return SuggestionsAnswer(suggested_questions(Search(body.report, models.questions())))


@routes.add("/v1/links")
def find_links(body: LinksRequest) -> LinksAnswer:
    """Whether a page is a checkout, and which links lead to its terms"""
    return recognise(body)


@routes.add("/v1/merge")
def merge_reports(body: MergeRequest) -> Merged:
    """Join the reports of one shop's documents"""
    return merge(body.reports, body.copies)


@routes.add("/v1/copy")
def keep_copy(body: CopyRequest) -> SavedCopy:
    """A copy of the terms to keep"""
    return saved_copy(body)


class CompareRequest(Struct):
    old: Report  # answers of /v1/analyze or /v1/merge
    new: Report


@routes.add("/v1/compare")
def compare_reports(body: CompareRequest) -> Comparison:
    """What changed from one version of terms to another"""
    return compare(body.old, body.new)


@routes.add("/v1/revisit")
def revisit_copies(body: RevisitRequest, models: Models) -> Revisits:
    """Which of a shop's kept copies hold the documents of a report, and what changed since"""
    return revisits(body, models)
