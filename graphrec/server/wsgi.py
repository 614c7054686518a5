"""A web worker for any WSGI server, as `graphrec.server.wsgi:application`. `graphrec worker` does its background jobs.

Import it in each worker process, not before they fork: it holds connections and threads.
"""

import atexit
from contextlib import ExitStack

import graphrec
from graphrec.server.app import create_app
from graphrec.server.serving import running

with ExitStack() as _resources:
    _graph = _resources.enter_context(graphrec.open())
    application = create_app(_graph)
    _resources.enter_context(running(application, jobs=False))
    atexit.register(_resources.pop_all().close)
