"""A click log as a timeline: the lists that were shown, and when each interaction became known."""

from typing import NamedTuple

from graphrec.evaluation.feedback import FeedbackLog
from graphrec.evaluation.files import read_impressions
from graphrec.fitting import lists
from graphrec.fitting.lists import JudgedList
from graphrec.graph import Source
from graphrec.model import Skip
from graphrec.models.examples import DAY
from graphrec.store import fitting
from graphrec.store.community import Interaction, Verb
from graphrec.store.users import Feedback

HISTORY_AGE = 7 * DAY  # undated clicks are neither the session nor a trend


class Timeline(NamedTuple):
    lists: list[JudgedList]
    interactions: list[tuple[float, Interaction]]  # each is known to the lists that are shown after this time


def of_events(log: FeedbackLog) -> Timeline:
    readers = fitting.readers(log.database) if log.follows else {}
    shown = lists.of_reading(log.interactions, {name: reader for name, reader in readers.items() if reader.seen})
    return Timeline(shown, [(one.feedback.time, one) for one in log.interactions])


def of_impressions(log: FeedbackLog, source: Source) -> Timeline:
    rows = list(read_impressions(source, log.skipped))
    refs = log.find((row.user, item) for _, row in rows for item in (*row.shown, *row.history))
    timeline = Timeline([], [])
    for place, (user, time, shown, clicked, history) in rows:
        if unknown := [item for item in (*shown, *history) if (user, item) not in refs]:
            log.skipped.append(Skip(place, f"{len(unknown)} unknown items are left out, such as {unknown[0]!r}"))
        past = [refs[user, item] for item in history if (user, item) in refs]
        for age, ref in enumerate(reversed(past)):
            # It may hold clicks made since the log began, so nobody knows of it until just before this list.
            click = Interaction(user, "opened", Feedback(ref, time - HISTORY_AGE - age))
            timeline.interactions.append((time - 0.001, click))
        outcomes = {refs[user, item]: item in clicked for item in shown if (user, item) in refs}
        timeline.lists.append(JudgedList(user, time, outcomes))
        for ref, opened in outcomes.items():
            verb: Verb = "opened" if opened else "skipped"
            timeline.interactions.append((time, Interaction(user, verb, Feedback(ref, time))))
    return timeline
