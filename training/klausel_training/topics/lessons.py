"""What the teacher says of each training sentence by itself. The labels name only a whole clause's topics.

The file holds no text: a sentence is known by its checksum, and one that is cut otherwise just has no lesson.
Lessons carry the labels that the teacher has learned into any fold, so it spares some companies for calibration.
"""

import zlib
from collections.abc import Iterable, Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from klausel.inference.sparse import Floats
from klausel.inference.weights import Arrays, load_arrays, save_arrays
from klausel_training.corpora import LABELS

FILE = LABELS / "topic-lessons.npz"
VERSION = 1

_KEPT = 4  # topics per sentence
_STEPS = 255


def save_lessons(
    path: Path, sentences: Sequence[str], labels: Sequence[str], chances: Floats, spared: Iterable[str]
) -> None:
    checksums, rows = np.unique(_checksums(sentences), return_index=True)
    topics = np.argsort(-chances[rows], axis=1)[:, :_KEPT]
    steps = np.rint(_STEPS * np.take_along_axis(chances[rows], topics, axis=1))
    arrays: Arrays = {
        "labels": np.array(labels),
        "checksums": checksums,
        "topics": topics.astype(np.uint8),
        "chances": steps.astype(np.uint8),
        "spared": np.unique(_checksums(spared)),
    }
    save_arrays(path, arrays, VERSION)


def load_lessons(path: Path, sentences: Sequence[str], labels: Sequence[str]) -> Floats:
    """A chance per sentence and label; NaN where the teacher has not seen the sentence or does not know the label."""
    arrays, checksums = load_arrays(path, VERSION), _checksums(sentences)
    rows = np.searchsorted(arrays["checksums"], checksums).clip(max=len(arrays["checksums"]) - 1)
    columns = {label: column for column, label in enumerate(arrays["labels"].tolist())}
    chances = np.zeros((len(sentences), len(columns) + 1), dtype=np.float32)
    np.put_along_axis(chances, arrays["topics"][rows], arrays["chances"][rows] / _STEPS, axis=1)
    chances[arrays["checksums"][rows] != checksums] = chances[:, -1] = np.nan
    return chances[:, [columns.get(label, -1) for label in labels]]


def spared_companies(path: Path, companies: Sequence[str]) -> list[str]:
    """Those of them from which the teacher has learned nothing."""
    return list(compress(companies, np.isin(_checksums(companies), load_arrays(path, VERSION)["spared"])))


def _checksums(texts: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(text.encode()) for text in texts], dtype=np.uint32)
