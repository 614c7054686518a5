"""The backup file: gzipped lines of JSON. A header comes first, then nodes, then relationships, then their number."""

import gzip
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from graphrec.errors import InputError
from graphrec.store.backup import BATCH, TYPES, Entity

SIGNATURE = b'{"format": "graphrec backup", '
VERSION = 1
MAX_LINE = 100_000_000  # bytes
BATCH_BYTES = 4_000_000

_TYPES = {form for name in TYPES for form in (name, f"LIST<{name}>")}


class Header(NamedTuple):
    id: str
    created: str
    schema: int
    ontology: str


def write(file: IO[bytes], header: Header, entities: Iterable[Entity]) -> None:
    """Entities may come in any order. Relationships wait beside the file, and become its second gzip member."""
    # A GzipFile that a full disk has failed tries to write again when it is collected, and prints a traceback.
    nodes, relationships = (zlib.compressobj(3, wbits=16 + zlib.MAX_WBITS) for _ in range(2))
    with TemporaryFile(dir=Path(file.name).parent) as waiting:
        file.write(nodes.compress(_line({"format": "graphrec backup", "version": VERSION, **header._asdict()})))
        count = 0
        for entity in entities:
            target, packer = (file, nodes) if entity.is_node else (waiting, relationships)
            target.write(packer.compress(_line(_checked(entity))))
            count += 1
        file.write(nodes.flush())
        waiting.write(relationships.compress(_line({"entities": count})) + relationships.flush())
        waiting.seek(0)
        copyfileobj(waiting, file)


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as packed:
            return packed.read(len(SIGNATURE)) == SIGNATURE
    except OSError, EOFError, zlib.error:
        return False


class Archive:
    """An open backup, which can be read any number of times."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        self.header = self._header(next(self._lines(), b""))

    def batches(self) -> Iterator[list[Entity]]:
        """Raises at the first sign of damage, which may be after the last batch."""
        lines = self._lines()
        next(lines)
        batch: list[Entity] = []
        size = count = 0
        for line in lines:
            if line == _line({"entities": count}) and next(lines, None) is None:
                yield batch
                return
            batch.append(self._entity(line))
            size, count = size + len(line), count + 1
            if len(batch) == BATCH or size > BATCH_BYTES:
                yield batch
                batch, size = [], 0
        raise self._damaged()

    def _lines(self) -> Iterator[bytes]:
        self._file.seek(0)
        try:
            with gzip.open(self._file) as packed:
                yield from iter(partial(packed.readline, MAX_LINE), b"")
        except (OSError, EOFError, zlib.error) as error:
            self._file.seek(0)
            raise (self._damaged() if self._file.read(2) == b"\x1f\x8b" else self._foreign()) from error

    def _header(self, line: bytes) -> Header:
        if not line.startswith(SIGNATURE):
            raise self._foreign()
        try:
            given = json.loads(line)
            if given["version"] <= VERSION:
                return Header(str(given["id"]), str(given["created"]), int(given["schema"]), str(given["ontology"]))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise self._damaged() from error
        raise self.too_new()

    def _entity(self, line: bytes) -> Entity:
        try:
            match json.loads(line):
                case [[str(), list()] | [str(), str(), str()] as place, dict() as properties]:
                    return _checked(Entity(list(place), {name: _unpacked(value) for name, value in properties.items()}))
        except (ValueError, TypeError, RecursionError) as error:
            raise self._damaged() from error
        raise self._damaged()

    def too_new(self) -> InputError:
        return InputError(f"{self._name} was made by a newer graphrec. Upgrade graphrec to restore it.")

    def _foreign(self) -> InputError:
        return InputError(f"{self._name} is not a graphrec backup. Give a file that 'graphrec backup' made.")

    def _damaged(self) -> InputError:
        return InputError(f"{self._name} is damaged or cut short. Copy it again, or use another backup.")


def _line(value: object) -> bytes:
    line = json.dumps(value, default=lambda data: {"base64": b64encode(data).decode()}).encode()
    if len(line) >= MAX_LINE:
        raise InputError(f"A node or a relationship holds more than {MAX_LINE:,} bytes. Shorten or delete it.")
    return line + b"\n"


def _unpacked(value: Any) -> Any:
    return b64decode(value["base64"]) if isinstance(value, dict) and "base64" in value else value


def _checked(entity: Entity) -> Entity:
    for name, value in entity.properties.items():
        if isinstance(value, dict) and value.get("type") not in _TYPES:
            raise InputError(f"A backup cannot hold the {value.get('type')} in the property {name}. Make it a list.")
    return entity
