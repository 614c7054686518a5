"""Makes URIs for concepts that come with a label alone."""

from collections.abc import Container
from itertools import chain, count
from urllib.parse import quote

TAXONOMIES = "urn:graphrec:taxonomy:"


def slug(label: str) -> str:
    """Signs and accents are kept, escaped, so that C, C# and C++ stay apart."""
    return quote("-".join(label.casefold().split()), safe="")


def unused(uri: str, taken: Container[str]) -> str:
    """The URI, numbered if it is taken: labels that differ may have one slug."""
    return next(free for free in chain([uri], (f"{uri}~{n}" for n in count(2))) if free not in taken)
