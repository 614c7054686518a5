"""Turns a reader's mutes into what a query needs to leave their items out."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from graphrec.model import Mute
from graphrec.profiles.collection import Collection
from graphrec.profiles.reader import Reader
from graphrec.store.retrieval import Muted

LONGEST_ACRONYM = 3  # capitals up to this length keep their case: US is not us, nor WHO who
# In Java's syntax, since Neo4j does the matching. Scripts that are written without spaces have no word edges.
_LETTER = r"[\p{L}\p{N}\p{M}&&[^\p{IsHan}\p{IsHiragana}\p{IsKatakana}\p{IsThai}]]"


def in_force(reader: Reader, now: float) -> tuple[Mute, ...]:
    return tuple(mute for mute in reader.history.mutes if mute.until is None or mute.until.timestamp() > now)


def muted_by(readers: Sequence[Reader], now: float) -> Muted:
    """All that any of these readers has muted."""
    mutes = tuple(mute for reader in readers for mute in in_force(reader, now))
    return readers[0].derive(("muted", mutes), lambda: hiding(readers[0].collection, mutes))


def hiding(collection: Collection, mutes: Sequence[Mute]) -> Muted:
    words = [mute.words for mute in mutes if mute.words]
    return Muted(
        concepts=under(collection, (mute.target for mute in mutes if mute.kind == "concept")) or None,
        feeds=[mute.target for mute in mutes if mute.kind == "feed"] or None,
        words=f"(?siuU).*?(?:{'|'.join(map(_literal, words))}).*" if words else None,
        hints=[max(re.split(r"[\s'’]", text.lower()), key=len) for text in words],
    )


def under(collection: Collection, uris: Iterable[str]) -> dict[str, float]:
    """These concepts, and all that lies under them."""
    return {uri: 1.0 for reached in collection.spreads(uris, downward=True).values() for uri in reached.values}


def _literal(text: str) -> str:
    pattern = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in text.split())
    if text.isupper() and len(text) <= LONGEST_ACRONYM:
        pattern = f"(?-i:{pattern})"
    before = f"(?<!{_LETTER})" if _has_edge(text[0]) else ""
    return before + pattern + (f"(?!{_LETTER})" if _has_edge(text[-1]) else "")


def _has_edge(character: str) -> bool:
    return character.isalnum() and unicodedata.east_asian_width(character) != "W"
