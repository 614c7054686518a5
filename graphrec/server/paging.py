"""Pages through a ranking that shifts as it is read: each page is the best of what earlier ones did not show."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from flask import request

from graphrec.model import Hit
from graphrec.server.state import account, graph, state, user

PAGE = 20
MAX_PLACES = 1000  # how deep a page is looked for by its number


class Page(NamedTuple):
    hits: list[Hit]
    number: int
    token: str | None  # leads to the next page, if there is one


def requested_page(ranking: Callable[..., list[Hit]]) -> Page:
    """`ranking` takes a limit and `exclude`. Without a known token, as after a restart, pages go by position."""
    number, shown = max(request.args.get("page", 1, type=int), 1), _stored_selection(request.args.get("after", ""))
    if number > 1 and not shown:
        shown = frozenset(hit.item.id for hit in ranking(min((number - 1) * PAGE, MAX_PLACES), exclude=()))
    hits = ranking(PAGE + 1, exclude=shown)
    token = _store_selection(shown | {hit.item.id for hit in hits[:PAGE]}) if len(hits) > PAGE else None
    return Page(hits[:PAGE], number, token)


def _store_selection(ids: frozenset[str]) -> str:
    """The ids shown are too many for an address. They go to the graph too if another web worker may be asked next."""
    token = secrets.token_urlsafe(6)
    state().selections.keep({(account().name, token): ids})
    if graph().jobs.shared:
        user().transients.set(f"ids {token}", list(ids))
    return token


def _stored_selection(token: str) -> frozenset[str]:
    """Empty if the token is another user's, or has been forgotten."""

    def load() -> frozenset[str]:
        return frozenset((graph().jobs.shared and user().transients.get(f"ids {token}")) or ())

    return state().selections.one((account().name, token), load) if token else frozenset()
