"""Turns a reader's mutes into what a query needs to leave their items out."""

import re
import unicodedata
from collections.abc import Sequence

from graphrec.model import Mute
from graphrec.models.cache import UserLoader
from graphrec.models.followed_stories import affair_of
from graphrec.models.user import Component
from graphrec.store.retrieval import Muted

LONGEST_ACRONYM = 3  # capitals up to this length keep their case: US is not us, nor WHO who
# In Java's syntax, since Neo4j does the matching. Scripts that are written without spaces have no word edges.
_LETTER = r"[\p{L}\p{N}\p{M}&&[^\p{IsHan}\p{IsHiragana}\p{IsKatakana}\p{IsThai}]]"


def in_force(user: UserLoader) -> tuple[Mute, ...]:
    return tuple(mute for mute in user.history.mutes if mute.until is None or mute.until.timestamp() > user.now)


def muted_by(users: Sequence[UserLoader]) -> Muted:
    """All that any of these readers has muted."""
    if len(users) == 1:
        return users[0][_MUTED]
    return hiding(users[0], [mute for user in users for mute in in_force(user)])


def hiding(user: UserLoader, mutes: Sequence[Mute]) -> Muted:
    words = [mute.words for mute in mutes if mute.words]
    stories = user.corpus.read_features(mute.target for mute in mutes if mute.kind == "story").values()
    return Muted(
        concepts=user.corpus.under(mute.target for mute in mutes if mute.kind == "concept") or None,
        feeds=[mute.target for mute in mutes if mute.kind == "feed"] or None,
        stories={key: True for item in stories for key in (item.id, affair_of(item, user.history.split))} or None,
        words=f"(?siuU).*?(?:{'|'.join(map(_literal, words))}).*" if words else None,
        hints=[max(re.split(r"[\s'’]", text.lower()), key=len) for text in words],
    )


def _literal(text: str) -> str:
    pattern = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in text.split())
    if text.isupper() and len(text) <= LONGEST_ACRONYM:
        pattern = f"(?-i:{pattern})"
    before = f"(?<!{_LETTER})" if _has_edge(text[0]) else ""
    return before + pattern + (f"(?!{_LETTER})" if _has_edge(text[-1]) else "")


def _has_edge(character: str) -> bool:
    return character.isalnum() and unicodedata.east_asian_width(character) != "W"


def _inputs(user: UserLoader) -> object:
    mutes, revisions = in_force(user), user.corpus.revisions
    return mutes, revisions.ontology, any(mute.kind == "story" for mute in mutes) and revisions


_MUTED = Component[Muted](lambda user, _: hiding(user, in_force(user)), _inputs)
