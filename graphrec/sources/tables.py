"""Reads CSV, TSV, spreadsheets, JSON and JSON Lines as rows of named values."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from graphrec.errors import InputError
from graphrec.sources.documents import FILE_MEGABYTES, Document
from graphrec.sources.nesting import MAX_VALUES, TooDeepError, is_too_deep, parsed_json
from graphrec.sources.streams import Lines, Spool, lines_of

_SEPARATORS = ",\t;|"
_HEADER_WITHIN = 30  # rows; titles and notes may come first
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BLANK = re.compile(r"\s*+(?:```\w*\s*)?")  # or the fence around a table that was pasted from Markdown
_JSON = re.compile(r'\s*(\{\s*["\'}/]|\[\s*[\[\]{/])')
_JSON_LINES = re.compile(r"\s*\{.*\}\s*\n\s*\{")

type Line = tuple[str, Sequence[Any] | str]  # a place, and its cells or what is wrong there


class Row(NamedTuple):
    """The values of known fields and of further columns, or the `fault` that leaves a row without any."""

    place: str
    fields: Mapping[str, Any] = {}
    further: Mapping[str, Any] = {}
    fault: str = ""


type Table = Callable[[], Iterator[Row]]  # Each call starts again, so a column can be examined before it is read.


class Columns:
    """The fields that a reader knows, each with the names that its column goes by, best first."""

    def __init__(self, **names: str) -> None:
        spellings = [(name, field) for field, others in names.items() for name in (field, *others.split())]
        self._known = {_key(name): (rank, field) for rank, (name, field) in enumerate(spellings)}
        self._names = names
        self.chosen: Mapping[str, str] = {}
        self.fields = lru_cache(maxsize=256)(self._fields)

    def mapped(self, chosen: Mapping[str, str]) -> Columns:
        """These columns, but with the given fields read from the given columns."""
        if not isinstance(chosen, Mapping):
            raise InputError("Columns are given as a mapping of fields to column names, such as {'id': 'Ref'}")
        if unknown := [field for field in chosen if field not in self._names]:
            raise InputError(f"There is no field called {unknown[0]!r}; the fields are {', '.join(self._names)}")
        columns = Columns(**self._names)
        columns.chosen = chosen
        return columns

    def _fields(self, header: tuple[Any, ...]) -> dict[str, Any]:
        """Each field that the header has, and its column."""
        given = {field: name for field, column in self.chosen.items() for name in header if _key(name) == _key(column)}
        taken = [name for field, name in given.items() if field != "id"]  # A link or a title may be the id too.
        found = [
            (self._known[key], name) for name in header if (key := _key(name)) in self._known and name not in taken
        ]
        usual = {field: name for (_, field), name in sorted(found, key=lambda pair: pair[0])[::-1]}
        return {field: name for field, name in usual.items() if field not in self.chosen} | given

    def row(self, place: str, record: object) -> Row:
        if not isinstance(record, Mapping):
            return Row(place, fault=f"it is of type {type(record).__name__}, not an object with named fields")
        known = self.fields(tuple(record))
        further = {name: value for name, value in record.items() if name not in known.values()}
        return Row(place, {field: record[name] for field, name in known.items()}, further)


def is_table(document: Document) -> bool:
    return (
        document.extension in ("csv", "tsv", "tab")
        or document.media_type in ("text/csv", "text/tab-separated-values")
        or document.body.startswith(_WORKBOOK)
    )


def table_of(records: Iterable[object], columns: Columns) -> Table:
    def rows() -> Iterator[Row]:
        for number, record in enumerate(records, 1):
            place = f"record {number}"
            yield (
                Row(place, fault=str(TooDeepError("it", MAX_VALUES)))
                if is_too_deep(record)
                else columns.row(place, record)
            )

    return rows if isinstance(records, Sequence) else Spool(rows()).__iter__


def read_table(document: Document, columns: Columns, encoding: str | None = None) -> Table:
    """The document's rows. Its header is the early row, by whichever separator, that names the most fields."""
    if document.body.startswith(_WORKBOOK):
        return _workbook(document, columns)
    lines = lines_of(document, encoding)
    if not (text := "".join(islice(filter(str.strip, lines()), 2))):
        raise InputError(f"{document.name} is empty; give a file with a header and rows")
    first = list(islice(lines(), _HEADER_WITHIN * 2))
    if "".join(line[:1000] for line in first)[:1000].count("\0") > 3 or first[0].startswith(("%PDF", "<")):
        raise InputError(f"{document.name} is not a table; save it as CSV, TSV, xlsx, JSON or JSON Lines")
    if _JSON_LINES.match(text):
        return lambda: _json_lines(lines(), columns)
    if _JSON.match(text) or document.extension in ("json", "jsonl", "ndjson"):
        return _json(lines, document, columns)
    csv.field_size_limit(2**31 - 1)
    separator = max(_SEPARATORS, key=lambda each: _header(_split(first, each), columns).score)
    header = _header(_split(lines(), separator), columns)
    return lambda: _rows(_split(lines(), separator), header, columns, document.name)


def _key(name: object) -> str:
    """What `userId`, `User ID` and `user_id` share. A note in brackets is dropped: `Rating (1-5)`."""
    return re.sub(r"\s\([^()]*\)\s*$|[\W_]", "", str(name)).lower()


