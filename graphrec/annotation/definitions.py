"""The embeddings of concepts' definitions, which tell the senses of a word apart."""

from functools import partial
from pathlib import Path

import numpy as np

from graphrec.annotation.embeddings import MAX_CHARACTERS, Vector, definition, embed_all
from graphrec.cache import Cache
from graphrec.model import Concept
from graphrec.runtime.file_cache import FileCache

IN_MEMORY = 10_000
ON_DISK = 200 * 2**20  # bytes, for some 30,000
SECONDS = 90 * 86_400


class Definitions:
    """Each is embedded when a text first needs it, and kept in the `folder` for later processes."""

    def __init__(self, folder: Path | None = None) -> None:
        self._vectors = Cache[str, Vector](IN_MEMORY)
        self._files = folder and FileCache(folder, ON_DISK, SECONDS)

    def vector(self, concept: Concept) -> Vector:
        text = definition(concept)[:MAX_CHARACTERS]
        return self._vectors.one(text, partial(self._load, text))

    def _load(self, text: str) -> Vector:
        if stored := self._files and self._files.get(text):
            return np.frombuffer(stored, np.float32)
        [vector] = embed_all([text], map)
        if self._files:
            self._files.put(text, vector.tobytes())
        return vector
