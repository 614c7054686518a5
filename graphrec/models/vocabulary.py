"""Items as arrays of token numbers, so that counting and scoring are a few array operations."""

import threading
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphrec.index.hashing import Codes, code
from graphrec.models.batch import Scores
from graphrec.models.features import Features
from graphrec.models.terms import SLOTS, Hierarchy, Slot

type Numbers = NDArray[np.intp]
# One item's tokens in order, with their repeats. It starts with token 0, which means nothing, so that no bag is empty.
type Bag = bytes

# What a term of each slot counts for. A name is chosen with care; a summary's words mostly repeat each other.
SLOT_WEIGHTS: dict[Slot, float] = {
    "title": 1.0, "authors": 4.0, "summary": 0.7, "concepts": 1.0, "tags": 1.6, "section": 1.0, "source": 1.0,
}  # fmt: skip
MAX_SHARE = max(SLOT_WEIGHTS.values())
MAX_PIECES = 500_000  # beyond this the numbering starts again, to let go of the words of old news

_SLOT_WEIGHTS = np.array([*map(SLOT_WEIGHTS.__getitem__, SLOTS), 0])
_START = array("i", [0]).tobytes()


class Bags:
    """Several items, end to end."""

    def __init__(self, vocabulary: Vocabulary, bags: Sequence[Bag]) -> None:
        self._vocabulary = vocabulary
        self.tokens: Numbers = np.frombuffer(b"".join(bags), np.intc).astype(np.intp)
        self.sizes: Numbers = np.fromiter(map(len, bags), np.intp, len(bags)) // len(_START)
        self.starts = self.sizes.cumsum() - self.sizes

    @cached_property
    def rows(self) -> Numbers:
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def slots(self) -> Numbers:
        return self._vocabulary.slots(self.tokens)

    @cached_property
    def counted(self) -> NDArray[np.bool_]:
        """Words are not independent, so but for the published model a repeat adds nothing."""
        counted = np.ones(len(self.tokens), bool)
        if not self._vocabulary.as_published:
            ordered = np.sort(self.tokens << 32 | np.arange(len(self.tokens)))
            places = ordered & 0xFFFF_FFFF
            counted[places[1:][(np.diff(ordered >> 32) == 0) & (np.diff(self.rows[places]) == 0)]] = False
        return counted

    @cached_property
    def shares(self) -> Scores:
        """How much each token counts in its item's score. Four times as many in a slot say only twice as much."""
        if self._vocabulary.as_published:
            return (self.tokens > 0).astype(float)
        cells = self.rows * len(_SLOT_WEIGHTS) + self.slots
        sizes = np.bincount(cells, self.counted, len(self.sizes) * len(_SLOT_WEIGHTS)).reshape(-1, len(_SLOT_WEIGHTS))
        shares: Scores = (_SLOT_WEIGHTS / np.sqrt(np.maximum(sizes, 1))).take(cells) * self.counted
        return shares

    def sums(self, values: Scores) -> Scores:
        """For each item, the sum of its tokens' values."""
        return np.add.reduceat(values, self.starts)


class _Memo(dict[str, bytes]):
    def __init__(self, make: Callable[[str], bytes]) -> None:
        self._make = make

    def __missing__(self, piece: str) -> bytes:
        return self.setdefault(piece, self._make(piece))


class Vocabulary:
    """Numbers each term of each slot. All readers share one."""

    def __init__(self, hierarchy: Hierarchy, *, as_published: bool) -> None:
        self.hierarchy, self.as_published = hierarchy, as_published
        self.terms = [""]
        self._slots = bytearray([len(SLOTS)])
        self._codes = array("I", [0])
        self._numbers: dict[Slot, dict[str, int]] = {slot: {} for slot in SLOTS}
        self._pieces = {slot: _Memo(partial(self._tokens_in, slot)) for slot in SLOTS}
        self._lock = threading.Lock()

    @property
    def is_full(self) -> bool:
        return sum(map(len, self._pieces.values())) > MAX_PIECES

    def __len__(self) -> int:
        return len(self._slots)

    def slots(self, tokens: Numbers) -> Numbers:
        """Each token's place in SLOTS."""
        return np.frombuffer(bytes(self._slots), np.uint8).take(tokens).astype(np.intp)

    def codes(self, tokens: Numbers) -> Codes:
        """What stands for each token in any process."""
        return np.frombuffer(self._codes.tobytes(), np.uint32).take(tokens)

    def number(self, slot: Slot, term: str) -> int:
        with self._lock:
            if term not in self._numbers[slot]:
                self._numbers[slot][term] = len(self)
                self.terms.append(term)
                self._codes.append(code(f"{slot} {term}"))
                self._slots.append(SLOTS.index(slot))
            return self._numbers[slot][term]

    def bags(self, items: Sequence[Features]) -> Bags:
        return Bags(self, self.each(items))

    def each(self, items: Sequence[Features]) -> list[Bag]:
        return [item.bag[1] if item.bag[0] is self else self._encode(item) for item in items]

    def concepts_to_encode(self, items: Iterable[Features]) -> set[str]:
        """Those that the hierarchy must have before these items can be made into bags."""
        new = [] if self.as_published else [item for item in items if item.bag[0] is not self]
        return {uri for item in new for uri in item.concepts}

    def labels(self, item: Features) -> list[str]:
        """How each token of the item's bag is shown."""
        described = self.hierarchy.describe(item, as_published=self.as_published)
        return ["", *[label for terms in described.values() for _, label in terms]]

    def _encode(self, item: Features) -> Bag:
        parts = [_START]
        for slot, pieces in self.hierarchy.pieces(item, as_published=self.as_published).items():
            parts += map(self._pieces[slot].__getitem__, pieces)
        item.bag = self, (bag := b"".join(parts))
        return bag

    def _tokens_in(self, slot: Slot, piece: str) -> bytes:
        return array("i", [self.number(slot, term) for term, _ in self.hierarchy.terms[slot](piece)]).tobytes()


class Frequencies(NamedTuple):
    """How many of a sample of the collection's items have each token, and how many tokens they have in each slot."""

    items: int
    of_token: Numbers
    of_slot: Scores

    @classmethod
    def of(cls, vocabulary: Vocabulary, sample: Sequence[Features]) -> Frequencies:
        bags = vocabulary.bags(sample)
        tokens = bags.tokens[bags.counted]
        of_token = np.bincount(tokens, minlength=len(vocabulary) + 1)  # the last, 0, serves for every later token
        return cls(len(sample), of_token, np.bincount(vocabulary.slots(tokens), minlength=len(SLOTS)).astype(float))
