"""The arrays that sketches are kept in, held against plain arithmetic."""

import numpy as np
import pytest

from graphrec.errors import SetupError
from graphrec.profiles.sketches import postings
from graphrec.profiles.sketches.columns import KINDS, Sketches
from graphrec.profiles.sketches.entries import Coded, codes, entries
from graphrec.runtime.ledger import Ledger

NAMES = [f"urn:test:{number}" for number in range(12)]


@pytest.fixture
def ledger(tmp_path):
    ledger = Ledger(tmp_path / "ledger", {"numbers": "<i8", "pairs": ("i1", 2)})
    with ledger.held():
        ledger.restart("empty")
        ledger.add("first", {"numbers": np.array([1, 2]), "pairs": np.array([[3, 4]])})
        yield ledger


@pytest.mark.parametrize("seed", range(5))
def test_postings_and_rows_give_the_products_of_the_matrix(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(postings, "BLOCK", 16)
    rng, ledger = np.random.default_rng(seed), Ledger(tmp_path, KINDS)
    matrix = rng.integers(1, 256, (70, len(NAMES))) * (rng.random((70, len(NAMES))) < 0.2) / 255
    vector = rng.uniform(-0.5, 1, len(NAMES))
    coded = Coded.of(dict(zip(NAMES, vector, strict=True)))
    ledger.restart(None)
    done = 0
    while len(page := matrix[done : done + rng.integers(1, 16)]):
        rows, columns = page.nonzero()
        added = {
            "nodes": np.arange(done, done := done + len(page)),
            "concepts": entries(codes(NAMES)[columns], page[rows, columns]),
            "concept_counts": (page > 0).sum(axis=1),
        }
        ledger.add(None, Sketches(ledger.read().arrays).extension(added))
        sketches, expected = Sketches(ledger.read().arrays), matrix[:done] @ vector
        found, products = sketches.about(coded)
        assert found.tolist() == np.flatnonzero(expected > 0).tolist()
        assert products == pytest.approx(expected[found])
        some = rng.permutation(done)
        assert sketches.by_concepts(some, coded) == pytest.approx(expected[some], abs=1e-5)


def test_what_a_killed_writer_left_is_ignored_and_written_over(ledger, tmp_path):
    with next(tmp_path.glob("ledger/*/numbers")).open("ab") as file:
        file.write(b"half a row")
    assert ledger.read().arrays["numbers"].tolist() == [1, 2]
    ledger.add("second", {"numbers": np.array([5])})
    note, arrays = ledger.read()
    assert (note, arrays["numbers"].tolist(), arrays["pairs"].tolist()) == ("second", [1, 2, 5], [[3, 4]])


@pytest.mark.parametrize("file", ["index.json", "*/numbers"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"\0")])
def test_a_damaged_ledger_counts_as_empty(ledger, tmp_path, file, damage):
    damage(next(tmp_path.glob(f"ledger/{file}")))
    note, arrays = ledger.read()
    assert (note, len(arrays["numbers"])) == (None, 0)


def test_starting_again_leaves_a_reader_its_arrays_and_the_disk_no_old_ones(ledger, tmp_path):
    held = ledger.read().arrays["numbers"]
    ledger.restart("again")
    ledger.add("again", {"numbers": np.array([9, 9])})
    assert held.tolist() == [1, 2]
    assert len(list(tmp_path.glob("ledger/*/numbers"))) == 1


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match=r"Cannot write in .*ledger"), Ledger(tmp_path / "file/ledger", {}).held():
        pass
