"""Scores the reader on sites it has not seen: the whole pages of `shop-pages` have no test split.

python -m klausel_training.reader.cross_validate DATA_FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from klausel.report import Report
from klausel.segment.finder import find_terms
from klausel_training.reader.evaluate import figures
from klausel_training.reader.examples import Example, examples
from klausel_training.reader.line_model import loose_samples
from klausel_training.reader.train import fit
from klausel_training.tables import print_figures

FOLDS = 3


def out_of_fold(corpora: Path) -> Iterator[tuple[Example, Report]]:
    labelled = [example for example in examples(corpora) if example.split != "test"]
    groups, loose = sorted({example.group for example in labelled}), loose_samples(corpora)
    for fold in range(FOLDS):
        held_out = set(groups[fold::FOLDS])
        model = fit([example for example in labelled if example.group not in held_out], loose)
        yield from (
            (example, find_terms(example.page, model, force=True)) for example in labelled if example.group in held_out
        )


if __name__ == "__main__":
    print_figures("reader, out of fold", figures(out_of_fold(Path(sys.argv[1]) / "corpora")))
