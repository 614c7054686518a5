"""Gathers the unread items that could be worth recommending, without looking at them all."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from graphrec.profiles.reader import Reader
from graphrec.profiles.sketches.entries import Coded
from graphrec.profiles.sketches.upkeep import sketches_of
from graphrec.ranking.estimating import Field, promising, pulled
from graphrec.signals import Request, bayes, community, context, rules, similar
from graphrec.store.retrieval import Ref, View

# Each is times the number of candidates.
NEWEST = 6  # most of what is worth reading is new, and every signal gets to see it
PROMISING = 3

LEADS = {"bayes": bayes.leads, "rules": rules.leads, "similar": similar.leads}
LEAD_WEIGHT = 0.5  # times its weight, for the strongest concept of a signal that does not score by concepts alone
FAINT = 0.1  # a concept that counts for less than this share of the strongest is not followed to its items


def candidates(request: Request, view: View, size: int) -> list[Ref]:
    newest = view.newest(NEWEST * size)
    if len(newest) < NEWEST * size or not request.use:
        return newest
    found = dict([*newest, *_best(request, view, PROMISING * size)])
    if context.strength(request):
        # A session outweighs all else, but a page is varied with the reader's other interests.
        found.update(_best(replace(request, use=request.use - {"context"}), view, size))
    if ids := list(_named(request, size)):
        found.update(view.named(ids, unread=True))
    return list(found.items())


def about(request: Request, view: View, concepts: Mapping[str, float], limit: int) -> list[Ref]:
    """The unread items that are most about these concepts, whatever the reader makes of them."""
    sketches = sketches_of(request.reader.collection)
    rows, products = sketches.about(Coded.of(concepts))
    current = sketches.current(rows)
    field = Field(sketches.nodes[rows[current]], products[current])
    return list(promising([replace(request, use=frozenset())], view, field, limit, unread=True))


def _best(request: Request, view: View, limit: int) -> list[Ref]:
    """The unread items that promise most, of those about the leading concepts and those that were annotated last."""
    sketches = sketches_of(request.reader.collection)
    rows, products = sketches.about(_leads(request))
    last = np.arange(max(len(sketches) - request.reader.settings.estimated // 4, 0), len(sketches))
    older = rows.searchsorted(len(sketches) - len(last))
    nodes = sketches.nodes[np.append(rows[:older], last)]
    start = np.append(products[:older], np.full(len(last), np.inf))
    return list(promising([request], view, Field(nodes, np.zeros(len(nodes)), start), limit, unread=True))


def _leads(request: Request) -> Coded:
    """The concepts that the signals in use will reward most, or punish."""
    reader = request.reader
    scaled = []
    for name, leads in LEADS.items():
        if name in request.use:
            lead = reader.derive(("leads", name), partial(_coded, leads, reader))
            if (strongest := lead.weights.max(initial=0)) > 0:
                scaled.append((lead, LEAD_WEIGHT * request.weights[name] / strongest))
    codes, weights = Coded.total([(pulled(request), 1), *scaled]).merged()
    strong = abs(weights) >= FAINT * weights.max(initial=0)
    return Coded(codes[strong], weights[strong])


def _coded(leads: Callable[[Reader], Mapping[str, float]], reader: Reader) -> Coded:
    return Coded.of(leads(reader))


def _named(request: Request, size: int) -> Iterator[str]:
    """The items that the signals in use will reward for something other than their concepts."""
    reader = request.reader
    if "profile" in request.use:
        for phrase in (phrase for phrase in reader.interests.phrases if phrase.weight > 0):
            yield from (item for item, _ in islice(reader.phrase_matches(phrase.label), size))
    if "community" in request.use:
        yield from community.favourites(request, size)
