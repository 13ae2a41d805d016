"""The one function behind the command line, the paste box and the extension."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from klausel.checkout.links import find_links
from klausel.classify.flags import FlagModel
from klausel.classify.sentence_types import SentenceModel
from klausel.classify.topics import TopicModel
from klausel.formats import Page
from klausel.inference.weights import SHIPPED, ModelError
from klausel.lang import Language
from klausel.report import Report
from klausel.rules.audience import mark_business_only
from klausel.rules.facts import key_facts
from klausel.segment.finder import find_terms
from klausel.segment.model import ReaderModel
from klausel.segment.sentences import split_sentences

Model = TypeVar("Model")


@dataclass(frozen=True, slots=True)
class Models:
    reader: ReaderModel
    topics: TopicModel
    sentences: SentenceModel
    flags: FlagModel

    @classmethod
    def load(cls, folder: Path | None = None) -> "Models":
        """The shipped models, each replaced by the one in `folder` if it has one."""
        own = {path.stem for path in folder.glob("*.npz")} if folder else set()
        if folder and not own & set(cls.__slots__):
            raise ModelError(f"{folder} holds no Klausel model. `klausel train` writes one.")

        def load(name: str, loader: Callable[[Path], Model]) -> Model:
            return loader(folder if folder and name in own else SHIPPED)

        return cls(
            load("reader", ReaderModel.load),
            load("topics", TopicModel.load),
            load("sentences", SentenceModel.load),
            load("flags", FlagModel.load),
        )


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
