"""Small tools for turning values into rows."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any


def digest(*values: object) -> str:
    """A short text that changes when any of the values does."""
    return hashlib.blake2b(ascii(values).encode(), digest_size=10).hexdigest()


def native(value: Any) -> Any:
    """Python's own type for one of Neo4j's dates or times. Any other value stays as it is."""
    return value.to_native() if hasattr(value, "to_native") else value


def batched[T](values: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(values)
    while batch := list(islice(iterator, size)):
        yield batch
