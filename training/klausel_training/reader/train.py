"""Trains the page reader: the wording model first, then the networks on its out-of-fold scores."""

import warnings
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier

from klausel.ngrams import Tokens, Vocabulary
from klausel.reading.cues import Title
from klausel.reading.features import region_features, role_features, shapes
from klausel.reading.model import Network, ReaderModel
from klausel.reading.wording import KINDS, ROLES, WordingModel, line_grams
from klausel.report import LANGUAGES
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.reader import restyle
from klausel_training.reader.examples import OUTSIDE, Example, examples

SEED = 0
FOLDS = 4
COMMON_WORDS = 400
NETWORKS = 3  # averaged, as one wider network
WRITTEN_WEIGHT = 6.0  # they are all the English prose that is not terms


@dataclass(frozen=True)
class Sample:
    """A line for the wording model."""

    text: str
    document: str
    language: str
    kind: str
    role: str | None = None
    weight: float = 1.0


def train(corpora: Path, out: Path) -> None:
    fit([example for example in examples(corpora) if example.split != "test"]).save(out)


def fold_of(example: Example) -> int:
    return zlib.crc32(example.group.encode()) % FOLDS


def fit(labelled: Sequence[Example]) -> ReaderModel:
    random = Random(SEED)
    sites = [example for example in labelled if example.is_terms and example.name.startswith("shop-pages")]
    region_rows, role_rows = [], []
    for fold in range(FOLDS):
        model = _fit_wording([example for example in labelled if fold_of(example) != fold])
        held_out_sites = [site for site in sites if fold_of(site) == fold] or sites
        for example in (example for example in labelled if fold_of(example) == fold and example.is_terms):
            for variant in _variants(example, held_out_sites, random):
                lines, roles = variant.labelled_lines()
                wording = model.read(lines)
                shape, inside = shapes(lines, wording), np.array(roles) != OUTSIDE
                region_rows.append((region_features(lines, wording, shape, variant.page.parents), inside))
                targets = np.array([ROLES.index(role) for role in roles if role != OUTSIDE])
                role_rows.append((role_features(lines, shape)[inside], targets))
    return ReaderModel(_fit_wording(labelled), _fit_network(region_rows), _fit_network(role_rows))


def _variants(example: Example, sites: Sequence[Example], random: Random) -> Iterator[Example]:
    yield example
    styles = [restyle.as_plain_text, restyle.as_soup, restyle.as_tidy_html]
    if example.name.startswith("shop-pages"):  # the only whole pages, so they count more often
        yield from (style(example, random) for style in styles)
    else:
        yield random.choice(styles)(restyle.inside_site(example, random.choice(sites)), random)
    if random.random() < 0.08:
        yield restyle.as_wrapped_lines(example, random)


def _samples(labelled: Sequence[Example]) -> Iterator[Sample]:
    for example in labelled:
        lines, roles = example.labelled_lines()
        titles = [line.title for line in lines if line.block.heading_level]
        is_privacy_policy = not example.is_terms and Title.PRIVACY in titles[:3]
        for line, role in zip(lines, roles, strict=True):
            is_prose = len(line.body) > 80
            if role != OUTSIDE:
                kind = "privacy" if line.block.text in example.on_privacy else "terms"
                yield Sample(line.body, example.group, example.language, kind, role)
            elif is_privacy_policy and is_prose:
                yield Sample(line.body, example.group, example.language, "privacy")
            elif not (example.is_terms and len(line.body) > 200):  # long ones are often other legal text
                yield Sample(line.body, example.group, example.language, "other", weight=2.0 if is_prose else 1.0)
    for index, row in enumerate(read_jsonl(LABELS / "written.jsonl")):
        kind = "privacy" if row["topics"] == ["dataProtectionAndProcessing"] else "terms"
        yield Sample(row["text"], f"clause {index}", row["language"], kind)
    for index, row in enumerate(read_jsonl(LABELS / "not-terms.jsonl")):
        yield Sample(row["text"], f"prose {index}", row["language"], row["kind"], weight=WRITTEN_WEIGHT)


def _fit_wording(labelled: Sequence[Example]) -> WordingModel:
    samples = list(_samples(labelled))
    grams = line_grams(Tokens([sample.text for sample in samples]))
    vocabulary = Vocabulary.fit(grams, np.unique([sample.document for sample in samples], return_inverse=True)[1], 4)
    features = vocabulary.tfidf(grams)
    weights = np.array([sample.weight for sample in samples])
    kinds, roles = np.array([sample.kind for sample in samples]), np.array([sample.role or "" for sample in samples])
    tasks = [(kinds != "", kinds == kind) for kind in KINDS] + [(roles != "", roles == role) for role in ROLES]
    fits = [
        SGDClassifier("log_loss", alpha=3e-6, max_iter=12, tol=None, average=True, random_state=SEED).fit(
            features[rows], target[rows], sample_weight=weights[rows]
        )
        for rows, target in tasks
    ]
    return WordingModel(
        vocabulary,
        np.vstack([fit.coef_ for fit in fits]).T.astype(np.float32, order="C"),
        np.concatenate([fit.intercept_ for fit in fits]).astype(np.float32),
        _common_words(samples),
    )


def _common_words(samples: Sequence[Sample]) -> NDArray[np.uint64]:
    """The most frequent words of each language's terms."""
    rows = []
    for language in LANGUAGES:
        texts = [sample.text for sample in samples if sample.language == language and sample.kind == "terms"]
        counts = Counter(Tokens([" ".join(filter(_is_word, text.split())) for text in texts]).word_keys.tolist())
        rows.append(sorted(key for key, _ in counts.most_common(COMMON_WORDS)))
    return np.array(rows, dtype=np.uint64)


def _is_word(token: str) -> bool:
    """Numbers and single letters belong to every language."""
    return len(token) > 1 and token.isalpha()


def _fit_network(rows: Sequence[tuple[NDArray[np.float32], NDArray[np.generic]]]) -> Network:
    features, targets = (np.concatenate(part) for part in zip(*rows, strict=True))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # few epochs are the regulariser
        fits = [
            MLPClassifier((48,), alpha=0.02, batch_size=256, max_iter=10, random_state=SEED + n).fit(features, targets)
            for n in range(NETWORKS)
        ]
    return Network(
        np.hstack([fit.coefs_[0] for fit in fits]),
        np.concatenate([fit.intercepts_[0] for fit in fits]),
        np.vstack([fit.coefs_[1] for fit in fits]) / NETWORKS,
        np.mean([fit.intercepts_[1] for fit in fits], axis=0),
    )
