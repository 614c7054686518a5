"""The worked examples of cypher/examples, and the product's own rules and settings for anyone's query to use.

An example's first line is its title, its second says what it does, and `// parameters:` may follow with JSON.
"""

import json
import re
from functools import cache
from typing import Any, NamedTuple

from graphrec.errors import QueryError
from graphrec.settings import Settings
from graphrec.store.queries import FOLDER, part_of, source_of, with_includes
from graphrec.store.retrieval import Muted, Only
from graphrec.store.spreading import constraints_of

_EXAMPLE = re.compile(r"// (.+)\n// (.+)\n(?:// parameters: (.+)\n)?((?s:.+))")
_INCLUDE = re.compile(r"^[ \t]*// include (\w+)[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"^ *//.*", re.MULTILINE)


class Example(NamedTuple):
    title: str
    description: str
    query: str
    parameters: dict[str, Any]


@cache
def examples() -> dict[str, Example]:
    """By name, in the order of their files' numbers."""
    found = {}
    for file in sorted(FOLDER.joinpath("examples").iterdir(), key=lambda file: file.name):
        [(title, description, parameters, query)] = _EXAMPLE.findall(file.read_text(encoding="utf-8"))
        name = file.name.removesuffix(".cypher").partition("-")[2]
        found[name] = Example(title, description, query.rstrip(), json.loads(parameters or "{}"))
    return found


def included(query: str) -> dict[str, str]:
    """The text of each part that the query includes."""
    parts = _parts()
    return {name: parts[name] for name in _INCLUDE.findall(query) if name in parts}


def expanded(query: str) -> str:
    """The query with its parts brought in, each on one line, so that errors point to the lines that the user sees."""
    parts = {name: " ".join(_COMMENT.sub("", text).split()) for name, text in included(query).items()}
    try:
        return _INCLUDE.sub(lambda line: parts[line[1]], query)
    except KeyError as error:
        raise QueryError(
            f"There is no part {error.args[0][:50]!r} to include. These are: {', '.join(_parts())}."
        ) from None


def ready_parameters(query: str, settings: Settings, user: str) -> dict[str, Any]:
    """The values that graphrec would give to those of its own parameters that the query uses."""
    ready = {"user": user, "section": None, "unread": False, "muted": Muted()._asdict(), "only": Only()._asdict()}
    spreading = constraints_of(settings, settings.steps) | {"unbounded": True}
    used = set(re.findall(r"\$(\w+)", "\n".join([query, *included(query).values()])))
    return {name: value for name, value in (ready | spreading).items() if name in used}


@cache
def _parts() -> dict[str, str]:
    names = sorted(file.name.removesuffix(".cypher") for file in FOLDER.iterdir() if file.name.endswith(".cypher"))
    return {name: with_includes(part_of(name)) for name in names if f"// begin {name}\n" in source_of(name)}
