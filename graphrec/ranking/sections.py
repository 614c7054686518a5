"""The sections that a list can keep to: those that items name, and the reader's folders."""

from graphrec import folders
from graphrec.models.cache import UserLoader
from graphrec.models.user import Component
from graphrec.store.retrieval import View


def _sections(user: UserLoader, _: object) -> list[str]:
    return sorted({*View(user.corpus.database, user.name).sections(), *_folders(user)}, key=folders.order)


SECTIONS = Component(_sections)


def section_named(user: UserLoader, name: str | None) -> str | None:
    """An inner folder also goes by its own name, if no other section has that."""
    named = [path for path in _folders(user) if folders.parent(path) and folders.label(path) == name] if name else []
    return named[0] if len(named) == 1 and name not in user[SECTIONS] else name


def _folders(user: UserLoader) -> set[str]:
    return {folder for path in user.history.folders.values() for folder in folders.lineage(path)}
