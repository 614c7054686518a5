"""Chooses among the senses of each name in a text, or chooses none."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from operator import itemgetter

from graphrec.annotation.english import english
from graphrec.annotation.lexicon import Lexicon, Match
from graphrec.annotation.nested_names import DATES, is_nested
from graphrec.annotation.senses import ORIGINS, Sense
from graphrec.annotation.titles import Titles
from graphrec.annotation.tokens import Token
from graphrec.annotation.topics import Meaning
from graphrec.model import Concept, Mention
from graphrec.words import STOP_WORDS, words

NESTED_SHARE = 0.45  # `Ohio Edison` is no mention of Ohio, though a story on it has something to do with Ohio
SURE = 0.9  # a prior that needs no support
USUAL_SIMILARITY = 0.15  # between a text and the definition of a concept that it mentions in passing
# A text that shares less of a concept's field speaks against it. Topics turn up further from home than products do.
THING_OVERLAP, TOPIC_OVERLAP = 0.22, 0.08
CLEAR = 0.35  # a text that is this near to some topic shows its field
_THING_PREPOSITIONS = {"in", "with", "for", "of", "from", "on", "using", "vs", "versus"}
_VERSION = re.compile(r" v?\d+\.\d")
_PLACE_PREPOSITIONS = {"in", "near", "from", "across", "outside"}


@dataclass
class Linker:
    """The evidence that one text offers."""

    lexicon: Lexicon
    tokens: list[Token]
    matches: list[Match]
    titles: Titles
    verbs: Collection[int]  # positions of the words that are used as verbs
    meaning: Meaning | None  # without it, every sense fits
    provenance: frozenset[str]  # the concepts that the text's feed and address name
    threshold: float

    def mentions(self) -> list[Mention]:
        """The accepted mentions, in the order of the text. The longest name wins its words.

        Those inside a longer, unknown name come with a confidence below the threshold.
        """
        matches = sorted(self.matches, key=lambda match: (match.first - match.last, match.first))
        self._names = {at for match in matches if _is_known_name(match) for at in range(match.first, match.last)}
        # After `Burlington Industries`, a bare `Burlington` is that company rather than a town.
        self._parts = {token.word for at, token in enumerate(self.tokens) if token.capital and self._is_name_part(at)}
        priors = [{sense: self._prior(sense, match) for sense in _candidates(match)} for match in matches]
        self._context = self._likely(zip(matches, priors, strict=True))

        self._relatedness = cache(self.lexicon.relatedness)
        ancestors = self.lexicon.ancestors
        self._above = cache(lambda uris: set().union(*map(ancestors, uris)))
        taken: dict[int, Mention] = {}
        for match, prior in zip(matches, priors, strict=True):
            span = range(match.first, match.last)
            overlapping = [taken[at] for at in span if at in taken]
            # Topics may share a word, as in `crude oil prices`.
            if len(overlapping) == len(span) or any(mention.concept.kind != "topic" for mention in overlapping):
                continue
            others = self._others(match)
            scored = ((self._score(sense, prior, others), sense) for sense in prior)
            score, best = max(scored, key=_sort_key)
            if score >= self.threshold:
                # `Ryzen AI` is still a Ryzen.
                nested = not _is_product(best) and self._is_nested(match.first, match.last, best.concept)
                share = NESTED_SHARE if nested else 1
                taken.update(dict.fromkeys(span, self._mention(span, best.concept, share * min(score, 1.0))))
        self._add_short_forms(taken)
        return sorted({id(mention): mention for mention in taken.values()}.values(), key=lambda found: found.start)

    def _mention(self, span: range, concept: Concept, confidence: float) -> Mention:
        return Mention(self.tokens[span[0]].start, self.tokens[span[-1]].end, concept, round(confidence, 3))

    def _prior(self, sense: Sense, match: Match) -> float:
        """How likely the sense is, from the name and its spelling alone."""
        concept, token, single = sense.concept, self.tokens[match.first], len(sense.words) == 1
        if sense.role == "translation" or (sense.origin == "own" and sense.role != "ambiguous"):
            return SURE
        if sense.is_site:
            return SURE if sense.stands_at(token.source, token.start) else -1.0
        if self.titles.hide(sense, match):
            return -1.0
        vetted = sense.is_vetted and sense.role != "ambiguous"
        if sense.spelling == "common":
            prior = (0.72 if single else 0.8) if vetted else (0.3 if single else 0.55)
            prior -= 0.25 * (match.first in self.verbs and sense.role != "cue" and single)
            prior -= 0.3 * (token.proper and not vetted)  # a capital makes it a name, which this sense is not
            return prior - 0.2 * self._is_nested(match.first, match.last, concept)
        if not token.capital and sense.name[0].isupper() and sense.is_vetted:
            return 0.45 if vetted else self._short_name_prior(sense, match) - 0.1
        if not single:
            return SURE if vetted else 0.35 + 0.2 * token.proper if sense.role == "ambiguous" else 0.7
        # Cities come from a list that nobody has checked for other senses.
        if vetted and (concept.kind != "place" or concept.prominence >= 0.6):
            return (
                0.45 if token.case == "upper" and sense.spelling == "acronym" and english().is_everyday(token) else SURE
            )
        if _is_product(sense):
            return self._short_name_prior(sense, match)
        prior = 0.1 + 0.45 * concept.prominence
        prior += 0.15 if token.proper or (sense.spelling == "acronym" and token.case != "upper") else 0.0
        prior -= 0.2 * (english().is_everyday(token) and not token.proper and sense.role != "ambiguous")
        prior -= 0.3 * (len(token.word) < 3 or token.word in STOP_WORDS or token.word in DATES)
        if concept.kind == "place" and match.first and self.tokens[match.first - 1].word in _PLACE_PREPOSITIONS:
            prior += 0.2
        is_part = token.word in self._parts and concept.kind != "organisation"
        if is_part or self._is_nested(match.first, match.last, concept):
            prior -= 0.4
        return prior

    def _short_name_prior(self, sense: Sense, match: Match) -> float:
        """Of a name that is also a word, a letter or a person's name, as `Go`, `C` and `Julia` are."""
        token = self.tokens[match.first]
        prior = 0.38 + 0.35 * bool(_VERSION.match(token.source, token.end))
        if len(token.word) == 1:
            prior -= 0.1 + 0.3 * (token.gap in ("-", "(") or token.source.startswith((".", "-"), token.end))
        elif token.proper:
            prior += 0.1
        elif english().is_everyday(token):
            prior -= 0.1 + 0.3 * (token.gap == "-")
        prior += 0.1 * bool(match.first and self.tokens[match.first - 1].word in _THING_PREPOSITIONS)
        prior -= 0.2 * (token.text.isupper() and not sense.name.isupper() and token.case != "upper")
        return prior - 0.2 * self._is_nested(match.first, match.last, sense.concept)

    def _is_nested(self, first: int, last: int, concept: Concept) -> bool:
        return is_nested(self.tokens, range(first, last), concept.kind, self._names)

    def _is_name_part(self, at: int) -> bool:
        whole = at and self.tokens[at - 1].text == "of"  # as the town is in `Museum of Burlington`
        return not whole and at not in self._names and is_nested(self.tokens, range(at, at + 1), "place", self._names)

    def _likely(self, priors: Iterable[tuple[Match, dict[Sense, float]]]) -> dict[str, set[str]]:
        """The concepts that are likely without support, each with the stems that name it here."""
        likely: dict[str, set[str]] = {}
        covered: set[int] = set()
        for match, prior in priors:
            best, highest = max(prior.items(), key=itemgetter(1))
            if highest >= self.threshold and not covered.issuperset(range(match.first, match.last)):
                covered.update(range(match.first, match.last))
                likely.setdefault(best.concept.uri, set()).add(" ".join(best.key))
        return likely

    def _others(self, match: Match) -> frozenset[str]:
        """The likely concepts that can support a match, since other words name them."""
        name = {" ".join(match.senses[0].key)}
        return self.provenance.union(uri for uri, names in self._context.items() if names != name)

    def _score(self, sense: Sense, priors: dict[Sense, float], others: frozenset[str]) -> float:
        prior, concept = priors[sense], sense.concept
        if prior >= SURE and all(other.concept is concept for other in priors):
            return 1.0
        score = prior + 0.3 * self._relatedness(others)(concept.uri)
        if sense.is_vetted and concept.kind in ("topic", "thing") and prior < SURE:
            score += self._field_evidence(sense, others)
        if score < self.threshold - 0.4:
            return 0.0
        # A text that is far from a topic uses its word in another sense. A name is often just mentioned.
        fit = self.meaning.similarity(concept) - USUAL_SIMILARITY if self.meaning else 0.0
        if sense.spelling == "common":
            return score + min(2 * fit, 0.4)
        # A name's definition is close to any text that has the name, so that proves little unless the name is vetted.
        return score + max(-0.1, min(fit if sense.role == "ambiguous" else fit - 0.1, 0.4))

    def _field_evidence(self, sense: Sense, others: frozenset[str]) -> float:
        """Above 0 if the text is in the concept's field, by its meaning or its other concepts, and below if in another.

        The field is all that lies above the concept. Unlike a definition, it owes nothing to the name in question.
        """
        uri, is_thing = sense.concept.uri, sense.concept.kind == "thing"
        above = self.lexicon.ancestors(uri).keys() - {uri} or {uri}
        votes, clarity = (self.meaning.votes, self.meaning.clarity) if self.meaning else ({}, 0.0)
        by_meaning = sum(votes.get(one, 0.0) for one in above)
        by_company: float = len(above & self._above(others))
        if others <= self.provenance:  # A feed speaks for a field, but against none.
            by_company = max(by_company, by_meaning)
        overlap = (by_meaning + by_company) / (2 * len(above))
        usual = THING_OVERLAP if is_thing else TOPIC_OVERLAP
        if overlap >= usual:
            return min(0.5 * (overlap - usual), 0.15) * is_thing  # A topic's own word has drawn the vote to its field.
        return (overlap / usual - 1) * min(clarity / CLEAR, 1.0) * (0.33 if sense.role == "ambiguous" else 0.13)

    def _add_short_forms(self, taken: dict[int, Mention]) -> None:
        """One word of a name that the text gives in full means the same: a surname always, others if in doubt."""
        short_forms = {
            token.word: mention.concept
            for at, mention in taken.items()
            if mention.concept.kind in ("person", "organisation") and mention.confidence >= self.threshold
            if len((token := self.tokens[at]).text) < mention.end - mention.start
            if len(token.word) > 2 and token.word in words(mention.concept.label) and token.word not in STOP_WORDS
        }
        for at, token in enumerate(self.tokens):
            if (
                not (concept := short_forms.get(token.word))
                or not token.capital
                or self._is_nested(at, at + 1, concept)
            ):
                continue
            present = taken.get(at)
            if present and (present.start, present.end) != (token.start, token.end):
                continue
            doubtful = present is None or (present.concept.kind == concept.kind and present.confidence < 1)
            if concept.kind == "person" or (doubtful and token.proper):
                taken[at] = self._mention(range(at, at + 1), concept, SURE)


def _sort_key(scored: tuple[float, Sense]) -> tuple[float, float, str]:
    score, sense = scored
    return score, sense.concept.prominence, sense.concept.uri


def _is_product(sense: Sense) -> bool:
    return sense.is_vetted and sense.concept.kind == "thing"


def _is_known_name(match: Match) -> bool:
    """Whether it names somebody or something wherever it stands, as a small town or an everyday word does not."""
    return any(
        sense.concept.kind != "topic"
        and sense.role != "ambiguous"
        and (len(sense.words) > 1 or (sense.origin != "public" and sense.concept.prominence >= 0.6))
        for sense in match.senses
    )


def _candidates(match: Match) -> list[Sense]:
    """A user's own sense of a word displaces the others. So does ours, unless they are names of something else."""
    leader = min(match.senses, key=lambda sense: (ORIGINS.index(sense.origin), sense.role == "ambiguous"))
    if leader.origin == "own" and leader.role != "ambiguous":
        return [sense for sense in match.senses if sense.origin == "own"]
    return [sense for sense in match.senses if sense.origin == leader.origin or sense.spelling != "common"]
