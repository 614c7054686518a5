"""Asks Wikipedia which entity a name means and Wikidata what it knows of it, by Wikimedia's rules for clients."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from graphrec.errors import FetchError
from graphrec.sources.fetch import Limits, StatusError, fetch, retry_time
from graphrec.sources.text import one_line

MAX_IDS = 50
ATTEMPTS = 3
MAX_WAIT = 5  # seconds; a longer pause is left to the caller
_LIMITS = Limits(seconds=30, megabytes=64)
_LANGUAGES = ("en", "mul")
_ID = re.compile(r"Q[1-9]\d*")


class BusyError(FetchError):
    """Wikimedia wants no request for so many seconds."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"Wikimedia asks for a pause of {seconds:.0f} seconds")
        self.seconds = seconds


class Article(NamedTuple):
    entity: str
    redirected: bool


class Entity(NamedTuple):
    id: str
    label: str
    description: str
    aliases: tuple[str, ...]
    claims: dict[str, list[str]]  # by property, the entities that hold today


class Wikimedia:
    """Makes one request at a time. Any failure is a FetchError."""

    def __init__(self, contact: str, wikipedia_api: str, wikidata_api: str) -> None:
        self._headers = {"User-Agent": f"graphrec ({quote(contact.strip(), safe=' @:/+<>,;?=&')})"}
        self._wikipedia = wikipedia_api
        self._wikidata = wikidata_api

    def articles(self, names: list[str]) -> dict[str, Article]:
        """The article that each name is the title of. Lists of meanings and sections of articles are none."""
        titles: dict[str, str] = {}
        redirects: dict[str, str] = {}
        ids: dict[str, str] = {}
        request = {"action": "query", "prop": "pageprops", "ppprop": "wikibase_item|disambiguation", "redirects": "1"}
        with _checking_format(self._wikipedia):
            for answer in self._answers(self._wikipedia, request, "titles", names):
                query = answer.get("query", {})
                titles |= {step["from"]: step["to"] for step in query.get("normalized", ())}
                redirects |= {s["from"]: "" if "tofragment" in s else s["to"] for s in query.get("redirects", ())}
                for page in query.get("pages", ()):
                    properties = page.get("pageprops", {})
                    if "disambiguation" not in properties and _ID.fullmatch(properties.get("wikibase_item", "")):
                        ids[page["title"]] = properties["wikibase_item"]
        found = {}
        for name in names:
            title = titles.get(name, name)
            if id := ids.get(redirects.get(title, title)):
                found[name] = Article(id, title in redirects)
        return found

    def entities(self, ids: Iterable[str], *, labels_only: bool = False) -> dict[str, Entity]:
        """The entities that exist, by the ids that were asked for."""
        request = {
            "action": "wbgetentities",
            "props": "labels" if labels_only else "labels|descriptions|aliases|claims",
            "languages": "|".join(_LANGUAGES),
        }
        with _checking_format(self._wikidata):
            return {
                entity.get("redirects", {}).get("from", id): _entity(entity)
                for answer in self._answers(self._wikidata, request, "ids", sorted(set(ids)))
                for id, entity in answer["entities"].items()
                if "missing" not in entity
            }

    def _answers(self, api: str, request: dict[str, str], parameter: str, values: list[str]) -> Iterator[Any]:
        for first in range(0, len(values), MAX_IDS):
            batch = request | {parameter: "|".join(values[first : first + MAX_IDS])}
            onward: dict[str, str] = {}
            for _ in range(MAX_IDS):
                yield (answer := self._ask_with_retries(api, batch | onward))
                if not (onward := answer.get("continue", {})):
                    break
            else:
                raise FetchError(f"{api} never finishes its answer")

    def _ask_with_retries(self, api: str, request: dict[str, str]) -> Any:
        for _ in range(ATTEMPTS - 1):
            try:
                return self._ask(api, request)
            except BusyError as busy:
                if busy.seconds > MAX_WAIT:
                    raise
                time.sleep(busy.seconds)
        return self._ask(api, request)

    def _ask(self, api: str, request: dict[str, str]) -> Any:
        url = f"{api}?{urlencode(request | {'format': 'json', 'formatversion': '2', 'maxlag': '5'})}"
        try:
            document = fetch(url, allow_private=[urlsplit(api).hostname or ""], headers=self._headers, limits=_LIMITS)
        except FetchError as error:
            if isinstance(error, StatusError) and error.status in (429, 503):
                raise BusyError(_seconds(error.retry_after)) from error
            # The message ends up in logs, and the query has names from private feeds.
            raise FetchError(re.sub(r"\?\S+", "", str(error))) from error
        answer = json.loads(document.body)
        if problem := answer.get("error"):
            if problem["code"] == "maxlag":
                raise BusyError(_seconds(document.headers.get("retry-after")))
            raise FetchError(f"{api} answered with the error {problem['code']!r}")
        return answer


@contextmanager
def _checking_format(api: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise FetchError(f"{api} did not answer as a MediaWiki API does; check the address") from error


def _seconds(retry_after: str | None) -> float:
    asked = retry_time(retry_after, now := datetime.now(UTC))
    return max(0, (asked - now).total_seconds()) if asked else MAX_WAIT


def _entity(entity: dict[str, Any]) -> Entity:
    # An empty map arrives as an empty list.
    labels, descriptions, aliases, claims = (
        entity.get(k) or {} for k in ("labels", "descriptions", "aliases", "claims")
    )
    return Entity(
        entity["id"],
        next((one_line(labels[language]["value"]) for language in _LANGUAGES if language in labels), ""),
        one_line(descriptions["en"]["value"]) if "en" in descriptions else "",
        tuple(one_line(alias["value"]) for language in _LANGUAGES for alias in aliases.get(language, ())),
        {name: list(_targets(statements)) for name, statements in claims.items()},
    )


def _targets(statements: list[dict[str, Any]]) -> Iterator[str]:
    for statement in statements:
        value = statement["mainsnak"].get("datavalue", {}).get("value")
        holds = statement.get("rank") != "deprecated" and "P582" not in statement.get("qualifiers", ())  # end time
        if holds and isinstance(value, dict) and value.get("entity-type") == "item":
            yield f"Q{int(value['numeric-id'])}"
