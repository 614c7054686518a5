"""Restores ids that were saved as decimals, as a data frame saves a column of whole numbers that has a gap."""

import re
from collections.abc import Callable, Collection, Iterable

from graphrec.sources.tables import Row, Table

_DECIMAL = re.compile(r"\s*(-?[1-9]\d*|0)[.,]00?\s*")  # "1.000" may be a thousand, and "007.0" was never a number.
_DOTTED_CODE = re.compile(r"\s*\d+(?:\.\d+)+\s*")
_SAMPLE = 10_000  # ids of a column that are kept in memory

type InUse = Callable[[str, Collection[str]], bool]  # whether any of a field's ids is stored, exactly as written


def whole(id: str) -> str:
    """`7` for `7.0`, and any other id as it is."""
    return match[1] if (match := _DECIMAL.fullmatch(id)) else id


def with_whole_ids(table: Table, fields: Iterable[str], in_use: InUse | None = None) -> Table:
    """The table with `7` for `7.0` in these fields, but for those in which the fraction means something."""
    decimals: dict[str, set[str]] = {field: set() for field in fields}
    coded = set()  # as in 1.0, 1.1, 1.10
    for row in table():
        for field, found in decimals.items():
            if isinstance(id := row.fields.get(field), str) and not id.isdigit():
                if not _DECIMAL.fullmatch(id):
                    coded.update([field] if _DOTTED_CODE.fullmatch(id) else [])
                elif len(found) < _SAMPLE:
                    found.add(id.strip())
    mended = [
        field
        for field, found in decimals.items()
        if found and field not in coded and not _would_merge(table, field, found)
        if not (in_use and in_use(field, found))
    ]

    def mend(row: Row) -> Row:
        ids = {field: whole(id) for field in mended if isinstance(id := row.fields.get(field), str)}
        return row._replace(fields={**row.fields, **ids})

    return (lambda: map(mend, table())) if mended else table


def _would_merge(table: Table, field: str, decimals: set[str]) -> bool:
    """Whether one row has the id `7.0` and another `7`. Only `id` is a row's own: other fields may repeat."""
    wholes = set(map(whole, decimals))
    return field == "id" and any(str(row.fields.get(field)).strip() in wholes for row in table())
