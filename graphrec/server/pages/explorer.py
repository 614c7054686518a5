"""The Cypher explorer. It shows every user's data, so it is for administrators alone."""

import json
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from flask import Blueprint, Response, jsonify, render_template, request

from graphrec import checks, export
from graphrec.errors import InputError, NotFoundError, QueryError
from graphrec.public.explorer import Node, Relationship, Subgraph, Table, elements, examples, included
from graphrec.server import drawing
from graphrec.server.auth import require_administrator
from graphrec.server.parameters import number
from graphrec.server.responses import download, in_place
from graphrec.server.state import account, graph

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
        return graph().explorer.run(self.query, _parsed(self.parameters), account().name)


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
    parameters = own | graph().explorer.parameters(example.query, account().name)
    return _answered(Question(example.query, _written(parameters)), name)


@pages.post("")
def run() -> str:
    return _answered(_asked(), request.form.get("example"))


@pages.post("/export")
def export_result() -> str | Response:
    question, format = _asked(), request.form["format"]
    if format not in MEDIA_TYPES:
        raise InputError(f"Results can be exported as {', '.join(MEDIA_TYPES)}.")
    try:
        return download(_exported(question.run(), format), f"graphrec.{format}", MEDIA_TYPES[format])
    except (InputError, QueryError) as error:
        return _page(question, error=str(error))


@pages.get("/around")
def expand() -> Response:
    skip = int(checks.number(number("skip", 0), "The number to skip", 0, 1_000_000))
    return jsonify(drawing.picture(graph().explorer.around(request.args["node"], skip, EXPANSION)))


def _asked() -> Question:
    return Question(*(request.form.get(field, "").replace("\r\n", "\n") for field in Question._fields))


def _answered(question: Question, example: str | None) -> str:
    try:
        start = perf_counter()
        table = question.run()
        seconds, drawn = perf_counter() - start, graph().explorer.subgraph(table, DRAWN_NODES)
        return _page(question, example, answer=Answer(table, drawn, seconds))
    except (InputError, QueryError) as error:
        return _page(question, example, error=str(error))


def _page(question: Question, example: str | None = None, **outcome: Any) -> str:
    if in_place():
        return render_template("explorer/answer.html", question=question, **outcome)
    schema = graph().explorer.schema()
    return render_template(
        "explorer/explorer.html", question=question, examples=examples(), chosen=example, schema=schema, **outcome
    )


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
