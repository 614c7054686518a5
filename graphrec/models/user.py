"""The model of one reader, and the components that it is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from graphrec.settings import Settings
from graphrec.store.users import History

if TYPE_CHECKING:
    from graphrec.models.batch import Batch
    from graphrec.models.cache import UserLoader


@dataclass(frozen=True, eq=False)
class Component[T]:
    """How one part of a user's model is made. It is fitted when a signal needs it, and kept while its inputs are equal.

    `fit` may read the graph and other components. It is also given the value from before, which it may update.
    `prepare` reads whatever scoring a batch with the value takes. An empty value scores nothing, so it is skipped.
    """

    fit: Callable[[UserLoader, T | None], T]
    inputs: Callable[[UserLoader], object] = lambda user: user.key
    prepare: Callable[[UserLoader, Batch], object] | None = None


@dataclass(frozen=True)
class UserModel:
    """All that signals know of a reader: plain data, which holds no way to the database."""

    name: str | None
    history: History
    settings: Settings
    components: Mapping[Component[Any], Any] = field(default_factory=dict)

    def __getitem__[T](self, component: Component[T]) -> T:
        if component not in self.components:
            raise LookupError("A signal asked for a component that is not among its `needs`.")
        value: T = self.components[component]
        return value


def read_idf(user: UserLoader, batch: Batch) -> None:
    """`prepare` for a component that scores by concept vectors."""
    user.corpus.read_idf(batch)


def read_ancestors(user: UserLoader, batch: Batch) -> None:
    """`prepare` for a component that scores by terms."""
    user.corpus.read_ancestors(batch, user.corpus.stats.vocabulary)


def _read_vectors(user: UserLoader, _: object) -> bool:
    user.corpus.read_sample()
    return True


# With this among its needs, a signal can use `batch.dot` and `batch.embeddings`.
ITEM_VECTORS = Component(_read_vectors, inputs=lambda user: user.corpus.stats, prepare=read_idf)
