"""The requests and answers of the routes that take a finished report, so that typing needs no new analysis."""

from msgspec import Struct

from klausel.lang import Wording
from klausel.report import Report
from klausel.web.bodies import Question


class AskRequest(Struct):
    report: Report  # as /v1/analyze or /v1/merge gave it
    question: Question


class SuggestionsRequest(Struct):
    report: Report


class SuggestionsAnswer(Struct):
    questions: tuple[Wording, ...]
