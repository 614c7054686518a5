"""Long input is read in bounded memory."""

import json
import threading
import tracemalloc

import pytest

from graphrec.errors import InputError
from graphrec.sources import streams
from graphrec.sources.records import read_items

TEXT = "word " * 200


@pytest.fixture(autouse=True)
def short_head(monkeypatch):
    monkeypatch.setattr(streams, "HEAD", 1000)


def source_of(kind, count, folder):
    rows = ({"id": str(number), "title": f"{TEXT}{number}"} for number in range(count))
    if kind == "generator":
        return rows
    lines = map(json.dumps, rows) if kind == "jsonl" else ["id,title", *(",".join(row.values()) for row in rows)]
    (path := folder / f"{count}.{kind}").write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.mark.parametrize("kind", ["csv", "jsonl", "generator"])
def test_items_are_read_in_less_memory_than_their_text_takes(kind, tmp_path, monkeypatch):
    count = 3000
    monkeypatch.setattr(streams, "BATCH", 20)
    assert len(list(read_items(source_of(kind, 2, tmp_path), []))) == 2
    source = source_of(kind, count, tmp_path)
    tracemalloc.start()
    try:
        assert [item.id for item in read_items(source, [])] == list(map(str, range(count)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < count * len(TEXT) * 0.7


def test_what_lies_beyond_the_head_of_a_file_counts(tmp_path):
    path, skipped = tmp_path / "items.csv", []
    path.write_bytes(f'id,title\r\n1,{TEXT}\r\n2,"Stray\r\n3,Café société\r\n4,"Two\r\nlines"\r\n'.encode("cp1252"))
    assert [item.title for item in read_items(path, skipped)][1:] == ["Café société", "Two lines"]
    assert [skip.place for skip in skipped] == ["line 3"]


def test_a_file_that_goes_away_is_one_clear_line(tmp_path):
    lines = streams.lines_of(streams.load_head(path := source_of("csv", 2, tmp_path)))
    path.unlink()
    with pytest.raises(InputError, match=r"Cannot read 2\.csv"):
        next(lines())


def test_values_that_cannot_be_pickled_are_kept(monkeypatch):
    monkeypatch.setattr(streams, "BATCH", 2)
    values = [1, 2, 3, 4, threading.Lock(), 6, 7]
    spool = streams.Spool(iter(values))
    assert list(zip(spool, spool, strict=True)) == [(value, value) for value in values]
