"""Stories, each named by the id of any of its items, and the briefing."""

from graphrec.model import Item
from graphrec.public.stories import Story
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Key, Keys, Name, Page, Pagination, Time
from graphrec.server.state import user
from graphrec.user import Briefing

api = Operations("stories")


@api.operation("POST", "/briefing")
def briefing(
    since: Time | None = None, until: Time | None = None, use: list[Name] | None = None, at: Time | None = None
) -> Briefing:
    """The main events, then the best on each interest. By default it covers the time since the last visit."""
    return user().briefing(since, until, use, at)


@api.operation("POST", "/visits")
def visit(shown: Keys | None = None, at: Time | None = None) -> None:
    """Record that the user is here and has seen these items, which sink from the next visit on."""
    user().visit(shown or (), at)


@api.operation("GET", "/story")
def get_story(item_id: Key) -> Story:
    """An event's reports, the people and places in it, and the earlier and later events of its affair."""
    return user().stories.get(item_id)


@api.operation("GET", "/stories/followed")
def list_followed_stories(asked: Pagination) -> Page[Item]:
    """The item by which each story was followed."""
    return asked.of(user().stories.followed())


@api.operation("PUT", "/stories/followed")
def follow_story(item_id: Key) -> None:
    """Put a story's developments, and the later events of its affair, high on the front page."""
    user().stories.follow(item_id)


@api.operation("DELETE", "/stories/followed")
def unfollow_story(item_id: Key) -> None:
    """Stop following a story."""
    user().stories.unfollow(item_id)


@api.operation("PUT", "/stories/muted")
def mute_story(item_id: Key) -> None:
    """Hide a story's reports, and the other events of its affair."""
    user().stories.mute(item_id)


@api.operation("DELETE", "/stories/muted")
def unmute_story(item_id: Key) -> None:
    """End the mute of a story."""
    user().stories.unmute(item_id)


@api.operation("PUT", "/stories/split")
def split_story(item_id: Key) -> None:
    """Take an item out of the story that it was wrongly put in, for this user."""
    user().stories.split(item_id)


@api.operation("DELETE", "/stories/split")
def rejoin_story(item_id: Key) -> None:
    """Undo a split."""
    user().stories.rejoin(item_id)
