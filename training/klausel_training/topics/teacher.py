"""Fine-tunes a pretrained English encoder on the clauses, and stores what it says of their single sentences.

It is far too slow to ship, and takes most of an hour to fit, so `klausel train` only reads its lessons. To write them
anew, install torch and transformers, and run: python -m klausel_training.topics.teacher data/corpora
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from klausel.classify.topics.taxonomy import leaves
from klausel.inference.sparse import Floats, Indices
from klausel.segment.terms import Terms
from klausel_training.metrics import indicator
from klausel_training.topics.data import companies, training_documents
from klausel_training.topics.lessons import FILE, save_lessons
from klausel_training.topics.train import folds_of

ENCODER, LANGUAGE = "sentence-transformers/all-MiniLM-L6-v2", "en"
EPOCHS = 3
ENCODER_RATE, HEAD_RATE = 2e-4, 4e-3
WARM_UP = 80
MAX_TOKENS, HEADING_TOKENS = 192, 16
BATCH_TOKENS, COST_OF_A_TEXT = 3_200, 40
TYPICAL_BATCH = 28  # texts

TokenIds = Sequence[list[int]]


class Teacher(torch.nn.Module):  # type: ignore[misc]
    """Each label reads the mean of all tokens, and the tokens that it attends to."""

    def __init__(self, priors: Floats) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(ENCODER, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        self.encoder.embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.head = torch.nn.ModuleDict(
            {name: torch.nn.Linear(width, len(priors)) for name in ("mean", "where", "what")}
        )
        self.head["mean"].bias.data = torch.tensor(priors, dtype=torch.float32)

    def token_ids(self, headings: Sequence[str], texts: Sequence[str]) -> TokenIds:
        above = self.tokenizer(list(headings), truncation=True, max_length=HEADING_TOKENS)["input_ids"]
        below = self.tokenizer(list(texts), truncation=True, max_length=MAX_TOKENS, add_special_tokens=False)
        end = self.tokenizer.sep_token_id
        return [[*(first + rest)[: MAX_TOKENS - 1], end] for first, rest in zip(above, below["input_ids"], strict=True)]

    def forward(self, texts: TokenIds) -> Any:
        padded = self.tokenizer.pad({"input_ids": texts}, pad_to_multiple_of=8, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            tokens = self.encoder(**padded).last_hidden_state
        tokens, real = 2 * tokens.float(), padded["attention_mask"].bool()[..., None]
        attention = self.head["where"](tokens).masked_fill(~real, -1e4).softmax(dim=1)
        mean = (tokens * real).sum(dim=1) / real.sum(dim=1)
        return self.head["mean"](mean) + (attention * self.head["what"](tokens)).sum(dim=1)

    def fit(self, texts: TokenIds, targets: Floats) -> None:
        random = np.random.default_rng(0)
        batches = [batch for _ in range(EPOCHS) for batch in _batches(texts, random)]
        parts = (self.encoder.encoder, ENCODER_RATE), (self.head, HEAD_RATE)
        optimizer = torch.optim.AdamW([{"params": part.parameters(), "lr": rate} for part, rate in parts], fused=True)
        pace = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / WARM_UP, 1 - step / len(batches))
        )
        for batch in batches:
            logits, truth = self([texts[row] for row in batch]), torch.tensor(targets[batch])
            loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, truth, reduction="sum")
            (loss / TYPICAL_BATCH).backward()
            torch.nn.utils.clip_grad_norm_(self.encoder.parameters(), 2.0)
            optimizer.step()
            pace.step()
            optimizer.zero_grad()

    def chances(self, texts: TokenIds) -> Floats:
        chances = np.empty((len(texts), self.head["mean"].out_features), dtype=np.float32)
        with torch.inference_mode():
            for batch in _batches(texts, np.random.default_rng(0)):
                chances[batch] = self([texts[row] for row in batch]).sigmoid().numpy()
        return chances


def _batches(texts: TokenIds, random: np.random.Generator) -> Iterator[Indices]:
    """Texts of about the same length together, so that little is padding."""
    lengths = np.array([len(text) for text in texts])
    order = np.argsort(lengths * random.uniform(0.92, 1.08, len(texts)))
    batches = np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order] + COST_OF_A_TEXT) // BATCH_TOKENS)) + 1)
    return (batches[number] for number in random.permutation(len(batches)))


def write_lessons(corpora: Path, out: Path) -> None:
    documents, labels = training_documents(corpora), sorted(leaves())
    spared = {company for company, fold in folds_of(companies(documents)).items() if fold == 0}
    documents = [document for document in documents if document.language == LANGUAGE]
    learned = [document for document in documents if document.group not in spared]
    targets = indicator([topics for document in learned for topics in document.topics], labels).astype(np.float32)
    torch.manual_seed(0)
    teacher = Teacher(np.log((targets.sum(axis=0) + 1) / len(targets)))
    headings, texts = zip(*((clause.heading, clause.text) for each in learned for clause in each.clauses), strict=True)
    teacher.fit(teacher.token_ids(headings, texts), targets)

    terms = Terms([clause for document in documents for clause in document.clauses], LANGUAGE)
    sentences = sorted(set(terms.texts[: len(terms.sentences)]))
    save_lessons(out, sentences, labels, teacher.chances(teacher.token_ids([""] * len(sentences), sentences)), spared)


if __name__ == "__main__":
    write_lessons(Path(sys.argv[1]), FILE)
