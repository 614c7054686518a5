"""Attaches each learned concept to the concepts that its stories are about too."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from graphrec.annotation.annotator import Annotators
from graphrec.annotation.embeddings import Vector, unit, unpack
from graphrec.store import associations
from graphrec.store.associations import MIN_STORIES, Due, Witnesses
from graphrec.store.database import Database

BATCH = 500
SAMPLE = 20  # of a concept's items
TARGET_SAMPLE = 60
BACKGROUND = 300  # items, whose mean embedding is what all share
STEPS = 2  # A story on Debian counts for Linux, which lies so far above it.
MAX_LINKS = 2
CLOSE = 0.35  # the cosine between a concept's stories and the target's other ones
SURE_STORIES, SURE_SHARE = 3, 0.75  # so many shared stories need no likeness besides
NEARLY = 0.6  # of the stories that the best target shares

type Ancestors = Callable[[str], Mapping[str, int]]


def associate(database: Database, annotators: Annotators) -> None:
    """Called once the items are annotated and in their stories."""
    while batch := associations.due(database, BATCH, SAMPLE):
        ancestors = annotators.current().lexicon.ancestors
        shared = [_shared(one, ancestors) for one in batch]
        background, samples = associations.embeddings(database, set[str]().union(*shared), TARGET_SAMPLE, BACKGROUND)
        centre = unpack(background).sum(axis=0) / (len(background) + SAMPLE)

        def meaning(embeddings: list[bytes | None], centre: Vector = centre) -> Vector:
            return unit(unit(unpack(embeddings) - centre).sum(axis=0))

        found = []
        for one, targets in zip(batch, shared, strict=True):
            ids, own = {item.id for item in one.newest}, meaning([item.embedding for item in one.newest])
            others = {uri: [embedding for id, embedding in samples[uri] if id not in ids] for uri in targets}
            cosines = {uri: float(own @ meaning(others[uri])) for uri in targets}
            found.append((one, _best(targets, cosines, ancestors)))
        associations.save(database, found)


def _shared(concept: Due, ancestors: Ancestors) -> dict[str, Witnesses]:
    """The concepts that several of its stories are about."""
    stories = {item.story: item for item in concept.newest}.values()
    together: dict[str, set[str]] = defaultdict(set)
    for item in stories:
        for target in {above for uri in item.concepts for above, steps in ancestors(uri).items() if steps <= STEPS}:
            together[target].add(item.id)
    # What is known to lie above it needs no link.
    return {
        target: Witnesses(target, sorted(ids), [item.id for item in stories if item.id not in ids])
        for target, ids in together.items()
        if len(ids) >= MIN_STORIES and target not in ancestors(concept.uri)
    }


def _best(targets: Mapping[str, Witnesses], cosines: Mapping[str, float], ancestors: Ancestors) -> list[Witnesses]:
    """Two shared stories may be chance, unless the target's other stories are like the concept's."""
    counts = {
        uri: len(together)
        for uri, together, apart in targets.values()
        if cosines[uri] >= CLOSE or len(together) >= max(SURE_STORIES, SURE_SHARE * len(together + apart))
    }
    likely = {uri for uri in counts if counts[uri] >= NEARLY * max(counts.values())}
    # Whoever follows what lies above a target reaches the concept through that target.
    likely -= {above for uri in likely for above in ancestors(uri) if above != uri}
    return [targets[uri] for uri in sorted(likely, key=lambda uri: (-counts[uri] * cosines[uri], uri))[:MAX_LINKS]]
