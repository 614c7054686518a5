"""The parts that requests and answers are made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from graphrec.checks import MAX_IDS
from graphrec.model import Hit

MAX_PAGE = 1000


def _parsed(given: object) -> object:
    return datetime.fromisoformat(given) if isinstance(given, str) else given


def _whole(given: object) -> object:
    """To JSON Schema, 20.0 is an integer."""
    return int(given) if isinstance(given, float) and given.is_integer() else given


Text = Annotated[str, Field(min_length=1, max_length=500)]
Name = Annotated[str, Field(min_length=1, max_length=100)]
Subject = Annotated[str, Field(min_length=1, max_length=240)]  # a concept's name or URI
Key = Annotated[str, Field(min_length=1, max_length=4000)]  # an id, a URI or a stored address
Keys = Annotated[list[Key], Field(max_length=MAX_IDS)]
# Where the library would also take a path, this keeps to the web.
Address = Annotated[str, Field(pattern="^https?://[^/ ]", max_length=2000, examples=["https://example.org/feed.xml"])]
Time = Annotated[AwareDatetime, BeforeValidator(_parsed)]
Limit = Annotated[int, Field(ge=1, le=MAX_PAGE), BeforeValidator(_whole)]
Hour = Annotated[int, Field(ge=0, le=23), BeforeValidator(_whole)]
Absent = SkipJsonSchema[None]  # A query string has no way to spell null.


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    def arguments(self, *without: str) -> dict[str, Any]:
        return {name: value for name, value in self if name not in without}


@dataclass
class Failure:
    message: str


@dataclass
class Page[T]:
    """For the next page, repeat the request with the fields of `next`, which is null on the last."""

    results: list[T]
    next: dict[str, Any] | None


class Pagination(Body):
    limit: Limit = 100
    offset: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0

    def of[T](self, values: Iterable[T]) -> Page[T]:
        end = self.offset + self.limit
        found = list(islice(values, self.offset, end + 1))
        return Page(found[: self.limit], {"offset": end} if len(found) > self.limit else None)


class Listing(Pagination):
    about: Subject | Absent = None
    query: Text | Absent = None
    section: Text | Absent = None
    since: Time | Absent = None
    until: Time | Absent = None


class Ranking(Body):
    use: list[Name] | None = Field(None, description="The signals that are on. Null means the user's own choice")
    weights: dict[str, Annotated[float, Field(ge=-1000, le=1000)]] | None = None
    at: Time | None = None


class Recommendation(Ranking):
    limit: Limit = 20
    section: Text | None = None
    exclude: Keys = Field([], description="The ids shown so far. Their stories are left out too")

    def page(self, hits: list[Hit]) -> Page[Hit]:
        shown = [*self.exclude, *(hit.item.id for hit in hits)]
        return Page(hits, {"exclude": shown} if len(hits) == self.limit else None)


class Search(Recommendation):
    query: Text
    source: Key | None = None
    about: Subject | Annotated[list[Subject], Field(max_length=100)] | None = None
    since: Time | None = None
    until: Time | None = None
    correct: bool = Field(True, description="Whether to put right a word that no item has")


class OwnSearch(Search):
    order: Literal["rank", "date"] = "rank"
