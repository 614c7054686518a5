"""The arrays of the candidate index, held against plain arithmetic."""

import numpy as np
import pytest

from graphrec.errors import SetupError
from graphrec.index import postings
from graphrec.index.arrays import AppendOnlyArrays
from graphrec.index.columns import KINDS, CandidateIndex
from graphrec.index.hashing import HashedVector, codes, entries

NAMES = [f"urn:test:{number}" for number in range(12)]


@pytest.fixture
def files(tmp_path):
    files = AppendOnlyArrays(tmp_path / "files", {"numbers": "<i8", "pairs": ("i1", 2)})
    with files.locked():
        files.restart("empty")
        files.add("first", {"numbers": np.array([1, 2]), "pairs": np.array([[3, 4]])})
        yield files


@pytest.mark.parametrize("seed", range(5))
def test_postings_and_rows_give_the_products_of_the_matrix(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(postings, "BLOCK", 16)
    rng, files = np.random.default_rng(seed), AppendOnlyArrays(tmp_path, KINDS)
    matrix = rng.integers(1, 256, (70, len(NAMES))) * (rng.random((70, len(NAMES))) < 0.2) / 255
    vector = rng.uniform(-0.5, 1, len(NAMES))
    hashed = HashedVector.of(dict(zip(NAMES, vector, strict=True)))
    files.restart(None)
    done = 0
    while len(page := matrix[done : done + rng.integers(1, 16)]):
        rows, columns = page.nonzero()
        added = {
            "nodes": np.arange(done, done := done + len(page)),
            "concepts": entries(codes(NAMES)[columns], page[rows, columns]),
            "concept_counts": (page > 0).sum(axis=1),
        }
        files.add(None, CandidateIndex(files.read().arrays).extension(added))
        index, expected = CandidateIndex(files.read().arrays), matrix[:done] @ vector
        found, products = index.about(hashed)
        assert found.tolist() == np.flatnonzero(expected > 0).tolist()
        assert products == pytest.approx(expected[found])
        some = rng.permutation(done)
        assert index.by_concepts(some, hashed) == pytest.approx(expected[some], abs=1e-5)


def test_what_a_killed_writer_left_is_ignored_and_written_over(files, tmp_path):
    with next(tmp_path.glob("files/*/numbers")).open("ab") as file:
        file.write(b"half a row")
    assert files.read().arrays["numbers"].tolist() == [1, 2]
    files.add("second", {"numbers": np.array([5])})
    note, arrays = files.read()
    assert (note, arrays["numbers"].tolist(), arrays["pairs"].tolist()) == ("second", [1, 2, 5], [[3, 4]])


@pytest.mark.parametrize("file", ["index.json", "*/numbers"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"\0")])
def test_a_damaged_array_files_counts_as_empty(files, tmp_path, file, damage):
    damage(next(tmp_path.glob(f"files/{file}")))
    note, arrays = files.read()
    assert (note, len(arrays["numbers"])) == (None, 0)


def test_starting_again_leaves_a_reader_its_arrays_and_the_disk_no_old_ones(files, tmp_path):
    locked = files.read().arrays["numbers"]
    files.restart("again")
    files.add("again", {"numbers": np.array([9, 9])})
    assert locked.tolist() == [1, 2]
    assert len(list(tmp_path.glob("files/*/numbers"))) == 1


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(SetupError, match=r"Cannot write in .*files"),
        AppendOnlyArrays(tmp_path / "file/files", {}).locked(),
    ):
        pass
