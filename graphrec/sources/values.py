"""Reads single cells. A value that will not do raises an `InputError` that says why."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from math import isfinite
from numbers import Integral, Real
from typing import Any
from unicodedata import normalize

from graphrec.errors import InputError
from graphrec.sources.text import one_line, storable

MAX_ID_LENGTH = 1000  # Neo4j's index keys hold 8 kB

_NO_VALUE = frozenset(("", "-", "–", "—", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "\\n", "<na>"))
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d\d")
_QUOTED = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)')\s*[,\]]""")


def is_blank(value: object) -> bool:
    """Whether there is no value: None, white space, or the NaN and NA of data frames."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or str(value) in ("nan", "NaT", "<NA>")


def is_placeholder(value: object) -> bool:
    """Whether a cell that should hold a number or a date says, in some way, that there is none."""
    return str(value).strip().lower() in _NO_VALUE


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if is_blank(value):
        return ""
    if isinstance(value, list | tuple):
        return "\n".join(map(as_text, value))
    if isinstance(value, Mapping):  # {"name": "Reuters"}, {"rendered": "<p>…"}
        return as_text(
            next((value[key] for key in ("name", "rendered", "text", "value") if key in value), [*value.values()])
        )
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_id(value: object, what: str, prefix: str = "") -> str:
    """An id as a string, so `007` and `7` stay distinct."""
    if not (id := as_text(value).strip()):
        raise InputError(f"it has no {what}")
    if isinstance(value, list | tuple | dict | bool) or storable(id) != id or "\n" in id:
        raise InputError(f"its {what} {shown(value)} is not one printable word or number")
    if len(prefix + id) > MAX_ID_LENGTH:
        raise InputError(f"its {what} is longer than {MAX_ID_LENGTH:,} characters")
    if _ROUNDED_ID.fullmatch(id):
        raise InputError(f"its {what} {id} was rounded by a spreadsheet; format the column as text and export it again")
    return prefix + id


def as_number(value: object, what: str) -> float:
    if is_placeholder(value):
        raise InputError(f"it has no {what}")
    with suppress(ValueError):
        if isfinite(number := float(normalize("NFKC", str(value)).replace(",", "."))):
            return number
    raise InputError(f"its {what} {shown(value)} is not a number")


def as_names(value: object, *, people: bool = False) -> tuple[str, ...]:
    """A list, or text that holds one. Among `people`, the comma of "Austen, Jane" separates nothing."""
    if isinstance(value, str):
        text = one_line(value.replace("\n", "|"))
        if text[:1] + text[-1:] == "[]":
            parts = [a or b for a, b in _QUOTED.findall(text)] or text[1:-1].split(",")
        elif "|" in text or ";" in text:
            parts = re.split("[|;]", text)
        else:
            parts = re.split(r",(?!\d{3})", text)
            parts = [text] if people and not all(" " in part.strip() for part in parts) else parts
    elif isinstance(value, set | frozenset):
        parts = sorted(map(as_text, value))
    else:
        value = value.tolist() if hasattr(value, "tolist") else value
        parts = [as_text(each) for each in (value if isinstance(value, list | tuple) else [value])]
    return tuple(dict.fromkeys(filter(None, map(one_line, parts))))


def as_property(value: Any) -> Any:
    """The value as Neo4j can store it: a scalar, a list of scalars of one type, or else JSON text."""
    if isinstance(value, str):
        return storable(value).strip()
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays
        value = value.tolist()
    if isinstance(value, datetime):
        return value if value.tzinfo else value.replace(tzinfo=UTC)
    if isinstance(value, bool | date):
        return value
    if isinstance(value, Integral):
        return int(value) if -(2**63) <= int(value) < 2**63 else str(value)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, list | tuple | set):
        types = set(map(type, value))
        if types == {int, float}:
            return [float(each) for each in value]
        if len(types) <= 1 and types <= {str, bool, int, float}:
            members = [as_property(each) for each in value]
            return members if len(set(map(type, members))) <= 1 else list(map(str, members))
    if isinstance(value, list | tuple | dict):
        with suppress(TypeError):
            return storable(json.dumps(value, ensure_ascii=False, default=str))
    return storable(str(value))


def shown(value: object) -> str:
    """A value as a message quotes it."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:60] + "…")
