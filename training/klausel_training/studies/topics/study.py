"""Runs the thesis's grid and fills the topic study's page."""

from collections.abc import Iterable, Sequence

from klausel.report import Clause, Language
from klausel_training.corpora import Document
from klausel_training.studies.cache import Cache
from klausel_training.studies.page import Page
from klausel_training.studies.progress import steps
from klausel_training.studies.tagging import describe_tagger, tag, tagger_name
from klausel_training.studies.topics import plots, published, tables
from klausel_training.studies.topics.data import SPLITS, Corpus, prepare, sample
from klausel_training.studies.topics.results import Result, shipped_result
from klausel_training.studies.topics.runs import Classifier, Runner, page_seconds

SHIPPED_MODEL = "Shipped model"
SMALLER_CORPUS = 0.6  # the thesis's first version had 3,011 of its 5,020 clauses
QUICK_DOCUMENTS = 6
QUICK_EPOCHS = 2

_LANGUAGE_NAMES: dict[Language, str] = {"de": "German", "en": "English"}


def run_study(documents: Sequence[Document], cache: Cache, page: Page, *, quick: bool) -> None:
    runner = Runner(cache, QUICK_EPOCHS if quick else None)

    def results(title: str, classifiers: Iterable[str], corpus: Corpus, level: int) -> dict[str, Result]:
        return {
            name: Result(corpus, level, runner.run(Classifier(name), corpus, level))
            for name in steps(title, classifiers)
        }

    chosen = _quick_sample(documents) if quick else documents
    corpora = {language: prepare(chosen, language, cache) for language in steps("Lemmas", _LANGUAGE_NAMES)}
    german, smaller = corpora["de"], corpora["de"].with_share_of_training(SMALLER_CORPUS)
    level_1 = results("Level 1", published.LEVEL_1, german, 1)
    level_2 = results("Level 2", published.LEVEL_2, german, 2)
    small = results("60% of the data", published.SMALL, smaller, 1)
    small_without_headings = results("60%, without headings", published.SMALL, smaller.without_headings(), 1)
    english = results("English", _ranked(level_2)[:3], corpora["en"], 2)

    contest = {}
    for (language, corpus), rivals in zip(corpora.items(), (level_2, english), strict=True):
        best = _ranked(rivals)[0]
        rivals[SHIPPED_MODEL] = shipped_result(corpus, language)
        contest[_LANGUAGE_NAMES[language]] = best, rivals[best], rivals[SHIPPED_MODEL]

    page.blocks |= {
        "summary": tables.contest(contest),
        "data": "\n".join(_describe(corpus, language, cache) for language, corpus in corpora.items()),
        "level-2": tables.scores(level_2, published.LEVEL_2),
        "costs": tables.costs(level_2),
        "level-1": tables.scores(level_1, published.LEVEL_1),
        "ablations": tables.ablations(small_without_headings, small, level_1),
        "small": tables.scores(small, published.SMALL),
        "small-without-headings": tables.scores(small_without_headings, published.SMALL_WITHOUT_PARAGRAPH),
        "english": f"{tables.scores(english, {})}\n\n{tables.costs(english)}",
        "labels": tables.by_label(level_2),
    }
    plots.plot_scores(page, level_2)
    plots.plot_losses(page, {1: level_1, 2: level_2})
    tables.write_by_label(page.attachment("labels.csv"), level_2)


def _ranked(results: tables.Results) -> list[str]:
    """Best first, on validation: the test split chooses nothing."""
    return sorted(results, key=lambda name: results[name].run.validation_f1 or 0, reverse=True)


def _quick_sample(documents: Sequence[Document]) -> list[Document]:
    parts = (
        [document for document in documents if (document.language, document.split) == (language, split)]
        for language in _LANGUAGE_NAMES
        for split in SPLITS
    )
    return [document for part in parts if part for document in sample(part, QUICK_DOCUMENTS / len(part))]


def _describe(corpus: Corpus, language: Language, cache: Cache) -> str:
    def lemmatise(page: Sequence[Clause]) -> object:
        return tag([f"{clause.heading}\n{clause.text}" for clause in page], language)

    inputs = tagger_name(language), corpus.test.fingerprint
    seconds = cache.get("lemma-time", inputs, lambda: page_seconds(lemmatise, corpus.test.originals))
    sizes = ", ".join(
        f"{name} {len(split.clauses):,} ({len(split.documents)})" for name, split in zip(SPLITS, corpus, strict=True)
    )
    return (
        f"- **{_LANGUAGE_NAMES[language]}** clauses (documents): {sizes}; {corpus.new_wording.sum():,} of the test "
        f"clauses are new wording. Labels: {len(corpus.labels(1))} at level 1, {len(corpus.labels(2))} at level 2. "
        f"{describe_tagger(language)} They take {1000 * seconds:.0f} ms a page."
    )
