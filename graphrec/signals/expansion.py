"""What spreading through the ontology adds to the profile's and the context's scores."""

from collections.abc import Iterator
from functools import partial

from graphrec.signals import context, profile
from graphrec.signals.protocol import Batch, Opinion, Pull, Request


def expansion(request: Request, batch: Batch) -> Iterator[Opinion]:
    return (pull.opinion(batch) for pull in pulls(request))


def pulls(request: Request) -> Iterator[Pull]:
    if "profile" in request.use:
        interests, weight = request.reader.interests, request.weights["profile"]
        yield Pull(interests.likes.gain, weight, partial(profile.lead, interests))
        yield Pull(interests.dislikes.gain, -weight, partial(profile.lead, interests))
    if strength := context.strength(request):
        gain = request.reader.derive(
            ("context gain", "profile" in request.use),
            lambda: context.focus(request, expanded=True).beyond(context.focus(request, expanded=False)),
        )
        yield Pull(gain, strength * request.weights["context"], context.lead)
        if "profile" in request.use:
            scale = strength * request.weights["context"] * request.reader.settings.context_attention
            yield Pull(request.reader.attention, scale, _attending)


def _attending(_: str) -> str:
    return "You are now reading up on"
