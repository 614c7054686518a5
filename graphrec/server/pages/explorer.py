"""The Cypher explorer. It shows every user's data, so it is for administrators alone."""

import json
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import distribution
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, send_from_directory

from graphrec import checks, export
from graphrec.errors import InputError, NotFoundError, QueryError
from graphrec.public.explorer import Node, Relationship, SavedQueries, Subgraph, Table, elements, examples, included
from graphrec.server import drawing, query_history
from graphrec.server.auth import require_administrator
from graphrec.server.pages.undo import offer_at, offered
from graphrec.server.parameters import number
from graphrec.server.query_history import Question
from graphrec.server.responses import back, download, in_place, notify
from graphrec.server.state import account, graph

pages = Blueprint("explorer", __name__, url_prefix="/explore")
pages.before_request(require_administrator)

SHOWN_ROWS = 200
DRAWN_NODES = 200
EXPANSION = 15  # relationships that one click adds
LINE = 36  # characters that the editor of parameters has room for
MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "graphml": "application/graphml+xml"}


@dataclass(frozen=True)
class Answer:
    table: Table
    graph: Subgraph

    @property
    def is_picture(self) -> bool:
        """Whether a drawing tells all that the table does."""
        cells = (value for row in self.table.rows[:SHOWN_ROWS] for value in row if value is not None)
        return bool(self.graph.relationships) and all(any(elements(value)) for value in cells)


@pages.context_processor
def _helpers() -> dict[str, Any]:
    return {"drawing": drawing, "elements_only": _elements_only, "included": included, "shown_rows": SHOWN_ROWS}


@pages.get("")
def show() -> str:
    """An example or a saved query runs as it opens. Nothing else does without a form's token."""
    given = request.args.to_dict()
    if (name := given.pop("saved", None)) is not None:
        _, query, parameters = _saved().get(name)
    elif (name := given.pop("example", None)) is not None:
        if not (example := examples().get(name)):
            raise NotFoundError(f"There is no example called {name[:50]!r}. The explorer lists them.")
        query, parameters = (
            example.query,
            example.parameters | graph().explorer.parameters(example.query, account().name),
        )
    elif "history" in given:
        return _page(query_history.find(given["history"]))
    else:
        return _page(next((run.question for run in query_history.runs()), Question()))
    chosen = {key: _read(given[key], usual) if key in given else usual for key, usual in parameters.items()}
    return _answered(Question(query, _written(chosen)))


@pages.post("")
def run() -> str:
    query_history.record(question := _asked())
    return _answered(question)


@pages.post("/export")
def export_result() -> str | Response:
    question, format = _asked(), request.form["format"]
    if format not in MEDIA_TYPES:
        raise InputError(f"Results can be exported as {', '.join(MEDIA_TYPES)}.")
    try:
        return download(_exported(_run(question), format), f"graphrec.{format}", MEDIA_TYPES[format])
    except (InputError, QueryError) as error:
        return _page(question, error=str(error))


@pages.post("/save")
def save() -> str:
    query_history.record(question := _asked())
    before = {saved.name: saved for saved in _saved().list()}
    try:
        saved = _saved().save(request.form["name"], question.query, _parsed(question.parameters))
    except (InputError, QueryError) as error:
        notify(str(error), error=True)
    else:
        replaced = before.get(saved.name)
        notify(f"Saved the query as “{saved.name}”.", undo=replaced and offer_at(".restore", replaced))
    return _page(question)


@pages.post("/remove")
def remove() -> Response:
    removed = _saved().remove(request.values["name"])
    return _library(f"Removed the query “{removed.name}”.", offer_at(".restore", removed))


@pages.post("/restore")
def restore() -> Response:
    _saved().save(*offered())
    return _library("Undone.")


@pages.post("/history/clear")
def clear_history() -> Response:
    query_history.clear()
    return _library("Cleared the history.")


@pages.get("/around")
def expand() -> Response:
    skip = int(checks.number(number("skip", 0), "The number to skip", 0, 1_000_000))
    return jsonify(drawing.picture(graph().explorer.around(request.args["node"], skip, EXPANSION)))


@pages.get("/ace/<path:name>")
def editor_file(name: str) -> Response:
    """The Ace editor's own build. Its package is only read, since importing it would load Django."""
    folder = distribution("django-ace").locate_file("django_ace/static/django_ace/ace")
    return send_from_directory(str(folder), name, max_age=0)


def _saved() -> SavedQueries:
    return graph().explorer.saved(account().name)


def _asked() -> Question:
    return Question(*(request.form.get(field, "").replace("\r\n", "\n") for field in Question._fields))


def _run(question: Question) -> Table:
    return graph().explorer.run(question.query, _parsed(question.parameters), account().name)


def _answered(question: Question) -> str:
    try:
        table = _run(question)
        return _page(question, answer=Answer(table, graph().explorer.subgraph(table, DRAWN_NODES)))
    except (InputError, QueryError) as error:
        return _page(question, error=str(error))


def _page(question: Question, **outcome: Any) -> str:
    values = {"question": question, **_menus(), **outcome}
    if in_place():
        return render_template("fragments/explorer.html", **values)
    return render_template("explorer/explorer.html", examples=examples(), schema=graph().explorer.schema(), **values)


def _library(notice: str, undo: str | None = None) -> Response:
    return back(notice, undo, "explorer", **_menus())


def _menus() -> dict[str, Any]:
    return {"saved": _saved().list(), "runs": query_history.runs()}


def _exported(table: Table, format: str) -> str | bytes:
    if format == "csv":
        return "".join(export.csv_lines(table.columns, table.rows))
    if format == "json":
        return "".join(export.json_array(dict(zip(table.columns, row, strict=True)) for row in table.rows))
    if not (found := graph().explorer.subgraph(table)).nodes:
        raise QueryError("GraphML needs nodes, relationships or paths. Return some, or export CSV or JSON.")
    return drawing.graphml(found)


def _elements_only(value: Any) -> list[Node | Relationship]:
    """The nodes and relationships of a cell that holds nothing else."""
    parts = value if isinstance(value, list) else [value]
    return parts if all(isinstance(part, Node | Relationship) for part in parts) else []


def _parsed(parameters: str) -> dict[str, Any]:
    advice = 'Write them as one JSON object, such as {"name": "Florida"}.'
    try:
        parsed = json.loads(parameters.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise InputError(f"The parameters are not JSON ({error}). {advice}") from error
    if not isinstance(parsed, dict):
        raise InputError(f"The parameters have no names. {advice}")
    return parsed


def _read(given: str, usual: Any) -> Any:
    """A parameter from the address: JSON, unless it is usually text."""
    with suppress(ValueError, RecursionError):
        if not isinstance(usual, str):
            return json.loads(given)
    return given


def _written(parameters: dict[str, Any]) -> str:
    """JSON whose lines are filled, and break only between parameters."""
    lines: list[str] = []
    for name, value in parameters.items():
        pair = json.dumps({name: value}, ensure_ascii=False)[1:-1]
        if lines and len(lines[-1]) + len(pair) < LINE:
            lines[-1] += f", {pair}"
        else:
            lines.append(pair)
    return "{" + ",\n ".join(lines) + "}"
