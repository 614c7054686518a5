"""Rankings, items and concepts."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from graphrec.model import Concept, Hit, Item, Mention
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import (
    MAX_PAGE,
    Key,
    Limit,
    Listing,
    Page,
    Pagination,
    Ranking,
    Recommendation,
    Search,
    Subject,
)
from graphrec.server.state import user

api = Operations("reading")


@dataclass
class Annotation:
    mentions: list[Mention]


@api.operation("POST", "/search")
def search(asked: Search) -> Page[Hit]:
    """The items that match, personally ranked. Records nothing."""
    return asked.page(user().search(**asked.arguments()))


@api.operation("POST", "/recommend")
def recommend(asked: Recommendation) -> Page[Hit]:
    """The best unread items."""
    return asked.page(user().recommend(**asked.arguments()))


@api.operation("POST", "/rank")
def rank(asked: Ranking, item_ids: Annotated[list[Key], Field(max_length=MAX_PAGE)]) -> Page[Hit]:
    """Exactly these items, best first."""
    return Page(user().rank(**asked.arguments()), None)


@api.operation("GET", "/items")
def list_items(asked: Listing) -> Page[Item]:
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
