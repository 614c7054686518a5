"""Lists each event once: by its best report, with the others folded into it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from graphrec.model import Hit
from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.languages import READ_LANGUAGES
from graphrec.store.retrieval import View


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


def with_other_reports(view: View, items: Sequence[Features], hits: list[Hit]) -> list[Hit]:
    """`items` has one for each hit."""
    if not (stories := {item.story for item in items if item.story}):
        return hits
    reports = view.reports(stories)
    found = (reports.get(item.story or "", ()) for item in items)
    # An item that was split off is not among its story's reports.
    return [
        replace(hit, also=others)
        if len(others := tuple(one for one in story if one.id != hit.item.id)) < len(story)
        else hit
        for story, hit in zip(found, hits, strict=True)
    ]
