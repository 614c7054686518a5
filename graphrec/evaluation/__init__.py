"""The experiments of both papers, a replayed click log, and top-N evaluation. See docs/evaluation.md."""

from graphrec.evaluation.exchange import export_run
from graphrec.evaluation.folds import cross_validate
from graphrec.evaluation.methods import Method
from graphrec.evaluation.replay import replay
from graphrec.evaluation.report import html_report
from graphrec.evaluation.results import Run
from graphrec.evaluation.scratch import temporary_graph
from graphrec.evaluation.significance import wilcoxon
from graphrec.evaluation.tasks import run_tasks
from graphrec.evaluation.topn import TopNRun, top_n
from graphrec.signals.custom import load_signal

__all__ = [
    "Method",
    "Run",
    "TopNRun",
    "cross_validate",
    "export_run",
    "html_report",
    "load_signal",
    "replay",
    "run_tasks",
    "temporary_graph",
    "top_n",
    "wilcoxon",
]
