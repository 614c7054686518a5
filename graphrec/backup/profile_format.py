"""What a profile's file holds. Anyone may have written it, so it has only what a user could set for themselves."""

from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from graphrec.errors import InputError
from graphrec.sources.addresses import web_link
from graphrec.store.rules import Effect

VERSION = 2
MAX_BYTES = 100_000_000

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Long = Annotated[str, StringConstraints(min_length=1, max_length=8000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Settings(Part):
    switched_off: list[Name] | None = Field(default=None, max_length=100)
    diversity: Share | None = None
    exploration: Share | None = None
    context_cleared: AwareDatetime | None = None


class Interest(Part):
    label: Text
    uri: Long | None = None
    weight: float = Field(default=1.0, ge=-1, le=1)
    is_filter: bool | None = None


class Mute(Part):
    kind: Literal["concept", "feed", "words"]
    target: Long
    label: str = ""
    words: Text | None = None
    expression: Long | None = None
    until: AwareDatetime | None = None


class Subscription(Part):
    url: Long
    title: Long | None = None
    section: Text | None = None
    priority: Literal[-1, 0, 1] | None = None
    paused: bool | None = None
    full_text: bool | None = None


class Rule(Part):
    """One that the user wrote, or a learned one that they switched off."""

    datalog: Long
    clause: Long | None = None
    own: bool = True
    enabled: bool = True
    effect: Effect | None = None


class Options(Part):
    section: Text | None = None
    use: list[Name] | None = Field(default=None, max_length=100)
    weights: dict[Name, float] | None = Field(default=None, max_length=100)
    source: Long | None = None
    about: Long | Annotated[list[Long], Field(max_length=100)] | None = None
    since: Name | None = None
    until: Name | None = None
    order: Literal["rank", "date"] | None = None
    correct: bool | None = None


class SavedSearch(Part):
    name: Name
    query: Text
    options: Options = Options()
    is_expression: bool | None = None


class SavedQuery(Part):
    name: Name
    query: str
    parameters: dict[str, Any] = {}


class Alert(Part):
    """Its target is only named, since an address is a secret."""

    id: Name | None = None
    text: Text
    target: Name
    hour: int | None = Field(default=None, ge=0, le=23)
    zone: Name | None = None


class Search(Part):
    query: Text
    at: AwareDatetime


class Mark(Part):
    kind: Literal[
        "read", "opened", "skipped", "rated", "saved", "tagged", "follows_story", "mutes_story", "split", "played"
    ]
    at: AwareDatetime | None = None
    rating: float | None = Field(default=None, ge=1, le=10)
    tag: Name | None = None
    cleared: bool = False  # an open or a skip of a session that the user cleared
    seconds: float | None = Field(default=None, ge=0, le=1_000_000)  # of an episode that were played

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if (self.kind == "rated" and self.rating is None) or (self.kind == "tagged" and self.tag is None):
            raise ValueError("its rating or tag is missing")
        return self


class Item(Part):
    id: Long
    title: str = ""
    url: str | None = None
    summary: str = ""
    content: str = ""
    html: str = ""
    image: str | None = None
    audio: str | None = None
    published: AwareDatetime | None = None
    section: str | None = None
    source: str | None = None
    language: str | None = None
    authors: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    marks: list[Mark]

    @property
    def is_described(self) -> bool:
        """An item that the user may no longer see is exported by its id alone."""
        return bool(self.title or self.summary or self.content or web_link(self.url))


class Heading(Part):
    format: Literal["graphrec profile"]
    version: int


class Profile(Heading):
    settings: Settings = Settings()
    interests: list[Interest] = []
    mutes: list[Mute] = []
    subscriptions: list[Subscription] = []
    rules: list[Rule] = []
    saved_searches: list[SavedSearch] = []
    saved_queries: list[SavedQuery] = []
    alerts: list[Alert] = []
    searches: list[Search] = []
    items: list[Item] = []


def read_profile(data: bytes) -> Profile:
    if len(data) > MAX_BYTES:
        raise InputError(f"A profile can have at most {MAX_BYTES // 1_000_000} MB. Use a backup to move more.")
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = Heading.model_validate_json(data).version
    except ValidationError as error:
        raise InputError("That is not a graphrec profile, or is cut short. Export the profile again.") from error
    if version > VERSION:
        raise InputError("That profile was exported by a newer graphrec. Upgrade graphrec to import it.")
    try:
        return Profile.model_validate_json(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))[:100]
        raise InputError(f"The profile is wrong at {place}: {fault['msg']}. Correct it, or export it again.") from error
