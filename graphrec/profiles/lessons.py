"""What a reader's feedback teaches: one lesson to an item, whichever way the reader showed it."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from graphrec.settings import Settings
from graphrec.store.users import Feedback, History

DAY = 86_400


class Lesson(NamedTuple):
    feedback: Feedback
    verdict: float  # from -1 to 1
    weight: float  # how far the verdict is trusted, from 0 to 1
    verb: str  # completes "which you ..."

    @property
    def explicit(self) -> bool:
        return self.verb not in ("opened", "skipped")


def lessons(history: History, settings: Settings) -> list[Lesson]:
    """Oldest first. A rating overrules an open, and an open a skip."""
    found = [Lesson(skipped, -1.0, settings.skip_weight, "skipped") for skipped in history.skipped]
    found += [Lesson(opened, 1.0, settings.open_weight, "opened") for opened in history.opened]
    for rated in history.rated:
        verb = "saved" if rated.saved else "liked" if rated.rating > 5.5 else "disliked"
        found.append(Lesson(rated, (rated.rating - 5.5) / 4.5, 1.0, verb))
    latest = {lesson.feedback.item[0]: lesson for lesson in found}
    told = [lesson for lesson in latest.values() if lesson.weight]
    return sorted(told, key=lambda lesson: (lesson.feedback.time, lesson.feedback.item[0]))


def faded(lesson: Lesson, now: float, settings: Settings) -> float:
    """The lesson's weight at this time."""
    age = max(now - lesson.feedback.time, 0) / DAY
    return float(lesson.weight * 0.5 ** (age / settings.feedback_half_life_days))


def usual_verdict(lessons: Iterable[Lesson]) -> float:
    """What a reader says of most things, which is known only from ratings that go both ways."""
    rated = [lesson.verdict for lesson in lessons if lesson.explicit]
    fewer = min(sum(verdict > 0 for verdict in rated), sum(verdict < 0 for verdict in rated))
    return fmean(rated) * min(1, fewer / 3) if fewer else 0.0
