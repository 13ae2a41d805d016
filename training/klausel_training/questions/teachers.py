"""The public sentence encoders that the word vectors learn from. They are fetched by name, and never shipped."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from klausel.inference.sparse import Floats
from klausel.questions.lexicon import unit
from klausel_training.networks import load_keras

PIVOT_LANGUAGE = "en"
PIVOT_TEACHER = "sentence-transformers/all-MiniLM-L6-v2"  # much the better at finding answers, but only in English
MULTILINGUAL_TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_LONGEST = 96  # tokens
_TOKENS_PER_BATCH = 800


def encode(teacher: str, texts: Sequence[str]) -> Floats:
    """A unit vector for each. Texts of one length go together, so that none needs padding."""
    tokenizer, network, width = _load(teacher)
    tokens = [encoding.ids for encoding in tokenizer.encode_batch(list(texts))]
    lengths, vectors = np.array(list(map(len, tokens))), np.zeros((len(texts), width), dtype=np.float32)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, max(1, len(alike) * length // _TOKENS_PER_BATCH)):
            vectors[batch] = network(np.array([tokens[row] for row in batch], dtype=np.int32))
    return unit(vectors)


@cache
def _load(teacher: str) -> tuple[Any, Any, int]:
    ops = load_keras().ops
    import tensorflow as tf
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(hf_hub_download(teacher, "tokenizer.json"))
    tokenizer.padding, tokenizer.truncation = None, Truncation(_LONGEST)
    shape = json.loads(Path(hf_hub_download(teacher, "config.json")).read_text(encoding="utf-8"))
    stored = load_file(hf_hub_download(teacher, "model.safetensors"))
    weights = {name: tf.Variable(array, trainable=False) for name, array in stored.items()}
    width, heads = shape["hidden_size"], shape["num_attention_heads"]

    def dense(states: Any, name: str) -> Any:
        return tf.matmul(states, weights[f"{name}.weight"], transpose_b=True) + weights[f"{name}.bias"]

    def normalised(states: Any, name: str) -> Any:
        scale, shift = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return ops.layer_normalization(states, scale, shift, epsilon=shape["layer_norm_eps"])

    def bert(tokens: Any) -> Any:
        """Its forward pass is shorter than the way to PyTorch, which nothing else here needs."""
        texts, length = ops.shape(tokens)
        states = tf.gather(weights["embeddings.word_embeddings.weight"], tokens)
        states += weights["embeddings.position_embeddings.weight"][:length]
        states += weights["embeddings.token_type_embeddings.weight"][0]
        states = normalised(ops.reshape(states, (-1, width)), "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(shape["num_hidden_layers"])):
            parts = (dense(states, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
            attended = ops.dot_product_attention(
                *(ops.reshape(p, (texts, length, heads, width // heads)) for p in parts)
            )
            states += dense(ops.reshape(attended, (-1, width)), f"{layer}.attention.output.dense")
            states = normalised(states, f"{layer}.attention.output")
            hidden = ops.gelu(dense(states, f"{layer}.intermediate.dense"), approximate=False)
            states = normalised(states + dense(hidden, f"{layer}.output.dense"), f"{layer}.output")
        return ops.mean(ops.reshape(states, (texts, length, width)), axis=1)

    return tokenizer.compile(), tf.function(bert, input_signature=[tf.TensorSpec([None, None], tf.int32)]), width
