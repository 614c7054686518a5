"""Takes up another language once items in it appear."""

from collections import Counter
from collections.abc import Sequence

from graphrec.annotation.language import item_language
from graphrec.model import Item
from graphrec.store import languages
from graphrec.store.database import Database
from graphrec.store.revisions import current_revisions

# One English headline in a thousand is taken for something else, so a language needs a share of the latest items.
RECENT = 500
MIN_SHARE = 0.01


def note_languages(database: Database, items: Sequence[Item]) -> None:
    """Add to the graph's languages those that these new items make frequent enough."""
    found = list(map(item_language, items))
    if (other := set(found) - {"en"}) and (new := other.difference(current_revisions(database).languages)):
        counts = Counter(found + languages.recent(database, max(0, RECENT - len(found))))
        if frequent := [language for language in new if counts[language] >= MIN_SHARE * counts.total()]:
            languages.add(database, frequent)
