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
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from klausel.inference.ngrams import Vocabulary
from klausel.inference.tokens import Tokens
from klausel.lang import LANGUAGES
from klausel.limits import UnreadableInputError
from klausel.segment.cues import Title, title_kind
from klausel.segment.features import region_features, role_features, shapes
from klausel.segment.line_scores import ROLES, TEXT_TYPES, LineModel, line_features, line_grams
from klausel.segment.model import Network, ReaderModel
from klausel.segment.roles import OUTSIDE
from klausel_training.corpora import LABELS, documents, read_jsonl
from klausel_training.matrices import to_scipy
from klausel_training.reader import restyle
from klausel_training.reader.examples import Example, examples, kind_of
from klausel_training.reader.foreign_words import FOREIGN_WORDS

SEED = 0
FOLDS = 4
COMMON_WORDS = 400
NETWORKS = 3  # averaged, as one wider network
PROSE = 60  # characters
PROSE_SHARES = {"terms": 1.0, "privacy": 0.25, "other": 0.6}


@dataclass(frozen=True)
class Sample:
    """A line for the wording model."""

    text: str
    document: str
    language: str
    kind: str
    role: str | None = None


def train(corpora: Path, out: Path) -> None:
    learned = [example for example in examples(corpora) if example.split != "test"]
    if all(example.is_terms for example in learned):
        raise UnreadableInputError(f"{corpora} lacks the shop-pages that the reader learns from. Run: klausel data")
    fit(learned, extra_samples(corpora)).save(out)


def extra_samples(corpora: Path) -> list[Sample]:
    """Text that comes without a page: the clauses of AGB-DE, and what we wrote."""
    samples = [
        Sample(clause.text, document.group, document.language, kind_of(topics))
        for document in documents(corpora)
        if document.source == "agb-de" and document.split != "test"
        for clause, topics in zip(document.clauses, document.topics, strict=True)
    ]
    for index, row in enumerate(read_jsonl(LABELS / "written.jsonl") + read_jsonl(LABELS / "not-terms.jsonl")):
        samples.append(
            Sample(row["text"], f"written {index}", row["language"], row.get("kind") or kind_of(row["topics"]))
        )
    return samples


def fold_of(group: str) -> int:
    return zlib.crc32(group.encode()) % FOLDS


def fit(labelled: Sequence[Example], extra: Sequence[Sample]) -> ReaderModel:
    random = Random(SEED)
    sites = [example for example in labelled if example.is_terms and example.name.startswith("shop-pages")]
    samples = list(_samples(labelled))
    region_rows, role_rows = [], []
    for fold in range(FOLDS):
        model = _fit_wording([*(sample for sample in samples if fold_of(sample.document) != fold), *extra])
        held_out_sites = [site for site in sites if fold_of(site.group) == fold] or sites
        held_out = [example for example in labelled if fold_of(example.group) == fold]
        others = [example for example in held_out if not _is_legal(example)]
        for example in (example for example in held_out if example.is_terms):
            for variant in _variants(example, held_out_sites, others, random):
                lines, roles = variant.labelled_lines()
                wording = model.read(lines)
                shape, inside = shapes(lines, wording), np.array(roles) != OUTSIDE
                region_rows.append((region_features(lines, wording, shape, variant.page.parents), inside))
                targets = np.array([ROLES.index(role) for role in roles if role != OUTSIDE])
                role_rows.append((role_features(lines, shape)[inside], targets))
    return ReaderModel(_fit_wording([*samples, *extra]), _fit_network(region_rows), _fit_network(role_rows))


def _is_legal(example: Example) -> bool:
    titles = {title_kind(block.text) for block in example.page.blocks if block.heading_level}
    return example.is_terms or not titles.isdisjoint({Title.PRIVACY, Title.IMPRINT})


def _variants(
    example: Example, sites: Sequence[Example], others: Sequence[Example], random: Random
) -> Iterator[Example]:
    yield example
    styles = [restyle.as_plain_text, restyle.as_soup, restyle.as_tidy_html]
    if example.name.startswith("shop-pages"):  # the only whole pages, so they count more often
        yield from (style(example, random) for style in styles)
        yield restyle.amid_clutter(example, others, random)
    else:
        embedded = restyle.inside_site(example, random.choice(sites))
        yield random.choice(styles)(restyle.amid_clutter(embedded, others, random), random)
    yield from (restyle.as_excerpt(example, random) for _ in range(4))
    if random.random() < 0.08:
        yield restyle.as_wrapped_lines(example, random)


def _samples(labelled: Sequence[Example]) -> Iterator[Sample]:
    for example in labelled:
        lines, roles = example.labelled_lines()
        titles = [line.title for line in lines if line.block.heading_level]
        is_privacy_policy = not example.is_terms and Title.PRIVACY in titles[:3]
        for line, role in zip(lines, roles, strict=True):
            is_prose = len(line.body) > PROSE
            if role != OUTSIDE:
                kind = "privacy" if line.block.text in example.on_privacy else "terms"
                yield Sample(line.body, example.group, example.language, kind, role)
            elif is_privacy_policy and is_prose:
                yield Sample(line.body, example.group, example.language, "privacy")
            elif not (example.is_terms and len(line.body) > 200):  # long ones are often other legal text
                yield Sample(line.body, example.group, example.language, "other")


def _fit_wording(samples: Sequence[Sample]) -> LineModel:
    grams = line_grams(Tokens([sample.text for sample in samples]))
    vocabulary = Vocabulary.fit(grams, np.unique([sample.document for sample in samples], return_inverse=True)[1], 4)
    features = to_scipy(line_features(vocabulary, grams))
    kinds, roles = np.array([sample.kind for sample in samples]), np.array([sample.role or "" for sample in samples])
    balancing = _balancing(samples)
    tasks = [(kinds != "", kinds == kind, balancing) for kind in TEXT_TYPES]
    tasks += [(roles != "", roles == role, np.ones(len(samples))) for role in ROLES]
    fits = [
        LogisticRegression(C=2, solver="liblinear", dual=True, tol=0.1, random_state=SEED).fit(
            features[rows], target[rows], sample_weight=row_weights[rows]
        )
        for rows, target, row_weights in tasks
    ]
    return LineModel(
        vocabulary,
        np.vstack([fit.coef_ for fit in fits]).T.astype(np.float32, order="C"),
        np.concatenate([fit.intercept_ for fit in fits]).astype(np.float32),
        _common_words(samples),
    )


def _balancing(samples: Sequence[Sample]) -> NDArray[np.float64]:
    """Nearly all our prose is terms. Unweighted, the model would take any long line for a clause."""
    cells = [(sample.language, sample.kind) if len(sample.text) > PROSE else None for sample in samples]
    sizes = Counter(cells)
    return np.array([PROSE_SHARES[cell[1]] * sizes[cell[0], "terms"] / sizes[cell] if cell else 1.0 for cell in cells])


def _common_words(samples: Sequence[Sample]) -> NDArray[np.uint64]:
    """The most frequent words of each language's terms, and a last row for all other languages."""
    rows = []
    for language in LANGUAGES:
        texts = [sample.text for sample in samples if sample.language == language and sample.kind == "terms"]
        counts = Counter(Tokens([" ".join(filter(_is_word, text.split())) for text in texts]).word_keys.tolist())
        rows.append(sorted(key for key, _ in counts.most_common(COMMON_WORDS)))
    foreign = Tokens(list(FOREIGN_WORDS.values())).word_keys
    return np.array([*rows, np.sort(np.resize(foreign, COMMON_WORDS))], dtype=np.uint64)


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
