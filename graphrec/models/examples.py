"""A reader's feedback as training examples: one for each item, whichever way the reader judged it."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from graphrec.models.user import Component
from graphrec.settings import Settings
from graphrec.store.retrieval import Ref
from graphrec.store.users import History

DAY = 86_400


class Example(NamedTuple):
    item: Ref
    time: float
    preference: float  # from -1 to 1
    confidence: float  # from 0 to 1
    verb: str  # completes "which you ..."

    @property
    def explicit(self) -> bool:
        return self.verb not in ("opened", "skipped")

    def weight(self, now: float, settings: Settings) -> float:
        """The confidence, faded with age."""
        age = max(now - self.time, 0) / DAY
        return float(self.confidence * 0.5 ** (age / settings.feedback_half_life_days))


def examples_of(history: History, settings: Settings) -> list[Example]:
    """Oldest first. A rating overrules an open, and an open a skip."""
    found = [Example(one.item, one.time, -1.0, settings.skip_weight, "skipped") for one in history.skipped]
    found += [Example(one.item, one.time, 1.0, settings.open_weight, "opened") for one in history.opened]
    for rated in history.rated:
        verb = "saved" if rated.saved else "liked" if rated.rating > 5.5 else "disliked"
        found.append(Example(rated.item, rated.time, (rated.rating - 5.5) / 4.5, 1.0, verb))
    latest = {example.item[0]: example for example in found}
    return sorted((one for one in latest.values() if one.confidence), key=lambda one: (one.time, one.item[0]))


def baseline(examples: Iterable[Example]) -> float:
    """A reader's usual preference, which is known only from ratings that go both ways."""
    rated = [example.preference for example in examples if example.explicit]
    fewer = min(sum(preference > 0 for preference in rated), sum(preference < 0 for preference in rated))
    return fmean(rated) * min(1, fewer / 3) if fewer else 0.0


EXAMPLES = Component[list[Example]](lambda user, _: examples_of(user.history, user.settings))
