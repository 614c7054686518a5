"""Commands that list what the graph holds, with nothing ranked or cut off."""

import json
from contextlib import closing
from typing import Any

from graphrec import export
from graphrec.cli import console
from graphrec.cli.console import table
from graphrec.cli.context import Context
from graphrec.cli.parsing import ABOUT, COMMANDS, CSV, DATES, SECTION, VIEWER, argument, assignment
from graphrec.cli.ranking import headline
from graphrec.model import Item


def parameter(text: str) -> tuple[str, Any]:
    name, value = assignment(text)
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


@COMMANDS.command(ABOUT, argument("--query", "an expression to match"), SECTION, *DATES, VIEWER, CSV)
def items(ctx: Context, csv: bool, **filters: Any) -> None:
    """List every story that matches, newest first."""
    # If the output is cut short, the stream must end before the connection does.
    found = ctx.enter_context(closing(item for item in ctx.user.items(**filters)))
    if csv:
        ctx.show_csv(export.items_csv(found))
    else:
        ctx.show(found, map(item_line, found), "Nothing matches.")


@COMMANDS.command(
    argument("query", "the query, or - to read it from standard input"),
    argument(
        "--param",
        "a parameter, as JSON or else as text; may be repeated",
        type=parameter,
        action="append",
        default=[],
        metavar="NAME=VALUE",
    ),
    CSV,
)
def cypher(ctx: Context, query: str, param: list[tuple[str, Any]], csv: bool) -> None:
    """Run a read-only Cypher query."""
    rows = ctx.graph.cypher(console.read() if query == "-" else query, **dict(param))
    columns, values = list(rows[0] if rows else ()), (row.values() for row in rows)
    if csv:
        ctx.show_csv(export.csv_lines(columns, values) if rows else ())
    else:
        ctx.show(rows, table(columns, values), "No rows.")


def item_line(item: Item) -> str:
    day = item.published.date().isoformat() if item.published else "undated"
    return f"{day:<10}  {item.id}  {headline(item)}"
