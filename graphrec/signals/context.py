"""What this reading session is about, intersected with the profile."""

from collections.abc import Iterator

from graphrec.profiles.activation import Activation
from graphrec.signals.protocol import Batch, Opinion, Pull, Request


def context(request: Request, batch: Batch) -> Iterator[Opinion]:
    return (pull.opinion(batch) for pull in pulls(request))


def pulls(request: Request) -> Iterator[Pull]:
    if scale := strength(request):
        yield Pull(focus(request, expanded=False), scale, lead)


def strength(request: Request) -> float:
    reader = request.reader
    return reader.context.strength(request.now, reader.settings) if "context" in request.use else 0.0


def focus(request: Request, *, expanded: bool) -> Activation:
    return request.reader.focus(personal="profile" in request.use, expanded=expanded)


def lead(_: str) -> str:
    return "You have just been looking at"
