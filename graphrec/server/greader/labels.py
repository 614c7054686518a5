"""Labels, which are folders of feeds or tags on entries. Where both have one name, the folder is meant."""

from typing import Any

from flask import Response, abort, request

from graphrec.server.greader.protocol import calls, parameter, parameters, sync_state, text
from graphrec.server.greader.streams import LABEL, STARRED, label
from graphrec.server.state import user


@calls.get("/tag/list")
def labels() -> dict[str, Any]:
    folders = sorted({feed.folder for feed in sync_state().feeds.values() if feed.folder}, key=str.casefold)
    # NetNewsWire would show each tag as an empty folder, and deleting that would take the tag off every entry.
    tags = {} if request.user_agent.string.startswith("NetNewsWire") else user().inbox.tags()
    listed = [*map(category, folders), *(category(tag, "tag") for tag in tags if tag not in folders)]
    return {"tags": [{"id": STARRED}, *listed]}


@calls.post("/rename-tag")
def rename() -> Response:
    if not (name := label(parameter("dest"))):
        abort(400, "A folder or a tag needs a name.")
    _rename(label(parameter("s")), name)
    return text()


@calls.post("/disable-tag")
def remove() -> Response:
    for name in map(label, parameters("s")):
        _rename(name, None)
    return text()


def category(name: str, kind: str = "folder") -> dict[str, str]:
    return {"id": LABEL + name, "label": name, "type": kind}


def remember_folder(name: str | None) -> None:
    """Apps empty a folder before they delete it. By then it has gone, and a tag of its name must not go instead."""
    if name:
        user().transients.set(f"folder {name}", True)


def _rename(name: str, new: str | None) -> None:
    """An app may have made a folder that has no feed yet, so a name that is unknown here is no error."""
    filed = [url for url, feed in sync_state().feeds.items() if feed.folder == name]
    for url in filed:
        user().feeds.move(url, new)
    if not filed and not user().transients.get(f"folder {name}"):
        sync_state().rename_tag(name, new)
