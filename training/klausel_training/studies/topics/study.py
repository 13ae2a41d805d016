"""Runs the thesis's grid and fills the topic study's page."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from klausel.lang import Language
from klausel.report import Clause
from klausel_training.corpora import Document
from klausel_training.studies.cache import Cache
from klausel_training.studies.page import Page
from klausel_training.studies.progress import run_each
from klausel_training.studies.tagging import describe_tagger, tag, tagger_name
from klausel_training.studies.topics import plots, published, tables
from klausel_training.studies.topics.data import SPLITS, Corpus, prepare, quick_sample, split_as_thesis
from klausel_training.studies.topics.results import Result, shipped_result
from klausel_training.studies.topics.runs import Classifier, Runner, page_seconds
from klausel_training.studies.topics.tables import SHIPPED_MODEL
from klausel_training.topics.spreadsheet import read_spreadsheet

SMALLER_CORPUS = 0.6  # the thesis's first version had 3,011 of its 5,020 clauses
QUICK_EPOCHS = 2

_LANGUAGE_NAMES: dict[Language, str] = {"de": "German", "en": "English"}


def study_corpora(documents: Sequence[Document], cache: Cache, page: Page, *, quick: bool) -> None:
    """The whole grid in German, its best three in English, and the shipped model against the best in each."""
    runner = Runner(cache, QUICK_EPOCHS if quick else None)
    chosen = quick_sample(documents) if quick else documents
    corpora = run_each("Lemmas", _LANGUAGE_NAMES, lambda language: prepare(chosen, language, cache))
    level_1 = _level_1(runner, corpora["de"], page)
    german = _results("Level 2", runner, published.LEVEL_2, corpora["de"], 2)
    best_three = sorted(german, key=lambda name: german[name].run.validation_f1 or 0, reverse=True)[:3]
    english = _results("English", runner, best_three, corpora["en"], 2)

    contest = {}
    for (language, corpus), rivals in zip(corpora.items(), (german, english), strict=True):
        best = max(rivals, key=lambda name: rivals[name].f1)  # on test: the hardest comparison for us
        rivals[SHIPPED_MODEL] = shipped_result(corpus, language)
        contest[_LANGUAGE_NAMES[language]] = best, rivals[best], rivals[SHIPPED_MODEL]

    page.blocks["data"] = _describe(corpora, cache)
    page.blocks["summary"] = str(tables.contest(contest))
    _show_level_2(german, level_1, page)
    page.attach("english", tables.scores(english, {}))
    page.attach("english-costs", tables.costs(english))


def study_spreadsheet(path: Path, cache: Cache, page: Page, *, quick: bool) -> None:
    """The whole grid on a user's clauses. The shipped model stays out: their labels need not be ours."""
    runner = Runner(cache, QUICK_EPOCHS if quick else None)
    documents = split_as_thesis(read_spreadsheet(path, own_labels=True))
    language = documents[0].language
    corpus = prepare(quick_sample(documents) if quick else documents, language, cache)
    level_1 = _level_1(runner, corpus, page)
    level_2 = _results("Level 2", runner, published.LEVEL_2, corpus, 2)
    page.blocks["data"] = _describe({language: corpus}, cache)
    page.blocks["summary"] = str(tables.ranking(level_2))
    _show_level_2(level_2, level_1, page)


def _results(title: str, runner: Runner, classifiers: Iterable[str], corpus: Corpus, level: int) -> dict[str, Result]:
    return run_each(title, classifiers, lambda name: Result(corpus, level, runner.run(Classifier(name), corpus, level)))


def _level_1(runner: Runner, corpus: Corpus, page: Page) -> tables.Results:
    """With both ablations, which the thesis ran at this level."""
    smaller = corpus.with_share_of_training(SMALLER_CORPUS)
    whole = _results("Level 1", runner, published.LEVEL_1, corpus, 1)
    small = _results("60% of the data", runner, published.SMALL, smaller, 1)
    bare = _results("60%, without headings", runner, published.SMALL, smaller.without_headings(), 1)
    page.attach("level-1", tables.scores(whole, published.LEVEL_1))
    page.attach("ablations", tables.ablations(bare, small, whole))
    page.attach("small", tables.scores(small, published.SMALL))
    page.attach("small-without-headings", tables.scores(bare, published.SMALL_WITHOUT_PARAGRAPH))
    return whole


def _show_level_2(results: tables.Results, level_1: tables.Results, page: Page) -> None:
    page.attach("level-2", tables.scores(results, published.LEVEL_2))
    page.attach("costs", tables.costs(results))
    page.attach("labels", tables.by_label(results))
    plots.plot_scores(page, results)
    plots.plot_losses(page, {1: level_1, 2: results})


def _describe(corpora: Mapping[Language, Corpus], cache: Cache) -> str:
    lines = []
    for language, corpus in corpora.items():
        splits = zip(SPLITS, corpus, strict=True)
        sizes = ", ".join(f"{name} {len(split.clauses):,} ({len(split.documents):,})" for name, split in splits)
        lines.append(
            f"- **{_LANGUAGE_NAMES[language]}** clauses (documents): {sizes}; {corpus.new_wording.sum():,} of the test "
            f"clauses are new wording. Labels: {len(corpus.labels(1))} at level 1, {len(corpus.labels(2))} at level 2. "
            f"{describe_tagger(language)} They take {1000 * _lemma_seconds(corpus, language, cache):.0f} ms a page."
        )
    return "\n".join(lines)


def _lemma_seconds(corpus: Corpus, language: Language, cache: Cache) -> float:
    def lemmatise(page: Sequence[Clause]) -> object:
        return tag([f"{clause.heading}\n{clause.text}" for clause in page], language)

    inputs = tagger_name(language), corpus.test.fingerprint
    return cache.get("lemma-time", inputs, lambda: page_seconds(lemmatise, corpus.test.originals))
