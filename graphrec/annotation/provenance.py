"""What an item's feed and the address of its link tell about it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphrec.annotation.lexicon import Lexicon
from graphrec.annotation.senses import Sense
from graphrec.annotation.tokens import tokenise
from graphrec.model import Item
from graphrec.words import words

MAX_WORDS = 4  # a longer part of a path repeats the headline
_ADDRESS = re.compile(r"https?://([^/?#]*)([^?#]{0,300}?)(?:\.\w{2,5})?(?:[?#]|$)")


class Provenance(NamedTuple):
    subjects: frozenset[str] = frozenset()  # what the item is about: `go.dev` is about Go
    context: frozenset[str] = frozenset()  # what only helps to choose among senses: `github.com` is about many things


def provenance(lexicon: Lexicon, item: Item) -> Provenance:
    host, path = address.groups() if (address := _ADDRESS.match((item.url or "").lower())) else ("", "")
    title = set(words(item.title))
    parts = [" ".join(part) for part in map(words, path.split("/")) if _adds_to(title, part)]
    in_host, in_path = list(_senses(lexicon, host)), list(_senses(lexicon, *parts))
    in_feed = _senses(lexicon, item.source or "", item.section or "")
    sites = [sense for sense in in_host if sense.is_site and f".{host}".endswith(f".{sense.name}")]
    things = [sense for sense in in_path if sense.concept.kind == "thing" and sense.role != "ambiguous"]
    return Provenance(
        frozenset(sense.concept.uri for sense in (*sites, *things)),
        frozenset(sense.concept.uri for sense in (*in_host, *in_path, *in_feed)),
    )


def _adds_to(title: set[str], part: list[str]) -> bool:
    return len(part) == 1 or (len(part) <= MAX_WORDS and not title.issuperset(part))


def _senses(lexicon: Lexicon, *texts: str) -> Iterator[Sense]:
    """The vetted names in these texts, whatever their capitals."""
    for match in lexicon.matches(tokenise("\n".join(texts).lower())):
        for sense in match.senses:
            if sense.is_vetted and sense.concept.kind != "place" and len(sense.name) > 1:
                yield sense
