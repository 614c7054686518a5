"""The embeddings of concepts' definitions, which tell the senses of a word apart."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import numpy as np

from graphrec.annotation.embeddings import MAX_CHARACTERS, Vector, definition, embed_all, embed_in_batches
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
        text = _text(concept)
        return self._vectors.many([text], partial(self._load, partial(embed_all, mapper=map)))[text]

    def prepare(self, concepts: Iterable[Concept]) -> None:
        """Embed many together, which is quicker."""
        self._vectors.many(map(_text, concepts), partial(self._load, embed_in_batches))

    def _load(self, embed: Callable[[list[str]], Iterable[Vector]], texts: list[str]) -> Mapping[str, Vector]:
        files = self._files
        found = {text: np.frombuffer(stored, np.float32) for text in texts if (stored := files and files.get(text))}
        new = [text for text in texts if text not in found]
        for text, vector in zip(new, embed(new), strict=True):
            found[text] = vector
            if files:
                files.put(text, vector.tobytes())
        return found


def _text(concept: Concept) -> str:
    return definition(concept)[:MAX_CHARACTERS]
