"""Estimates how often a query loops inside one expression, where Neo4j neither counts memory nor obeys a timeout."""

import re
from collections.abc import Mapping
from typing import Any

_BOUND = r"\s*(-?\d[\d_]{0,30}|\$\w+)\s*"
_TOKEN = re.compile(
    r"""'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?|`[^`]*+`?|//[^\n]*+|/\*.*?(?:\*/|\Z)"""
    rf"|(?P<rows>\bUNWIND\s+)?\brange\s*\({_BOUND},{_BOUND}(?:,{_BOUND})?\)"
    r"|(?P<opening>[(\[{])|(?P<closing>[)\]}])",
    re.IGNORECASE | re.DOTALL,
)


def longest_loop(query: str, parameters: Mapping[str, Any]) -> int:
    """The greatest product of nested ranges whose bounds are given. A range that is unwound makes rows, not a loop."""
    repeats, longest = [1], 1  # for each open bracket
    for token in _TOKEN.finditer(query):
        rows, start, end, step, opening, closing = token.groups()
        if opening:
            repeats.append(repeats[-1])
        elif closing and len(repeats) > 1:
            repeats.pop()
        elif start and not rows:
            size = repeats[-1] * _size(*(_value(bound, parameters) for bound in (start, end, step or "1")))
            longest = max(longest, size)
            if len(repeats) > 1 and query[token.end() : token.end() + 100].lstrip()[:1] not in ",)]}":
                repeats[-1] = size  # What follows in this bracket is done for each element.
    return longest


def _value(bound: str, parameters: Mapping[str, Any]) -> int:
    value = parameters.get(bound[1:]) if bound.startswith("$") else int(bound.replace("_", ""))
    return value if isinstance(value, int) else 0


def _size(start: int, end: int, step: int) -> int:
    return max((end - start) // (step or 1) + 1, 1)
