"""Lists each event once: by its best report, with the others folded into it."""

from collections.abc import Iterable, Sequence

from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.languages import READ_LANGUAGES


def story_of(item: Features, split: frozenset[str]) -> str | None:
    """`split` are the items that the reader took out of their stories."""
    return None if item.id in split else item.story


def folded(items: Sequence[Features], rows: Iterable[int], split: frozenset[str]) -> list[int]:
    """These rows, but only the first of each story."""
    first: dict[str | int, int] = {}
    for row in rows:
        first.setdefault(story_of(items[row], split) or row, row)
    return list(first.values())


def in_read_languages(user: UserLoader, items: Sequence[Features], rows: Sequence[int]) -> list[int]:
    """These rows, less the reports in other languages of stories that have one in a language which the reader reads."""
    if not (user.corpus.revisions.languages and (read := user[READ_LANGUAGES])):
        return list(rows)
    stories = {row: story_of(items[row], user.history.split) for row in rows}
    readable = {story for row, story in stories.items() if story and items[row].language in read}
    return [row for row in rows if items[row].language in read or stories[row] not in readable]
