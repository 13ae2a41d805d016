"""Trains the page reader: the model of a line's words first, then the networks on its out-of-fold scores."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from klausel.inference.dense import DenseNetwork
from klausel.inference.sparse import Floats, Indices
from klausel.install.command import command
from klausel.limits import UnreadableInputError
from klausel.segment.cues import Title
from klausel.segment.features import region_features, role_features
from klausel.segment.layout import Layout
from klausel.segment.line_scores import LineModel
from klausel.segment.model import ReaderModel
from klausel.segment.roles import LEARNED_ROLES
from klausel_training.networks import fit_dense
from klausel_training.reader import restyle
from klausel_training.reader.examples import Example, examples
from klausel_training.reader.line_model import Sample, fit_lines, loose_samples, page_samples

SEED = 0
FOLDS = 3
STEPS = 4_000
LINES_PER_PAGE = 120  # drawn from each, so that a platform's long terms count no more than a shop's


class Rows(NamedTuple):
    """What a network learns from one page."""

    features: Floats
    targets: Indices


def train(corpora: Path, out: Path) -> None:
    learned = [example for example in examples(corpora) if example.split != "test"]
    if all(example.has_clauses for example in learned):
        raise UnreadableInputError(f"{corpora} lacks the reader's shop-pages. Run: {command('data')}")
    fit(learned, loose_samples(corpora)).save(out)


def fold_of(group: str) -> int:
    return zlib.crc32(group.encode()) % FOLDS


def fit(labelled: Sequence[Example], loose: Sequence[Sample]) -> ReaderModel:
    samples = [sample for example in labelled for sample in page_samples(example)]
    rows: list[tuple[Rows, Rows]] = []
    for fold in range(FOLDS):
        model = fit_lines([*(sample for sample in samples if fold_of(sample.document) != fold), *loose], SEED)
        rows += network_rows([example for example in labelled if fold_of(example.group) == fold], model)
    return ReaderModel(fit_lines([*samples, *loose], SEED), *fit_networks(rows))


def network_rows(held_out: Sequence[Example], model: LineModel) -> Iterator[tuple[Rows, Rows]]:
    """For the region network and for that of the roles."""
    random = Random(SEED)
    sites = [example for example in held_out if example.has_clauses and example.is_whole_page]
    others = [example for example in held_out if not _is_legal(example)]

    def drawn(rows: np.ndarray) -> list[int]:
        return random.sample(rows.tolist(), min(len(rows), LINES_PER_PAGE))

    for example in (example for example in held_out if example.has_clauses):
        for variant in _variants(example, sites, others, random):
            lines, roles = variant.labelled_lines()
            layout, inside = Layout.of(variant.page, lines, model), np.array([role is not None for role in roles])
            if inside.any():
                targets = np.array([LEARNED_ROLES.index(role) for role in roles if role])
                of_page = drawn(np.arange(len(lines)))
                of_terms = drawn(np.flatnonzero([not line.is_piece for line in layout[inside].lines]))
                yield (
                    Rows(region_features(layout)[of_page], inside[of_page, None].astype(np.intp)),
                    Rows(role_features(layout[inside])[of_terms], targets[of_terms]),
                )


def fit_networks(rows: Sequence[tuple[Rows, Rows]]) -> tuple[DenseNetwork, DenseNetwork]:
    def fitted(pages: Sequence[Rows]) -> DenseNetwork:
        features, targets = (np.concatenate(part) for part in zip(*pages, strict=True))
        return fit_dense(features, targets, [64], steps=STEPS, rate=0.005, decay=0.1, dropout=0.25, seed=SEED)

    return fitted([region for region, _ in rows]), fitted([role for _, role in rows])


def _is_legal(example: Example) -> bool:
    if example.has_clauses:
        return True
    titles = {line.title for line in example.labelled_lines()[0] if line.block.heading_level}
    return not titles.isdisjoint({Title.PRIVACY, Title.IMPRINT})


def _variants(
    example: Example, sites: Sequence[Example], others: Sequence[Example], random: Random
) -> Iterator[Example]:
    yield example
    styles = [restyle.as_plain_text, restyle.as_soup, restyle.as_tidy_html]
    if example.is_whole_page:  # they are few, so they count more often
        yield from (style(example, random) for style in styles)
        yield restyle.amid_clutter(example, others, random)
    else:
        embedded = restyle.inside_site(example, random.choice(sites))
        yield random.choice(styles)(restyle.amid_clutter(embedded, others, random), random)
    yield from (restyle.as_excerpt(example, random) for _ in range(4))
    if random.random() < 0.08:
        yield restyle.as_wrapped_lines(example, random)
