from dataclasses import replace

from graphrec.ranking.preparing import Preparer
from graphrec.ranking.requester import Ranker


def restart(graph, **settings):
    """Have the graph rank as a new process would: with no model in memory, and with these settings."""
    engine = graph.engine
    engine.ranker = Ranker(engine.database, replace(engine.settings, **settings), engine.background, engine.home)
    engine.preparer = Preparer(engine.ranker, engine.background)
