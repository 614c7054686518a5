"""Text for a terminal. Whatever a feed or a file wrote stays text: only `Styled` lines carry escapes."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from graphrec.errors import InputError
from graphrec.export import cell

# Control characters, line separators, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
MAX_PADDING = 60  # One long cell must not widen every row.


class Styled(str):
    """A line that is safe to print as it is."""


def safe(text: str) -> str:
    return text if isinstance(text, Styled) else _UNSAFE.sub(" ", text)


def bold(text: str) -> Styled:
    return _styled(text, 1)


def dim(text: str) -> Styled:
    return _styled(text, 2)


def _styled(text: str, code: int) -> Styled:
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Styled(f"\x1b[{code}m{safe(text)}\x1b[0m" if wanted else safe(text))


def table(columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    """Aligned lines under a header, or none if there are no rows. No cell is cut short."""
    if cells := [[str(cell(value)) for value in row] for row in rows]:
        widths = [min(max(map(len, column)), MAX_PADDING) for column in zip(columns, *cells, strict=True)]
        header, *lines = ("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in [columns, *cells])
        yield bold(header)
        yield from lines


def write(text: str) -> None:
    """Put text on standard output, as far as its encoding allows."""
    encoding = sys.stdout.encoding
    sys.stdout.write(text.encode(encoding, "replace").decode(encoding))


def tell(message: str) -> None:
    print(safe(message), file=sys.stderr)


def complain(message: str) -> None:
    tell(f"graphrec: {message}")


def read() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("Standard input is not UTF-8 text. Convert it first.") from error
