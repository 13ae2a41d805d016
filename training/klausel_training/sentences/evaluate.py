"""Scores the splitter and the sentence model."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from klausel.classify.sentence_types import SentenceModel
from klausel.classify.sentence_types.labels import LABELS as SHOPPER_LABELS
from klausel.classify.sentence_types.labels import label_of
from klausel.lang import LANGUAGES, Language
from klausel.report import Sentence
from klausel.segment.sentences import sentence_spans
from klausel_training.corpora import LABELS, read_jsonl
from klausel_training.metrics import calibration_error, new_wording
from klausel_training.sentences.data import Example, as_terms, labelled_pages
from klausel_training.sentences.train import FITTED_SPLITS, fit_corpora

Figures = dict[str, float]
Pair = tuple[Example, Sentence]  # the truth and the guess

_WORD_OR_LINE_END = re.compile(r"\w|\n")


def evaluate(corpora: Path, models: Path, split: str) -> dict[str, Figures]:
    """The model was fitted on `train` and `validation`, so `validation` stands for cross-validation over both."""
    model = SentenceModel.load(models)
    rows = {"de, ends inside a line": splitter_figures(corpora, split)}
    for language in LANGUAGES:
        if split == "validation":
            fitted = fit_corpora(corpora, language)
            rows |= guess_figures(f"{language} out of fold", list(zip(fitted.sample, fitted.out_of_fold, strict=True)))
        elif pairs := guesses(model, corpora, language, split):
            rows |= guess_figures(language, pairs)
            if novel := _new_wording(pairs, corpora, language):
                rows[f"{language}, new wording"] = _class_figures(novel)
    return rows


def splitter_figures(corpora: Path, split: str) -> Figures:
    """Against the ends that the authors of `shop-agb` marked. Ends of lines are easy, and are left out."""
    hits = marked = found = 0
    for document in read_jsonl(LABELS / "topics.jsonl"):
        path = corpora / document["source"] / document["path"]
        if document["source"] == "shop-agb" and document["split"] == split and path.exists():
            content = json.loads(path.read_text(encoding="utf-8"))
            theirs = _inside_lines(content["Text"], (mark["end"] for mark in content["Annotations"]))
            ours = _inside_lines(content["Text"], (end for _, end in sentence_spans(content["Text"], "de")))
            hits, marked, found = hits + len(theirs & ours), marked + len(theirs), found + len(ours)
    f1 = 2 * hits / max(1, marked + found)
    return {"count": marked, "precision": hits / max(1, found), "recall": hits / max(1, marked), "f1": f1}


def _inside_lines(text: str, ends: Iterable[int]) -> set[int]:
    """Each end as the start of the next word, since the corpus marks a last word and we its full stop."""
    following = (_WORD_OR_LINE_END.search(text, end) for end in ends)
    return {match.start() for match in following if match and match[0] != "\n"}


def guesses(model: SentenceModel, corpora: Path, language: Language, split: str) -> list[Pair]:
    pairs = []
    for page in labelled_pages(corpora, language, (split,)):
        guessed = zip(page.sentences, model.label(as_terms(page.sentences, language)), strict=True)
        pairs += [(example, clause.sentences[0]) for example, clause in guessed if example.origin == "sample"]
    return pairs


def guess_figures(name: str, pairs: Sequence[Pair]) -> dict[str, Figures]:
    seen = Counter((label_of(truth.type, truth.party), guess.label) for truth, guess in pairs)
    ids = list(SHOPPER_LABELS.values())
    reversals = {
        "may for may not": seen["not_allowed", "you_may"] + seen["limit", "you_may"],
        "need not for must": seen["not_allowed", "you_need_not"] + seen["your_part", "you_need_not"],
    }
    rows = {name: _class_figures(pairs), f"{name}, labels": _label_figures(seen, ids) | reversals}
    return rows | {f"{name}, {each}": _label_figures(seen, [each]) for each in ids}


def _class_figures(pairs: Sequence[Pair]) -> Figures:
    def weighted_f1(field: str) -> float:
        truth, guessed = ([getattr(each, field) for each in side] for side in zip(*pairs, strict=True))
        return float(f1_score(truth, guessed, average="weighted"))

    scores = np.array([guess.score for _, guess in pairs])
    correct = np.array([(truth.type, truth.party) == (guess.type, guess.party) for truth, guess in pairs])
    error = calibration_error(scores, correct)
    return {"count": len(pairs), "type f1": weighted_f1("type"), "party f1": weighted_f1("party"), "ece": error}


def _label_figures(seen: Counter[tuple[str | None, str | None]], ids: Sequence[str]) -> Figures:
    """Coverage is the share of the sentences that deserve one of these labels and are shown the right one."""
    right = sum(seen[each, each] for each in ids)
    deserved = sum(count for (truth, _), count in seen.items() if truth in ids)
    shown = sum(count for (_, guess), count in seen.items() if guess in ids)
    precision = {"precision": right / shown} if shown else {}
    return {"count": deserved, "shown": shown, **precision, "coverage": right / max(1, deserved)}


def _new_wording(pairs: Sequence[Pair], corpora: Path, language: Language) -> list[Pair]:
    pages = labelled_pages(corpora, language, FITTED_SPLITS)
    fitted = (each.text for page in pages for each in page.sentences if each.origin)
    novel = new_wording((truth.text for truth, _ in pairs), fitted)
    return [pair for pair, is_new in zip(pairs, novel, strict=True) if is_new]
