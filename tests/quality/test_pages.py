"""Floors for the scores on the saved pages, as they are and in other markup."""

from html import escape

import pytest
from support import markup

from klausel.analysis import analyze
from klausel.formats import read_html, read_text
from klausel_training.pages import measures
from klausel_training.pages.evaluate import SavedPage, saved_pages

pytestmark = pytest.mark.quality

FLOORS = {
    "de": {"detection": 0.985, "coverage": 0.99, "purity": 0.985, "boundaries": 0.95, "topics_l2": 0.85},
    "en": {"detection": 0.97, "coverage": 0.99, "purity": 0.99, "boundaries": 0.97, "topics_l2": 0.825},
}
LARGEST_DROP = 0.02
MISLABELLED = "de-t26"  # its labelled clauses are menu items, so no page of terms can be built from them


@pytest.fixture(scope="module")
def saved(data):
    return saved_pages(data)


@pytest.fixture(scope="module")
def figures(models):
    return lambda entries, read: measures.figures((entry.labels, analyze(read(entry), models)) for entry in entries)


@pytest.mark.parametrize("language", FLOORS)
def test_saved_pages(figures, saved, language):
    entries = [entry for entry in saved if entry.language == language]
    reached = figures(entries, SavedPage.read)
    assert {name: reached[name] for name, floor in FLOORS[language].items() if reached[name] < floor} == {}


def terms_of(entry):
    return [(clause.heading, clause.text) for clause in entry.labels.clauses], entry.language


@pytest.fixture(scope="module")
def drops(figures, saved):
    """The figures that a way of presenting the labelled terms lowers too far, against a plain page."""
    entries = [entry for entry in saved if entry.kind == "terms" and entry.path.stem != MISLABELLED]
    plain = figures(entries, lambda entry: read_html(markup.plain(*terms_of(entry))))

    def drops(read):
        reached = figures(entries, read)
        return {name: (plain[name], reached[name]) for name in plain if plain[name] - reached[name] > LARGEST_DROP}

    return drops


@pytest.mark.parametrize("form", markup.HTML_FORMS)
def test_markup_forms(drops, form):
    assert drops(lambda entry: read_html(form(*terms_of(entry)))) == {}


def test_hard_wrapped_text(drops):
    assert drops(lambda entry: read_text(markup.hard_wrapped(*terms_of(entry)))) == {}


def test_beside_a_translation(drops, saved):
    def size(entry):
        return sum(len(clause.text) for clause in entry.labels.clauses)

    def read(entry):
        others = [other for other in saved if other.kind == "terms" and other.language != entry.language]
        other = min(others, key=lambda other: abs(size(other) - size(entry)))
        both = markup.article(*terms_of(entry)) + markup.article(*terms_of(other))
        return read_html(markup.page(both, entry.language))

    assert drops(read) == {}


@pytest.mark.parametrize("title_tag", ["h1", "h2"])
@pytest.mark.parametrize("terms_first", [True, False])
def test_beside_privacy_policy_and_imprint(drops, saved, title_tag, terms_first):
    titles = {
        ("privacy", "de"): "Datenschutzerklärung",
        ("imprint", "de"): "Impressum",
        ("privacy", "en"): "Privacy Policy",
    }

    def neighbour(kind, language, turn):
        pages = [entry for entry in saved if (entry.kind, entry.language) == (kind, language)]
        blocks = pages[turn % len(pages)].read().blocks
        tagged = [
            ("h2" if b.heading_level else "p", escape(b.text))
            for b in blocks
            if b.linked < 0.5 and b.heading_level != 1
        ]
        return f"<{title_tag}>{titles[kind, language]}</{title_tag}>" + "".join(
            f"<{t}>{text}</{t}>" for t, text in tagged
        )

    def read(entry):
        others = "".join(neighbour(*key, saved.index(entry)) for key in titles if key[1] == entry.language)
        terms = markup.article(*terms_of(entry))
        return read_html(markup.page(terms + others if terms_first else others + terms, entry.language, "Rechtliches"))

    assert drops(read) == {}
