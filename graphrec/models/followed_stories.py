"""The stories that a reader follows, each with the later events of its affair."""

from typing import NamedTuple

from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.user import Component
from graphrec.store import stories
from graphrec.store.retrieval import View

NEWEST = 200  # of all their items


class FollowedStory(NamedTuple):
    id: str  # of the item that it was followed by
    title: str


def affair_of(item: Features, split: frozenset[str]) -> str:
    """The key that an item shares with the rest of its affair. `split` are those that the reader took out of theirs."""
    return item.affair if item.affair and item.id not in split else item.id


def _followed(user: UserLoader, _: object) -> dict[str, FollowedStory]:
    """By the ids of their items, newest first."""
    if not (followed := user.corpus.features(user.history.stories).values()):
        return {}
    by_affair = {affair_of(item, user.history.split): FollowedStory(item.id, item.title) for item in followed}
    found = stories.of_affairs(View(user.corpus.database, user.name), by_affair, NEWEST)
    return {ref[0]: by_affair[affair] for affair, ref in found}


FOLLOWED_STORIES = Component(_followed)
