"""A bounded cache that loads what it lacks in one go."""

import threading
from collections.abc import Callable, Hashable, Iterable, Mapping


class Cache[K: Hashable, V]:
    """Drops its oldest entries when full. Keys carry a revision, so nothing needs invalidating."""

    def __init__(self, size: int, weight: Callable[[V], int] = lambda _: 1) -> None:
        self._size, self._weight = size, weight
        self._held = 0
        self._values: dict[K, V] = {}
        self._lock = threading.Lock()

    def many(self, keys: Iterable[K], load: Callable[[list[K]], Mapping[K, V]]) -> dict[K, V]:
        """The values of these keys, in their order. Keys that `load` does not answer are left out."""
        wanted = {key: self._values.get(key) for key in keys}
        if missing := [key for key, value in wanted.items() if value is None]:
            loaded = load(missing)
            wanted.update((key, loaded.get(key)) for key in missing)
            self.keep(loaded)
        return {key: value for key, value in wanted.items() if value is not None}

    def held(self, keys: Iterable[K]) -> dict[K, V]:
        return {key: value for key in keys if (value := self._values.get(key)) is not None}

    def one(self, key: K, load: Callable[[], V]) -> V:
        return self.many([key], lambda _: {key: load()})[key]

    def clear(self) -> None:
        with self._lock:
            self._values, self._held = {}, 0

    def keep(self, loaded: Mapping[K, V]) -> None:
        with self._lock:
            self._held -= sum(self._weight(self._values.pop(key)) for key in loaded if key in self._values)
            self._held += sum(map(self._weight, loaded.values()))
            self._values.update(loaded)
            if self._held > self._size:
                for key in list(self._values):
                    self._held -= self._weight(self._values.pop(key))
                    if self._held <= self._size - self._size // 10:  # a tenth more spares the next writers this work
                        break
