"""The meaning of a text as a unit vector, from MiniLM."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphrec.annotation.parallel import Mapper, load_once
from graphrec.model import Concept, Item
from graphrec.runtime.models import embedding_model

type Vector = NDArray[np.float32]

DIMENSIONS = 384
MAX_TOKENS = 128  # what the model was trained on
MAX_CHARACTERS = 8 * MAX_TOKENS
MAX_TAGS = 6


@load_once
def _model() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    weights, vocabulary = embedding_model()
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return tokenizer.compile(), onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])


def embed(text: str) -> Vector:
    return _embed_query(text[:MAX_CHARACTERS])


def _embed(text: str) -> Vector:
    tokenizer, session = _model()
    ids = np.array([tokenizer.encode(text.encode(errors="ignore").decode()).ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return unit(session.run(None, inputs)[0][0].mean(axis=0))


_embed_query = lru_cache(maxsize=30_000)(_embed)
# Items come by the thousand, and would push out the queries and definitions that are asked for again.
_embed_item = lru_cache(maxsize=1000)(_embed)


def embed_all(texts: Sequence[str], mapper: Mapper) -> Iterator[Vector]:
    """One text to a core: a batch is a fifth faster, but would make a text's vector depend on its neighbours."""
    if texts:
        _model()  # in this thread, where a first download can be interrupted
    return mapper(_embed_item, [text[:MAX_CHARACTERS] for text in texts])


def item_text(item: Item) -> str:
    """The text that stands for an item's meaning."""
    parts = item.title, ", ".join(item.tags[:MAX_TAGS]), item.summary or item.content
    return ". ".join(filter(None, parts))[:MAX_CHARACTERS]


def definition(concept: Concept) -> str:
    """The text that stands for a concept's meaning."""
    return f"{concept.label}: {concept.description or ', '.join(concept.aliases[:5])}"


def embed_interest(text: str, concept: Concept | None) -> Vector:
    """A concept's other names can be narrower than it is, so one that the user chose counts beside its definition."""
    if concept is None:
        return embed(text)
    return unit(embed(definition(concept)) + embed(concept.label if text == concept.uri else text))


def unit(vectors: Vector) -> Vector:
    """A vector, or each row of a matrix, at length 1. Zero stays zero."""
    scaled: Vector = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def pack(vector: Vector) -> bytes:
    """One byte to a number, which Neo4j reads ten times as fast as a list."""
    return bytes(np.round(vector * (127 / np.abs(vector).max())).astype(np.int8))


def unpack(packed: Sequence[bytes | None]) -> Vector:
    """A matrix of unit vectors, with zeros for what has no embedding."""
    joined = b"".join(row or bytes(DIMENSIONS) for row in packed)
    return unit(np.frombuffer(joined, dtype=np.int8).reshape(-1, DIMENSIONS).astype(np.float32))
