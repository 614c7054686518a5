"""What fitting the weights reads and keeps."""

from datetime import datetime
from typing import NamedTuple

from graphrec.store.community import ACCOUNTS
from graphrec.store.database import Database
from graphrec.store.retrieval import Ref


class Fit(NamedTuple):
    """The last attempt to fit the weights. The AUCs are on the latest lists, which it did not learn from."""

    at: datetime
    feedback: int  # how many ratings, saves, opens and skips the graph held
    lists: int
    weights: dict[str, float] = {}  # noqa: RUF012 - empty unless they won
    default_auc: float | None = None  # None with too few lists
    fitted_auc: float | None = None


class Reader(NamedTuple):
    has_account: bool
    private: bool  # no other reader's models may learn from this one
    seen: list[tuple[float, Ref]]  # the items of the latest visits, each with the time when its visit began


def readers(database: Database, user: str | None = None) -> dict[str, Reader]:
    """Everyone, or only this user."""
    return {
        name: Reader(has_account, private, [(time, (item, revision)) for time, item, revision in seen])
        for name, has_account, private, seen in database.stream("fitting/readers", user=user, accounts=ACCOUNTS)
    }


def state(database: Database) -> tuple[Fit | None, int]:
    """The last fit, and how much feedback there is now."""
    row = database.read("fitting/state")[0]
    if row["at"] is None:
        return None, row["now"]
    fit = Fit(row["at"].to_native(), row["feedback"], row["lists"], dict(row["weights"]), *row["aucs"])
    return fit, row["now"]


def save(database: Database, fit: Fit) -> None:
    given = fit._asdict() | {"signals": list(fit.weights), "weights": list(fit.weights.values())}
    database.write("fitting/save", fit={f"_{name}": value for name, value in given.items()})
