"""The experiment of News@hand: precision at the top of a search, for each setting of the toggles."""

from dataclasses import replace
from datetime import datetime
from random import Random

from graphrec import checks
from graphrec.annotation.embeddings import definition, embed, pack
from graphrec.errors import InputError, NotFoundError
from graphrec.evaluation.baselines import BY_TEXT
from graphrec.evaluation.experiment import Experiment, best
from graphrec.evaluation.feedback import FeedbackLog
from graphrec.evaluation.files import GOAL, GOAL_AND_PROFILE, IRRELEVANT, Task, read_tasks
from graphrec.evaluation.measures import Values, precision_at, ratio
from graphrec.evaluation.methods import Method, Methods, chosen
from graphrec.evaluation.results import Run
from graphrec.graph import Graph, Source
from graphrec.knowledge import names
from graphrec.model import Interest, Skip
from graphrec.ranking.candidates import retrieve
from graphrec.ranking.filters import Filters, view_of
from graphrec.ranking.pipeline import ranked, score_candidates
from graphrec.runtime.progress import progress
from graphrec.store.retrieval import View
from graphrec.store.users import Feedback, History

METHODS = ("none", "profile", "profile+expansion", "context+expansion", "profile+context+expansion", "all")
DEPTHS = (5, 10, 15)
MATCHES = 1000  # of a query's words, the best, for the baselines that cannot read a query


def run_tasks(
    graph: Graph,
    tasks: Source,
    methods: Methods = None,
    *,
    keep_opened: bool = False,
    at: datetime | None = None,
    seed: int = 0,
    published: bool = True,
    baselines: bool = True,
) -> Run:
    """P@5, P@10 and P@15 for each task. The items opened stay in the lists only with `keep_opened`."""
    experiment, moment = Experiment(graph, seed), checks.instant(at)
    compared, now = chosen(experiment.ranker, methods, METHODS, published, baselines), moment.timestamp()
    listed = _listed(tasks)
    log = FeedbackLog.stored(experiment.database)
    judged = {(task.user, item) for task in listed for item in task.judgements}
    experiment.start((one for one in log.interactions if (one.user, one.item) not in judged), log.follows)
    graded = any(GOAL_AND_PROFILE in task.judgements.values() for task in listed)
    histories = [_history(experiment, log, task, now) for task in listed]
    scores: dict[str, dict[str, Values]] = {method.label: {} for method in compared}
    with progress("Searching", len(listed)) as advance:
        for task, history in zip(listed, histories, strict=True):
            dropped = [] if keep_opened else task.opened
            for method in compared:
                scores[method.label][task.name] = _measured(
                    task, _top(experiment, method, task, history, dropped, now), graded
                )
            advance(1)
    options = {"keep_opened": keep_opened, "at": moment.isoformat()}
    splits = {task.name: task._asdict() for task in listed}
    return Run("Search tasks", "task", seed, options, experiment.settings, compared, scores, splits, log.skipped)


def _listed(source: Source) -> list[Task]:
    """Tasks are few, and a mean without one of them is another experiment, so a bad one stops the run."""
    faults: list[Skip] = []
    tasks = [task for _, task in read_tasks(source, faults)]
    if faults:
        raise InputError(f"The task on {faults[0].place} cannot be run: {faults[0].reason}.")
    if not tasks:
        raise InputError("There are no tasks. Give each a query and judgements.")
    if len({task.name for task in tasks}) < len(tasks):
        raise InputError("Two tasks have the same name. Give each its own, or none.")
    return tasks


def _history(experiment: Experiment, log: FeedbackLog, task: Task, now: float) -> History:
    """The task's user, if any, with the task's interests too, in a new session of the items opened."""
    if task.user and task.user not in log.follows:
        raise NotFoundError(f"The task {task.name!r} is for {task.user!r}, who is no user. Give it interests instead.")
    view = View(experiment.database, task.user)
    refs = dict(view.named([*task.opened, *task.judgements]))
    if unknown := set(task.opened) - refs.keys():
        raise NotFoundError(f"The task {task.name!r} opens {min(unknown)!r}, which is no item. Import it first.")
    if task.section and task.section not in view.sections():
        raise NotFoundError(f"The task {task.name!r} is in {task.section!r}, which is no section. Check its spelling.")
    log.skipped += [
        Skip(f"task {task.name}", f"there is no item with the id {item!r}")
        for item in task.judgements
        if item not in refs
    ]
    history = History()
    if task.user:
        experiment.feedback.stated[task.user] = log.stated(task.user, now)
        history = experiment.feedback.history(task.user)
    embeddings = dict(history.embeddings)
    for text, weight in task.interests.items():
        concept = names.named(experiment.database, text, task.user)
        interest = Interest(concept.label, weight, concept.uri) if concept else Interest(text, weight)
        embeddings[interest] = pack(embed(definition(concept) if concept else text))
    start = now - len(task.opened)
    opened = [Feedback((item, refs[item]), start + second) for second, item in enumerate(task.opened, 1)]
    earlier = [one for one in history.opened if one.time <= start]
    return replace(
        history, interests=tuple(embeddings), embeddings=embeddings, opened=earlier + opened, context_cleared=start
    )


def _top(
    experiment: Experiment, method: Method, task: Task, history: History, dropped: list[str], now: float
) -> list[str]:
    """The first page. As published, a query matches by its words alone, and nothing is folded or varied."""
    user = experiment.user(task.user, now, as_published=method.as_published).assuming(history)
    requester, depth = experiment.requester(method, user), max(DEPTHS) + len(dropped)
    # The graph's own record of what was read has the judged items in it, so the history stands in for it.
    read = {one.item[0] for one in (*history.rated, *history.opened)}.difference(task.opened)
    filters = Filters(exclude=() if task.query else read, include_read=True)
    if method.origin == "baseline":
        view = view_of(user, task.section, filters)
        if task.query and method.name not in BY_TEXT:
            plain = replace(requester, weights=experiment.ranker.weights())
            items = sorted(retrieve([plain], view, MATCHES, task.query).revisions.items())
        else:
            items = sorted(experiment.everything(view))
        Random(task.name).shuffle(items)
        top = best(items, experiment.scores(method, user, items, task.query), depth)
    elif method.as_published:
        matching = requester.without("expansion") if task.query else requester
        view = view_of(user, task.section, filters)
        scored = score_candidates(requester, retrieve([matching], view, depth, task.query))
        top = [scored.items[row].id for row in scored.order()[:depth]]
    else:
        top = [hit.item.id for hit in ranked(requester, depth, task.query, task.section, filters)]
    return [item for item in top if item not in dropped][: max(DEPTHS)]


def _measured(task: Task, top: list[str], graded: bool) -> Values:
    grades = [task.judgements.get(item, IRRELEVANT) for item in top]
    values: Values = {f"P@{depth}": precision_at([grade >= GOAL for grade in grades], depth) for depth in DEPTHS}
    if graded:
        strict = [grade == GOAL_AND_PROFILE for grade in grades]
        values |= {f"P@{depth} profile": precision_at(strict, depth) for depth in DEPTHS}
    return values | {"unjudged": ratio(sum(item not in task.judgements for item in top), len(top))}
