"""Writes a top-N experiment's split and lists for other toolkits: as CSV, in TREC's formats, and as RecBole's files."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from graphrec.errors import InputError, explaining
from graphrec.evaluation.files import unspaced
from graphrec.evaluation.topn import TopNRun
from graphrec.export import jsonable
from graphrec.models.memory import OVERRULING, is_like
from graphrec.store.community import Interaction


class Row(NamedTuple):
    """The columns have LensKit's names."""

    user_id: str
    item_id: str
    rating: float | None
    timestamp: int
    liked: int


def export_run(run: TopNRun, folder: str | Path) -> None:
    """Files of the same names are replaced. docs/evaluation.md describes each."""
    folder = Path(folder).expanduser()
    train = _rows(run.split.train)
    test = [row for row in _rows(run.split.test) if row.item_id in run.splits.get(row.user_id, ())]
    with explaining(f"Cannot write to {folder}", "Name a folder of yours.", InputError):
        for part in ("runs", "recbole"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        (folder / "results.json").write_text(json.dumps(jsonable(run)), encoding="utf-8")
        _write_csv(folder / "train.csv", Row._fields, train)
        _write_csv(folder / "test.csv", Row._fields, test)
        _write_csv(folder / "items.csv", ["item_id"], zip(run.catalogue))
        _write_fields(folder / "qrels.txt", " ", ((row.user_id, 0, row.item_id, 1) for row in test))
        for label, lists in run.lists.items():
            name = re.sub(r"[^\w+=.-]+", "-", label)
            # Tools order a run by its scores, so these follow the ranks and have no ties.
            lines = (
                (user, "Q0", item, rank, len(top) + 1 - rank, name)
                for user, top in lists.items()
                for rank, item in enumerate(top, 1)
            )
            _write_fields(folder / "runs" / f"{name}.txt", " ", lines)
        _write_recbole(folder / "recbole", [row for row in train if row.liked], test, run.catalogue)


def _rows(interactions: list[Interaction]) -> list[Row]:
    """One for each user and item, from what says most, in order of time. Skips are left out."""
    by_time = sorted(interactions, key=lambda one: one.feedback.time)
    ordered = (one for verb in ("tagged", *OVERRULING) for one in by_time if one.verb == verb)
    rows = {
        (one.user, one.item): Row(
            one.user, one.item, one.feedback.rating or None, int(one.feedback.time), int(is_like(one))
        )
        for one in ordered
    }
    return sorted(rows.values(), key=lambda row: (row.timestamp, row.user_id, row.item_id))


def _write_recbole(folder: Path, likes: list[Row], test: list[Row], catalogue: list[str]) -> None:
    """RecBole needs a validation set, which gets each user's latest like in training unless it is the only one."""
    first, latest = ({row.user_id: row for row in rows} for rows in (reversed(likes), likes))
    valid = set(latest.values()) - set(first.values())
    parts = {"train": [row for row in likes if row not in valid], "valid": sorted(valid), "test": test}
    for part, rows in parts.items():
        header = ("user_id:token", "item_id:token", "timestamp:float")
        lines = ((row.user_id, row.item_id, row.timestamp) for row in rows)
        _write_fields(folder / f"recbole.{part}.inter", "\t", [header, *lines])
    _write_fields(folder / "recbole.item", "\t", zip(["item_id:token", *catalogue]))


def _write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *rows])


def _write_fields(path: Path, separator: str, rows: Iterable[Sequence[Any]]) -> None:
    """For formats that have no quoting."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(separator.join(unspaced(str(field)) for field in row) + "\n" for row in rows)
