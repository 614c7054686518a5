"""What following an interest would do."""

from heapq import nlargest
from typing import NamedTuple

from graphrec import checks
from graphrec.knowledge import names
from graphrec.model import Concept, Hit, Interest
from graphrec.profiles.activation import Activation
from graphrec.profiles.interests import shares_of
from graphrec.ranking.candidates import about
from graphrec.ranking.filters import view_of
from graphrec.server.site import ranking_request, user
from graphrec.store import ontologies, population

CONCEPTS, STORIES = 30, 8


class Preview(NamedTuple):
    text: str
    concept: Concept | None
    reached: list[Interest]  # the strongest of the concepts that it spreads to
    total: int
    hits: list[Hit]


def preview(interest: str) -> Preview:
    text, request = checks.short_text(interest, "An interest"), ranking_request()
    collection, name = request.reader.collection, request.reader.name
    concept = names.named(collection.database, text, name)
    seeds = {concept.uri: 1.0} if concept else shares_of(collection, name, text)
    spread = Activation.combined(seeds, collection.spreads(seeds)).values
    # A learned name may be known only from another user's feeds.
    owners = ontologies.owners(collection.database, list(spread))
    others = [uri for uri in spread if owners.get(uri) != population.NAME and not (concept and uri == concept.uri)]
    usage = collection.usage(strongest := nlargest(CONCEPTS, others, key=spread.__getitem__))
    if concept:
        hits = user().rank(item for item, _ in about(request, view_of([request], None), spread, STORIES))
    else:
        hits = user().search(text, STORIES)
    return Preview(
        text, concept, [Interest(usage[uri].label, spread[uri], uri) for uri in strongest], len(others), hits
    )
