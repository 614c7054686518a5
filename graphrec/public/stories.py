"""`user.stories`: an event with all its reports. Each method takes the id of any item of the story."""

from collections.abc import Sequence
from dataclasses import dataclass

from graphrec.errors import NotFoundError
from graphrec.model import Item, Step
from graphrec.models.cache import UserLoader
from graphrec.models.features import Features
from graphrec.models.followed_stories import affair_of
from graphrec.public.base import UserScoped
from graphrec.ranking.folding import story_of
from graphrec.ranking.muting import hiding, in_force
from graphrec.ranking.selection import visible_item
from graphrec.store import stories
from graphrec.store.retrieval import View
from graphrec.store.stories import StoryMark

MAX_ITEMS = 2000  # of an affair, the newest
EVENTS = 8  # before a story, and after it
NAMES = 8  # of each kind


@dataclass(frozen=True)
class RelatedEvent:
    item: Item  # its first report
    sources: int


@dataclass(frozen=True)
class Story:
    """Reports and events are in order of time. An item that nobody else has reported is a story of one report."""

    reports: tuple[Item, ...]
    developments: tuple[str, ...]  # the ids of the reports that add facts to those before them
    sources: tuple[str, ...]
    people: tuple[Step, ...]
    organisations: tuple[Step, ...]
    places: tuple[Step, ...]
    subjects: tuple[Step, ...]  # its topics and things
    earlier: tuple[RelatedEvent, ...]  # of the same affair; of many, the most widely covered
    later: tuple[RelatedEvent, ...]
    followed: bool
    muted: bool
    split: bool  # the user took this item out of the story that it was put in


class Stories(UserScoped[str | None]):
    def get(self, item_id: str) -> Story:
        reader = self._reader()
        item, split = visible_item(reader, item_id), reader.history.split
        events = self._events(reader, item)
        own = events.pop(story_of(item, split) or item.id)
        earlier = _most_covered([event for event in reversed(events.values()) if event[0].time < own[0].time])
        later = _most_covered([event for event in events.values() if event[0].time >= own[0].time])
        shown = [*own, *(event[0] for event in (*earlier, *later))]
        cards = reader.corpus.cards(View(self._database, self._user).named(one.id for one in shown), self._user)
        names = stories.names(self._database, [report.id for report in own], NAMES)

        def related(found: list[list[Features]]) -> tuple[RelatedEvent, ...]:
            return tuple(RelatedEvent(cards[event[0].id], _sources(event)) for event in found if event[0].id in cards)

        return Story(
            reports=(reports := tuple(cards[report.id] for report in own if report.id in cards)),
            developments=tuple(report.id for report in own[1:] if report.development),
            sources=tuple(dict.fromkeys(report.source for report in reports if report.source)),
            people=names["person"],
            organisations=names["organisation"],
            places=names["place"],
            subjects=names["subject"],
            earlier=related(earlier),
            later=related(later),
            followed=bool(self._marked(reader, "FOLLOWS_STORY", item)),
            muted=bool(self._marked(reader, "MUTES_STORY", item)),
            split=item.id in split,
        )

    def followed(self) -> list[Item]:
        """The item by which each story was followed."""
        reader = self._reader()
        refs = View(self._database, self._user).named(item for item, _ in reader.history.stories)
        return list(reader.corpus.cards(refs, self._user).values())

    def follow(self, item_id: str) -> None:
        """Put its developments, and the later events of its affair, high on the front page."""
        self._set(item_id, "FOLLOWS_STORY")

    def mute(self, item_id: str) -> None:
        """Hide its reports, and the other events of its affair."""
        self._set(item_id, "MUTES_STORY")

    def unfollow(self, item_id: str) -> None:
        self._remove(item_id, "FOLLOWS_STORY")

    def unmute(self, item_id: str) -> None:
        self._remove(item_id, "MUTES_STORY")

    def split(self, item_id: str) -> None:
        """Take an item out of the story that it was wrongly put in, for this user."""
        stories.mark(self._database, self._writer, visible_item(self._reader(), item_id).id, "SPLIT")

    def rejoin(self, item_id: str) -> None:
        """Undo a split."""
        stories.mark(self._database, self._writer, None, "SPLIT", [visible_item(self._reader(), item_id).id])

    def _set(self, item_id: str, mark: StoryMark) -> None:
        """A story is followed or muted, never both."""
        item = visible_item(reader := self._reader(), item_id)
        replaced = self._marked(reader, "FOLLOWS_STORY", item) + self._marked(reader, "MUTES_STORY", item)
        stories.mark(self._database, self._writer, item.id, mark, replaced)

    def _remove(self, item_id: str, mark: StoryMark) -> None:
        reader = self._reader()
        if not (marked := self._marked(reader, mark, visible_item(reader, item_id))):
            verb = "follow" if mark == "FOLLOWS_STORY" else "mute"
            raise NotFoundError(f"{self._writer} does not {verb} the story of the item {item_id!r}.")
        stories.mark(self._database, self._writer, None, mark, marked)

    def _marked(self, reader: UserLoader, mark: StoryMark, item: Features) -> list[str]:
        """The items of this one's affair that the user has marked."""
        history = reader.history
        muted = (mute.target for mute in history.mutes if mute.kind == "story")
        ids = muted if mark == "MUTES_STORY" else (followed for followed, _ in history.stories)
        found = reader.corpus.read_features(ids).values()
        return [one.id for one in found if affair_of(one, history.split) == affair_of(item, history.split)]

    def _events(self, reader: UserLoader, item: Features) -> dict[str, list[Features]]:
        """The reports of each event of the item's affair. A muted story still has its page, to be unmuted on."""
        muted = hiding(reader, [mute for mute in in_force(reader) if mute.kind != "story"])
        view, split = View(self._database, self._user, muted=muted), reader.history.split
        refs = (ref for _, ref in stories.of_affairs(view, [affair_of(item, split)], MAX_ITEMS))
        events: dict[str, list[Features]] = {}
        for one in sorted(
            (reader.corpus.features(refs) | {item.id: item}).values(), key=lambda one: (one.time, one.id)
        ):
            events.setdefault(story_of(one, split) or one.id, []).append(one)
        return events


def _sources(reports: Sequence[Features]) -> int:
    return len({report.source or report.feed for report in reports})


def _most_covered(events: list[list[Features]]) -> list[list[Features]]:
    """In order of time. Among equals, those that come first are chosen."""
    return sorted(sorted(events, key=lambda event: -_sources(event))[:EVENTS], key=lambda event: event[0].time)
