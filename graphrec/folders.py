"""Folders nest. Each is named by its path, such as `Tech / Python`. Without the spaces, a slash is part of a name."""

from itertools import accumulate

from graphrec import checks

SEPARATOR = " / "


def checked(path: str | None) -> str | None:
    """A path as it is stored, or None for no folder."""
    if not path:
        return None
    names = f" {checks.short_text(path, "A folder's name")} ".replace(SEPARATOR, " /  ").split(SEPARATOR)
    return SEPARATOR.join(filter(None, map(str.strip, names))) or None


def lineage(path: str | None) -> list[str]:
    """The folders around this one, from the outermost, and then itself."""
    return list(accumulate(path.split(SEPARATOR), lambda parent, name: parent + SEPARATOR + name)) if path else []


def parent(path: str | None) -> str | None:
    return SEPARATOR.join((path or "").split(SEPARATOR)[:-1]) or None


def label(path: str) -> str:
    """Its own name, without those of the folders around it."""
    return path.split(SEPARATOR)[-1]


def order(path: str | None) -> list[tuple[str, str]]:
    """A sort key that puts each folder just before those inside it."""
    return [(name.casefold(), name) for name in (path or "").split(SEPARATOR)]
