"""The meaning of a text as a unit vector, from MiniLM.

Other languages go through a multilingual model, whose vectors are projected onto MiniLM's so that all can be compared.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import chain, compress
from operator import not_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphrec.annotation.language import is_foreign, item_language, language_of
from graphrec.annotation.multilingual import Encoder
from graphrec.annotation.parallel import Mapper, load_once
from graphrec.model import Concept, Item
from graphrec.runtime.models import embedding_model, has_multilingual_model, multilingual_model
from graphrec.store.rows import batched

type Vector = NDArray[np.float32]

DIMENSIONS = 384
MAX_TOKENS = 128  # what the model was trained on
MAX_CHARACTERS = 8 * MAX_TOKENS
MAX_TAGS = 6
FOREIGN_BATCH = 16  # items
ALIKE = 0.5
PROJECTION = "projection.npy"  # written by scripts/fit_projection.py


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


@load_once
def _multilingual_model() -> Encoder:
    return Encoder(*multilingual_model(), MAX_TOKENS)


@load_once
def _projection() -> Vector:
    return np.asarray(np.load(str(files("graphrec.annotation") / PROJECTION)), np.float32)


def understood(languages: tuple[str, ...]) -> tuple[str, ...]:
    """Those of a graph's languages whose meaning can be read without a download."""
    return languages if languages and has_multilingual_model() else ()


def embed(text: str, languages: tuple[str, ...] = ()) -> Vector:
    """The text is taken for English, unless it is in one of a graph's other `languages`."""
    english = _embed_query(text := text[:MAX_CHARACTERS])
    if not (understood(languages) and is_foreign(text, languages)):
        return english
    foreign = _embed_query(text, True)
    # Dictionaries have names too. If both models read a few words alike, MiniLM knows them, and knows them better.
    return english if language_of(text) == "en" and english @ foreign >= ALIKE else foreign


def multilingual_vectors(texts: Sequence[str]) -> Vector:
    """In the multilingual model's own space."""
    return unit(_multilingual_model().encode(texts))


def projected(vectors: Vector) -> Vector:
    """From the multilingual model's space into MiniLM's."""
    return unit(vectors @ _projection()[:-1] + _projection()[-1])


def _embed(text: str, foreign: bool = False) -> Vector:
    if foreign:
        return projected(multilingual_vectors([text])[0])
    tokenizer, session = _model()
    ids = np.array([tokenizer.encode(text.encode(errors="ignore").decode()).ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return unit(session.run(None, inputs)[0][0].mean(axis=0))


_embed_query = lru_cache(maxsize=2000)(_embed)
# Items come by the thousand, and would push out the queries that are asked for again.
_embed_item = lru_cache(maxsize=1000)(_embed)


def embed_all(texts: Sequence[str], mapper: Mapper) -> Iterator[Vector]:
    """One text to a core: a batch is a fifth faster, but would make a text's vector depend on its neighbours."""
    if texts:
        _model()  # in this thread, where a first download can be interrupted
    return mapper(_embed_item, [text[:MAX_CHARACTERS] for text in texts])


def embed_items(items: Sequence[Item], languages: tuple[str, ...], mapper: Mapper) -> Iterator[Vector]:
    """As `embed_all`, with the multilingual model for the items in these `languages`. That one takes batches."""
    texts, foreign = list(map(item_text, items)), [item_language(item) in languages for item in items]
    english = embed_all(list(compress(texts, map(not_, foreign))), mapper)
    batches = mapper(multilingual_vectors, batched(compress(texts, foreign), FOREIGN_BATCH))
    others = chain.from_iterable(map(projected, batches))
    return (next(others if is_other else english) for is_other in foreign)


def item_text(item: Item) -> str:
    """The text that stands for an item's meaning."""
    parts = item.title, ", ".join(item.tags[:MAX_TAGS]), item.summary or item.content
    return ". ".join(filter(None, parts))[:MAX_CHARACTERS]


def definition(concept: Concept) -> str:
    """The text that stands for a concept's meaning."""
    return f"{concept.label}: {concept.description or ', '.join(concept.aliases[:5])}"


def embed_interest(text: str, concept: Concept | None, languages: tuple[str, ...] = ()) -> Vector:
    """A concept's other names can be narrower than it is, so one that the user chose counts beside its definition."""
    if concept is None:
        return embed(text, languages)
    return unit(embed(definition(concept)) + embed(concept.label if text == concept.uri else text, languages))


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
