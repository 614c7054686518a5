"""What spreading through the ontology adds to the profile's and the context's scores."""

from collections.abc import Iterator
from functools import partial

from graphrec.models.active_interests import ACTIVE_EXPANDED
from graphrec.models.associations import ASSOCIATED
from graphrec.models.context import CONTEXT, intersection_gain
from graphrec.models.interests import EXPANSION_GAIN, INTERESTS
from graphrec.signals import context, profile
from graphrec.signals.base import ConceptQuery, Needs, Request, Signal


class Expansion(Signal):
    name = "expansion"
    label = "Expansion"
    description = "Related concepts and meanings count too"
    weight = 1.0
    primary = adds_matches = True
    in_groups = "related concepts"

    def needs(self, use: frozenset[str]) -> Needs:
        if personal := "profile" in use:
            yield from (INTERESTS, EXPANSION_GAIN, ASSOCIATED)
        if "context" in use:
            yield from (CONTEXT, intersection_gain(personal=personal))
            if personal:
                yield ACTIVE_EXPANDED

    def concept_queries(self, request: Request) -> Iterator[ConceptQuery]:
        reader = request.reader
        if personal := "profile" in request.use:
            gain, interests = reader[EXPANSION_GAIN], reader[INTERESTS]
            lead_in = partial(profile.lead_in, interests)
            yield ConceptQuery(gain.likes, request.weights["profile"], lead_in, interests)
            yield ConceptQuery(gain.dislikes, -request.weights["profile"], lead_in, interests)
            linked, weight = reader[ASSOCIATED], request.weights["profile"]
            yield ConceptQuery(linked.likes, weight, lambda _: "Shares stories with what you follow:")
            yield ConceptQuery(linked.dislikes, -weight, lambda _: "Shares stories with what you want less of:")
        if scale := context.strength(request) * request.weights["context"]:
            yield ConceptQuery(reader[intersection_gain(personal=personal)], scale, context.lead_in)
            if personal and (scale := context.attention(request)):
                yield ConceptQuery(reader[ACTIVE_EXPANDED], scale, lambda _: "You are now reading up on", interests)
