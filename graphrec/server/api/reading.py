"""Rankings, items and concepts."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from graphrec.model import Concept, Hit, Item, ListedItem, Mention
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import (
    MAX_PAGE,
    Key,
    Limit,
    Listing,
    OwnSearch,
    Page,
    Pagination,
    Ranking,
    Recommendation,
    Subject,
    Text,
)
from graphrec.server.state import user
from graphrec.user import Selected

api = Operations("reading")


@dataclass
class Annotation:
    mentions: list[Mention]


@api.operation("POST", "/search")
def search(asked: OwnSearch) -> Page[Hit]:
    """The items that match, personally ranked. Records nothing."""
    return asked.page(user().search(**asked.arguments()))


@api.operation("GET", "/suggestions")
def suggest(text: Text, limit: Limit = 5) -> Page[str]:
    """Ways to finish a query."""
    return Page(user().suggest(text, limit), None)


@api.operation("GET", "/preview")
def preview(expression: Text, limit: Limit = 5) -> Selected:
    """What a mute or an alert would match. Stores nothing."""
    return user().preview(expression, limit)


@api.operation("POST", "/recommend")
def recommend(asked: Recommendation) -> Page[Hit]:
    """The best unread items."""
    return asked.page(user().recommend(**asked.arguments()))


@api.operation("POST", "/rank")
def rank(asked: Ranking, item_ids: Annotated[list[Key], Field(max_length=MAX_PAGE)]) -> Page[Hit]:
    """Exactly these items, best first."""
    return Page(user().rank(**asked.arguments()), None)


@api.operation("GET", "/items")
def list_items(asked: Listing) -> Page[ListedItem]:
    """Every item that matches, newest first, with nothing ranked, muted or folded."""
    return asked.of(user().items(**asked.arguments("limit", "offset")))


@api.operation("GET", "/item")
def get_item(id: Key) -> Item:
    """One item."""
    return user().item(id)


@api.operation("GET", "/sections")
def list_sections(asked: Pagination) -> Page[str]:
    """The sections that a list can keep to."""
    return asked.of(user().sections())


@api.operation("GET", "/concepts")
def find_concepts(text: Subject, limit: Limit = 10) -> Page[Concept]:
    """Concepts by name, best first, forgiving typing errors."""
    return Page(user().find_concepts(text, limit), None)


@api.operation("POST", "/annotate")
def annotate(text: str) -> Annotation:
    """Where a text names concepts. Stores nothing."""
    return Annotation(user().annotate(text))