class _Header(NamedTuple):
    score: tuple[int, int]  # known fields, then named columns
    number: int
    names: tuple[str, ...]


def _header(lines: Iterable[Line], columns: Columns) -> _Header:
    headers = []
    for number, (_, cells) in enumerate(islice(lines, _HEADER_WITHIN)):
        names = () if isinstance(cells, str) else tuple(str(cell).strip() for cell in cells)
        headers.append(_Header((len(columns.fields(names)), sum(map(bool, names))), number, names))
    return max(headers, key=lambda header: header.score[0], default=_Header((0, 0), 0, ()))


def _rows(lines: Iterable[Line], header: _Header, columns: Columns, name: str) -> Iterator[Row]:
    names, width = header.names, len(header.names)
    known = columns.fields(names)
    if known and (repeated := [each for each, count in Counter(names).items() if each and count > 1]):
        raise InputError(f"{name} has two columns named {repeated[0]!r}; rename or remove one")
    fields = {field: names.index(column) for field, column in known.items()}
    further = {each: index for index, each in enumerate(names) if each and index not in fields.values()}
    for place, cells in islice(lines, header.number + 1, None):
        if isinstance(cells, str):
            yield Row(place, fault=cells)
        elif len(cells) > width and any(cells[width:]):
            yield Row(place, fault=f"it has {len(cells)} values for {width} columns; quote text that holds a separator")
        elif tuple(cells) != names:  # Files that were joined repeat their header.
            cells = cells if len(cells) >= width else [*cells, *[""] * (width - len(cells))]
            yield Row(place, {f: cells[i] for f, i in fields.items()}, {f: cells[i] for f, i in further.items()})


def _split(lines: Iterable[str], separator: str) -> Iterator[Line]:
    """Cells by RFC 4180. A stray quote costs its own line at most, and never the lines after it."""
    rest, done = iter(lines), 0
    taken: list[str] = []  # the lines of the row that is being read
    again: deque[str] = deque()  # those that a stray quote swallowed

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(rest, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if len(taken) > 1 and separator == "\t" and "\t" in "".join(cells):
                    raise csv.Error  # Quotes in two rows' text have paired up.
                if not _BLANK.fullmatch("".join(cells)):
                    yield f"line {done + 1}", cells
                done += len(taken)
                taken.clear()
            return
        except csv.Error:
            line = taken[0].rstrip("\n")
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            done += 1
            if separator == "\t":  # Plain TSV has no quoting.
                yield f"line {done}", line.split("\t")
            elif re.search(r'" +(?:[,;|]|$)', line):  # padding after a closing quote
                yield f"line {done}", next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            else:
                yield f"line {done}", 'its quotes do not pair up; close each, and write one inside text as ""'


def _workbook(document: Document, columns: Columns) -> Table:
    """The sheet whose header fits best, and any others with the same header."""
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        parts = ZipFile(io.BytesIO(document.body)).infolist() if document.body.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > FILE_MEGABYTES * 10**6:
            raise InputError(f"{document.name} unpacks to more than {FILE_MEGABYTES} MB; split it or save it as CSV")
        book = CalamineWorkbook.from_filelike(io.BytesIO(document.body))
        pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        grids = {page.name: page.to_python(skip_empty_area=False) for page in pages}
    except (BadZipFile, CalamineError) as error:
        raise InputError(
            f"{document.name} cannot be read as a spreadsheet ({error}); save it as xlsx or CSV"
        ) from error
    sheets: list[list[Line]] = [
        [
            (f"{name} row {number}" if len(grids) > 1 else f"row {number}", list(map(_cell, cells)))
            for number, cells in enumerate(grid, 1)
            if any(str(cell).strip() for cell in cells)
        ]
        for name, grid in grids.items()
    ]
    headers = [_header(sheet, columns) for sheet in sheets]
    best = max(headers, key=lambda header: header.score)

    def rows() -> Iterator[Row]:
        for name, sheet, header in zip(grids, sheets, headers, strict=True):
            if header.names == best.names:
                yield from _rows(sheet, header, columns, document.name)
            elif header.score[0] > 1:
                yield Row(f"sheet {name}", fault="its columns differ from the sheet that was read; import it alone")

    return rows


def _cell(value: object) -> object:
    """Spreadsheets keep whole numbers as floats."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _json(lines: Lines, document: Document, columns: Columns) -> Table:
    text = "".join(lines())
    try:
        whole = parsed_json(text, document.name)
    except ValueError as error:
        if document.extension in ("jsonl", "ndjson"):
            return lambda: _json_lines(lines(), columns)
        if isinstance(error, TooDeepError):
            raise
        raise InputError(f"{document.name} is not valid JSON ({error}); correct it and import it again") from error
    if isinstance(whole, dict):  # one record, or a wrapper such as {"items": [...]}
        lists = [value for value in whole.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
        whole = max([*lists, [whole]], key=lambda records: len(columns.fields(tuple(records[0]))))
    return table_of(whole if isinstance(whole, list) else [whole], columns)


def _json_lines(lines: Iterable[str], columns: Columns) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield columns.row(f"line {number}", parsed_json(line.removeprefix("\ufeff").rstrip("\n"), "it"))
        except TooDeepError as error:
            yield Row(f"line {number}", fault=str(error))
        except ValueError as error:
            yield Row(f"line {number}", fault=f"it is not valid JSON ({getattr(error, 'msg', error)})")
