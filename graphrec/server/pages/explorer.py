"""The Cypher explorer. It shows every user's data, so it is for administrators alone."""

import json
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from flask import Blueprint, jsonify, render_template, request
from werkzeug import Response

from graphrec import checks, export
from graphrec.errors import InputError, NotFoundError, QueryError
from graphrec.server import drawing
from graphrec.server.guards import require_administrator
from graphrec.server.replies import in_place, number
from graphrec.server.site import account, site
from graphrec.store.census import census
from graphrec.store.examples import examples, expanded, included, ready_parameters
from graphrec.store.explorer import explore_table
from graphrec.store.explorer.results import Node, Relationship, Table
from graphrec.store.subgraph import Subgraph, around, elements, subgraph

pages = Blueprint("explorer", __name__, url_prefix="/explore")
pages.before_request(require_administrator)

SHOWN_ROWS = 200
DRAWN_NODES = 200
EXPANSION = 15  # relationships that one click adds
LINE = 85  # characters that the editor has room for
MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "graphml": "application/graphml+xml"}


class Question(NamedTuple):
    """What is in the editor."""

    query: str = ""
    parameters: str = ""

    def run(self) -> Table:
        graph = site().graph
        parameters = ready_parameters(self.query, graph.settings, account().name) | _parsed(self.parameters)
        return explore_table(graph.engine.database, graph.settings, expanded(self.query), parameters)


@dataclass(frozen=True)
class Answer:
    table: Table
    graph: Subgraph
    seconds: float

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
    """An example runs as it opens. Nothing else does without a form's token."""
    if (name := request.args.get("example")) is None:
        return _page(Question())
    if not (example := examples().get(name)):
        raise NotFoundError(f"There is no example called {name[:50]!r}. The explorer lists them.")
    own = {
        key: request.args.get(key, value) if isinstance(value, str) else value
        for key, value in example.parameters.items()
    }
    parameters = own | ready_parameters(example.query, site().graph.settings, account().name)
    return _answered(Question(example.query, _written(parameters)), name)


@pages.post("")
def run() -> str:
    return _answered(_asked(), request.form.get("example"))


@pages.post("/export")
def download() -> str | Response:
    question, format = _asked(), request.form["format"]
    if format not in MEDIA_TYPES:
        raise InputError(f"Results can be exported as {', '.join(MEDIA_TYPES)}.")
    try:
        body = _exported(question.run(), format)
    except (InputError, QueryError) as error:
        return _page(question, error=str(error))
    headers = {"Content-Disposition": f"attachment; filename=graphrec.{format}"}
    return Response(body, mimetype=MEDIA_TYPES[format], headers=headers)


@pages.get("/around")
def expand() -> Response:
    graph, skip = site().graph, int(checks.number(number("skip", 0), "The number to skip", 0, 1_000_000))
    return jsonify(
        drawing.picture(around(graph.engine.database, graph.settings, request.args["node"], skip, EXPANSION))
    )


def _asked() -> Question:
    return Question(*(request.form.get(field, "").replace("\r\n", "\n") for field in Question._fields))


def _answered(question: Question, example: str | None) -> str:
    try:
        start = perf_counter()
        table = question.run()
        seconds = perf_counter() - start
        return _page(question, example, answer=Answer(table, _subgraph(table, DRAWN_NODES), seconds))
    except (InputError, QueryError) as error:
        return _page(question, example, error=str(error))


def _page(question: Question, example: str | None = None, **outcome: Any) -> str:
    if in_place():
        return render_template("explorer/answer.html", question=question, **outcome)
    schema = census(site().graph.engine.database)
    return render_template(
        "explorer/explorer.html", question=question, examples=examples(), chosen=example, schema=schema, **outcome
    )


def _subgraph(table: Table, limit: int | None = None) -> Subgraph:
    return subgraph(site().graph.engine.database, site().graph.settings, table, limit)


def _exported(table: Table, format: str) -> str | bytes:
    if format == "csv":
        return "".join(export.csv_lines(table.columns, table.rows))
    if format == "json":
        return "".join(export.json_array(dict(zip(table.columns, row, strict=True)) for row in table.rows))
    if not (graph := _subgraph(table)).nodes:
        raise QueryError("GraphML needs nodes, relationships or paths. Return some, or export CSV or JSON.")
    return drawing.graphml(graph)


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
