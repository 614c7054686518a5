"""Decides which stored item, if any, each entry of a feed is.

Publishers change GUIDs, repeat them and leave them out, so no one trait is trusted. An entry and an item are the
same when they alone share a set of traits; the surest sets are tried first.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

from graphrec.model import Item
from graphrec.sources.addresses import TRACKING
from graphrec.sources.text import squeezed
from graphrec.store.items import item_digest

_BOILERPLATE_LENGTH = 50
_SCHEME = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)


class Fingerprint(NamedTuple):
    """Digests of an entry, to store with its item. `text` joins several: of its title, body, date and whole."""

    guid: str
    url: str
    text: str
    version: str = ""  # changes with any edit


class _Traits(NamedTuple):
    guid: str
    url: str
    title: str
    body: str
    date: str
    story: str  # body and date together, if the body is long enough to be more than boilerplate

    @classmethod
    def of(cls, mark: Fingerprint) -> _Traits:
        title, body, date, story, *_ = f"{mark.text}...".split(".")
        return cls(mark.guid, mark.url, title, body, date, story)


# A trait in brackets may be absent from both; the others must be present.
_EVIDENCE = [
    [(_Traits._fields.index(word.strip("()")), word.isalpha()) for word in traits.split()]
    for traits in (
        *("(guid) (url) (title) (body)", "guid url", "guid title", "guid body", "url title", "url body", "guid", "url"),
        *("(guid) (url) title (date)", "(guid) (url) body (date)", "title body date", "story"),
    )
]


def fingerprint(entry: Item) -> Fingerprint:
    """What an entry is recognised by. Its `id` is the publisher's GUID, and its date is the publisher's too."""
    link = _bare(entry.url or "")
    body = entry.summary or entry.content or entry.audio or entry.image or ""
    date = str(entry.published.timestamp()) if entry.published else ""
    story = body + date if date and len(entry.summary or entry.content) > _BOILERPLATE_LENGTH else ""
    # With a date, or else a link and a text, entries that differ in nothing but their GUIDs are copies.
    whole = ascii(replace(entry, id="")) if date or (link and body) else ""
    return Fingerprint(
        guid=_digest(_bare(entry.id)),
        url=_digest(link if re.search("[/?#]", link) else ""),  # A site's front page identifies nothing.
        text=".".join(_digest(squeezed(text.casefold())) for text in (entry.title, body, date, story, whole)),
        version=item_digest(entry),
    )


def lookup_keys(entries: Iterable[Fingerprint]) -> set[str]:
    """An item is none of these entries unless its GUID, link, title or body is among these keys."""
    return {key for entry in entries for key in _Traits.of(entry)[:4] if key}


def possible_ids(feed_url: str, entries: Iterable[Fingerprint]) -> set[str]:
    """The ids that these entries may get if they are new, and that items which were edited since may hold."""
    return {id for entry in entries for id in islice(_ids(feed_url, _Traits.of(entry)), 2)}


def identify(feed_url: str, entries: Iterable[Fingerprint], known: Mapping[str, Fingerprint]) -> list[str]:
    """Each entry's item id: one of `known`, which holds this feed's items, or a new one. Order does not matter."""
    stored = {id: _Traits.of(mark) for id, mark in known.items()}
    listed = _originals(list(entries), set(stored.values()))
    distinct = {traits: traits for traits in sorted(listed)}
    ids = {traits: id for id, traits in sorted(stored.items()) if traits in distinct}
    taken = set(ids.values())
    # Only items that share a key with an entry that is left can match it, or make its match ambiguous.
    left = {key for traits in distinct if traits not in ids for key in traits[:4] if key}
    stored = {id: traits for id, traits in stored.items() if not left.isdisjoint(traits[:4])}
    for evidence in _EVIDENCE:
        if len(ids) == len(distinct) or not stored:
            break
        items = _sole_holders(stored, evidence)
        for shared, traits in _sole_holders(distinct, evidence).items():
            id = items.get(shared)
            if id is not None and id not in taken and traits not in ids and not _is_reuse(traits, stored[id]):
                ids[traits] = id
                taken.add(id)
    return [ids.get(traits) or _new_id(feed_url, traits, known) for traits in listed]


def _originals(entries: Sequence[Fingerprint], stored: Set[_Traits]) -> list[_Traits]:
    """The traits of each entry, or of the one that it is a copy of. One that is stored stands for itself."""
    traits = {entry: _Traits.of(entry) for entry in entries}
    first: dict[str | _Traits, _Traits] = {}
    originals: dict[_Traits, _Traits] = {}
    for entry, own in sorted(traits.items(), key=lambda pair: (pair[1] not in stored, pair)):
        original = first.setdefault("".join(entry.text.split(".")[4:]) or own, own)
        originals.setdefault(own, own if own in stored else original)
    return [originals[traits[entry]] for entry in entries]


def _sole_holders[K](holders: Mapping[K, _Traits], evidence: Sequence[tuple[int, bool]]) -> dict[tuple[str, ...], K]:
    """Each combination of these traits that exactly one holder has."""
    groups = defaultdict(list)
    for holder, traits in holders.items():
        if all(traits[index] for index, needed in evidence if needed):
            groups[tuple(traits[index] for index, _ in evidence)].append(holder)
    return {shared: group[0] for shared, group in groups.items() if len(group) == 1}


def _is_reuse(new: _Traits, old: _Traits) -> bool:
    """Whether a GUID or a link now serves another story, as the one address of a daily forecast does."""
    changed = {name for name, a, b in zip(_Traits._fields, new, old, strict=True) if a and b and a != b}
    kept = {name for name, a, b in zip(_Traits._fields, new, old, strict=True) if a and a == b}
    if kept == {"guid"}:
        return {"url", "title"} < changed
    return {"guid", "date", "body"} <= changed


def _new_id(feed_url: str, traits: _Traits, known: Mapping[str, Fingerprint]) -> str:
    return next(id for id in _ids(feed_url, traits) if id not in known)


def _ids(feed_url: str, traits: _Traits) -> Iterator[str]:
    """There is more than one, since an item that began as this entry may have been edited into another."""
    id = " ".join((feed_url, *traits))
    while True:
        yield (id := _digest(id))


def _bare(address: str) -> str:
    """An address without the parts that change while the page stays the same."""
    return TRACKING.sub("", _SCHEME.sub("", address.strip())).rstrip("?&/")


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest() if text else ""
