"""How well graphrec has predicted one reader, beside sorting by date."""

from dataclasses import dataclass

import numpy as np

from graphrec.engine import Engine
from graphrec.fitting import regression
from graphrec.fitting.intervals import margin
from graphrec.fitting.replay import Replay
from graphrec.models.cache import UserLoader

MIN_LISTS, MAX_LISTS = 5, 50


@dataclass(frozen=True)
class Accuracy:
    """How often a story that the reader wanted was ranked above one that they did not. Chance is 0.5."""

    lists: int  # the visits and runs of ratings that this is from
    needed: int = MIN_LISTS
    graphrec: float | None = None  # None with too few lists, like the rest
    by_date: float | None = None
    margin: float | None = None  # a smaller difference between the two may be chance


def accuracy(engine: Engine, user: UserLoader) -> Accuracy:
    """From the reader's own feedback alone, with the signals that they have on."""
    replay = Replay(engine, user.name or "")
    if len(replay.lists) < MIN_LISTS:
        return Accuracy(len(replay.lists))
    outcomes = list(replay.outcomes(MAX_LISTS, without=user.history.switched_off))
    ours = regression.aucs(outcomes, {})  # Fitted weights may have learned from these lists.
    by_date = np.array([one.auc(one.dates) for one in outcomes])
    return Accuracy(
        len(outcomes), graphrec=float(ours.mean()), by_date=float(by_date.mean()), margin=margin(ours - by_date)
    )
