"""Fits an installation's weights to its earlier feedback, and keeps them only if they win on the later."""

from datetime import UTC, datetime
from functools import partial

from graphrec.background import Job, JobKind
from graphrec.engine import Engine
from graphrec.fitting import regression
from graphrec.fitting.replay import Replay
from graphrec.runtime.progress import progress
from graphrec.store import fitting
from graphrec.store.fitting import Fit

FIT_WEIGHTS = Job(JobKind.FIT_WEIGHTS)
MIN_LISTS, MAX_LISTS = 60, 900
GROWTH = 1.25  # of the feedback, before the next fit


def fit_if_due(engine: Engine) -> None:
    last, feedback = fitting.state(engine.database)
    if engine.settings.fit_weights and feedback >= max(2 * MIN_LISTS, GROWTH * (last.feedback if last else 0)):
        engine.background.run(FIT_WEIGHTS, partial(fit_weights, engine))


def fit_weights(engine: Engine) -> Fit:
    last, feedback = fitting.state(engine.database)
    replay = Replay(engine)
    fit = Fit(datetime.now(UTC), feedback, min(len(replay.lists), MAX_LISTS))
    if fit.lists >= MIN_LISTS:
        outcomes = []
        with progress("Fitting the weights", fit.lists) as advance:
            for outcome in replay.outcomes(MAX_LISTS):
                outcomes.append(outcome)
                advance(1)
        if engine.background.closing:
            return fit
        cut = len(outcomes) * 2 // 3
        earlier, later = outcomes[:cut], outcomes[cut:]
        # The weights in use were fitted on still earlier lists, so they may be judged on these too.
        rivals = [regression.fit(earlier), last.weights if last else {}]
        best = max(
            rivals, key=lambda weights: (regression.wins(later, weights), regression.aucs(later, weights).mean())
        )
        fit = fit._replace(
            weights=best if regression.wins(later, best) else {},
            default_auc=float(regression.aucs(later, {}).mean()),
            fitted_auc=float(regression.aucs(later, best or rivals[0]).mean()),
        )
    fitting.save(engine.database, fit)
    return fit
