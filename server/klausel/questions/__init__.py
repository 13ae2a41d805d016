"""Answers a shopper's question with the shop's own sentences."""

from klausel.questions.model import QuestionModel
from klausel.questions.search import Search, answered
from klausel.questions.suggestions import suggested_questions

__all__ = ["QuestionModel", "Search", "answered", "suggested_questions"]
