"""Restores ids that were saved as decimals, as a data frame saves a column of whole numbers that has a gap."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from graphrec.sources.tables import Row, Table

_DECIMAL = re.compile(r"\s*(-?[1-9]\d*|0)[.,]00?\s*")  # "1.000" may be a thousand, and "007.0" was never a number.
_DOTTED_CODE = re.compile(r"\s*\d+(?:\.\d+)+\s*")
_LETTER = re.compile("[A-Za-z]")
_SAMPLE = 10_000  # ids of a column that are kept in memory

type InUse = Callable[[str, Collection[str]], bool]  # whether any of a field's ids is stored, exactly as written


def whole(id: str) -> str:
    """`7` for `7.0`, and any other id as it is."""
    return match[1] if (match := _DECIMAL.fullmatch(id)) else id


def with_whole_ids(table: Table, fields: Iterable[str], in_use: InUse | None = None) -> Table:
    """The table with `7` for `7.0` in these fields, but for those in which the fraction means something."""
    first = next((row.fields for row in table() if not row.fault), {})
    decimals = _decimals(table, [field for field in fields if not _LETTER.search(str(first.get(field, "")))])
    restored = [
        field
        for field, found in decimals.items()
        if not _would_merge(table, field, found) and not (in_use and in_use(field, found))
    ]

    def restore(row: Row) -> Row:
        ids = {field: whole(id) for field in restored if isinstance(id := row.fields.get(field), str)}
        return row._replace(fields={**row.fields, **ids})

    return (lambda: map(restore, table())) if restored else table


def _decimals(table: Table, fields: list[str]) -> dict[str, set[str]]:
    """Some of the ids such as `7.0`, for each field that has them and has no codes such as `7.1`."""
    decimals: dict[str, set[str]] = defaultdict(set)
    coded = set()
    for row in table() if fields else ():
        for field in fields:
            if isinstance(id := row.fields.get(field), str) and not id.isdigit():
                if _DECIMAL.fullmatch(id):
                    if len(decimals[field]) < _SAMPLE:
                        decimals[field].add(id.strip())
                elif _DOTTED_CODE.fullmatch(id):
                    coded.add(field)
    return {field: found for field, found in decimals.items() if field not in coded}


def _would_merge(table: Table, field: str, decimals: set[str]) -> bool:
    """Whether one row has the id `7.0` and another `7`. Only `id` is a row's own: other fields may repeat."""
    wholes = set(map(whole, decimals))
    return field == "id" and any(str(row.fields.get(field)).strip() in wholes for row in table())
