"""Gives a user's new concept its stories at once, while annotating them in full waits for the background."""

from collections.abc import Iterable

from graphrec.annotation.lexicon import Lexicon
from graphrec.annotation.tokens import tokenise
from graphrec.model import Concept
from graphrec.store import marking, population
from graphrec.store.concepts import Stored
from graphrec.store.database import Database

ITEMS = 300  # the newest, for each concept
MAX_CONTENT = 3000
WEIGHT = 0.7  # about that of one mention in a summary


def preannotate(database: Database, concepts: Iterable[Concept]) -> None:
    """A user's own name counts wherever it is spelt, so this needs no model and no other concept."""
    for concept in concepts:
        lexicon = Lexicon([Stored(concept, "own", None)], [])
        ids = marking.waiting(database, [concept.label, *concept.aliases], ITEMS)
        texts = population.texts(database, ids, MAX_CONTENT).values()
        naming = [
            one.id for one in texts if any(lexicon.matches(tokenise(f"{one.title}\n{one.summary}\n{one.content}")))
        ]
        marking.preannotate(database, concept.uri, naming, WEIGHT)
