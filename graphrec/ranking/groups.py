"""What a group's list may know of its members: what they follow and mute, and nothing of their feeds or their reading.

Whatever changes a list can be worked out from it. So the rest is kept from the ranking, rather than from its reasons.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from graphrec.annotation.embeddings import embed, unpack
from graphrec.model import Mute
from graphrec.models.cache import UserLoader
from graphrec.models.selector import Selector
from graphrec.query.analysis import tokens
from graphrec.query.syntax import parse_or_words
from graphrec.query.tree import terms
from graphrec.ranking.candidates import Candidates
from graphrec.ranking.matching import Matching
from graphrec.ranking.muting import in_force
from graphrec.ranking.requester import Requester
from graphrec.store import inbox
from graphrec.store.retrieval import View
from graphrec.store.users import History

BODY_MATCH = 0.5  # for a search's match that has none of its words in the title or the summary


def on_behalf(viewer: Requester, member: UserLoader) -> Requester:
    """Asks for what the viewer may see, by the interests that a member has stated."""
    own, history = viewer.user, member.history
    mutes = tuple(mute for mute in in_force(member) if member.name == own.name or _is_shared(mute, member))
    interests = tuple(one for one in history.interests if not one.is_filter or _is_public(one.label, member))
    stated = History(interests=interests, embeddings=history.embeddings, mutes=mutes, split=own.history.split)
    return Requester(own.assuming(stated), [signal for signal in viewer.signals if signal.in_groups], viewer.weights)


def _is_shared(mute: Mute, member: UserLoader) -> bool:
    """To mute a private feed or item, one must have it. An item that was split off stands for no story."""
    if mute.kind == "story":
        return mute.target not in member.history.split and bool(View(member.corpus.database).named([mute.target]))
    if mute.kind == "feed":
        return bool(inbox.feed(member.corpus.database, None, mute.target))
    return _is_public(mute.expression or "", member)


def _is_public(expression: str, member: UserLoader) -> bool:
    """Whether it tells nothing of what a reader has done with items, or of their private feeds."""
    used, public = list(terms(parse_or_words(expression), wanted=None)), View(member.corpus.database)
    sources = (Selector(member).nodes(term) for term in used if term.field == "source")
    return all(term.field != "is" for term in used) and all(public.latest(nodes, 1) for nodes in sources)


def without_statistics(
    members: Sequence[Requester], candidates: Candidates, text: str | None
) -> tuple[list[Requester], Candidates]:
    """The same, to be scored without how common a word or a concept is: the members' private items count in that."""
    corpus, matches = candidates.corpus.unweighted(), candidates.matches
    if text and matches:
        text, items, nodes = matches.corrected or text, candidates.items, [item.node for item in candidates.items]
        by = matches.matching.at(nodes)
        words = {word.tokens[0].lemma for term in terms(parse_or_words(text)) for word in term.words}
        by["words"] = np.array([_match(words, item.title, item.summary) for item in items]) * (by["words"] > 0)
        if by["meaning"].any():
            by["meaning"] = unpack([item.embedding for item in items]) @ embed(text, corpus.revisions.languages)
        matches = replace(matches, matching=Matching(np.sort(nodes), by[np.argsort(nodes)]))
    members = [replace(member, user=member.user.assuming(member.user.history, corpus)) for member in members]
    return members, replace(candidates, corpus=corpus, matches=matches)


def _match(words: set[str], title: str, summary: str) -> float:
    """By the share of the words that the title has, and that it and the summary have."""
    found = sum(len(words & {token.lemma for token in tokens(text)}) for text in (title, f"{title} {summary}"))
    return BODY_MATCH + (1 - BODY_MATCH) * found / max(2 * len(words), 1)
