"""Population: a name or a term that recurs in the items, and that no ontology has, becomes a concept."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from graphrec.annotation.annotator import Annotators
from graphrec.annotation.english import english
from graphrec.annotation.language import item_language
from graphrec.annotation.lexicon import Lexicon
from graphrec.annotation.tokens import tokenise
from graphrec.background import Background, Job, JobKind
from graphrec.knowledge.candidates import Report, candidates, is_piece, passages, prose
from graphrec.knowledge.recognition import kinds
from graphrec.knowledge.terms import as_term, terms
from graphrec.knowledge.variants import Names, merged, spelling
from graphrec.model import Concept, Item, Kind
from graphrec.settings import Settings
from graphrec.store import concepts, population
from graphrec.store.database import Database
from graphrec.store.marking import mark_mentioning
from graphrec.store.population import learned_concept

MAX_CONTENT = 3000  # characters; an article has named whom it is about by then
ITEMS_PER_STORY = 8  # how many items are read for each distinct story that a name needs
COHESION = 0.4  # of the items with one of a compound's words, the share that must have the compound
MAX_EVIDENCE = 24  # items
BACKLOG = 500  # items at once
SIGHTINGS = 50_000  # spellings that are remembered


@dataclass
class Candidate:
    """Words of a batch that may be a name, a term or both."""

    items: set[str] = field(default_factory=set)  # the ids of those that use them
    name: bool = False  # they have a name's capitals
    term: bool = False


class Population:
    def __init__(self, database: Database, background: Background, annotators: Annotators) -> None:
        self._database, self._background, self._annotators = database, background, annotators
        self._sightings = Counter[int]()

    def learn(self, items: Sequence[Item], settings: Settings) -> None:
        """Called for each batch of stored, searchable items, just before they are annotated."""
        if not settings.population_items:
            return
        if found := _candidates(items):
            self._learn(found, settings.population_items, backlog=len(items) >= BACKLOG)
        if settings.wikimedia_contact.strip():
            from graphrec.knowledge.enrichment import enrich

            self._background.run(Job(JobKind.ENRICH_CONCEPTS), lambda: enrich(self._database, settings))

    def _learn(self, found: Mapping[str, Candidate], stories: int, *, backlog: bool) -> None:
        """Judge the candidates by the items that use them. Each step is safe to repeat; the verdicts are noted last."""
        database, lexicon = self._database, self._annotators.current().lexicon
        due = self._worth_looking_up(found, min(stories, 2), backlog=backlog)
        as_names = {name for name in due if found[name].name and _is_unknown_name(name, lexicon)}
        as_terms = {name for name in due if found[name].term and not _has_known_name(name, lexicon)}
        uses = population.recurring(database, sorted(as_names | as_terms), stories, ITEMS_PER_STORY * stories)
        pairs = {name for name in as_terms & uses.keys() if " " in name}
        as_terms -= pairs - population.cohesive(database, pairs, COHESION)
        judged = {name: ids for name, ids in uses.items() if name in as_names or name in as_terms}
        texts = population.texts(database, {id for ids in judged.values() for id in ids}, MAX_CONTENT)
        reports = {id: Report(text) for id, text in texts.items()}
        evidence = {name: [reports[id] for id in ids if id in reports] for name, ids in judged.items()}
        accepted = _accepted(evidence, as_names & judged.keys(), as_terms & judged.keys(), stories, lexicon)

        # With nothing judged, the only news can be another spelling of a learned name, which need not recur.
        known = (one for one in lexicon.concepts.values() if judged or one.uri.startswith(population.PREFIX))
        names = Names(known, lambda one: bool(concepts.known(database, [one.uri], None)))
        # A surname that is an English word too has too many other uses.
        short = {name: evidence[name] for name in evidence if " " not in name and (name in as_names or name.isupper())}
        respelt = (one for one in names.respellings(found) if _is_unknown_name(one.label, lexicon))
        proposed = [*merged(accepted.values(), short, names), *respelt]
        if new := {one.uri: one for one in reversed(proposed) if one.uri not in lexicon.concepts}:
            mark_mentioning(database, (one.label for one in new.values() if not one.retired))
            learned = {one: _ids(one.label, found, reports) for one in new.values()}
            self._annotators.add(population.learn(database, learned))
        # A learned name is settled, so it stays away if it is removed. Any other waits for more evidence.
        if waits := {name: len(ids) + 1 + len(ids) // 4 for name, ids in uses.items()}:
            population.postpone(database, waits | dict.fromkeys(accepted, population.NEVER))

    def _worth_looking_up(self, found: Mapping[str, Candidate], least: int, *, backlog: bool) -> list[str]:
        """Look-ups are the dearest step, and most of a backlog's names and pairs of words never come again."""
        if len(self._sightings) > SIGHTINGS:
            self._sightings.clear()
        due = []
        for name, candidate in found.items():
            self._sightings[key := hash(spelling(name))] += len(candidate.items)
            if self._sightings[key] >= least or not backlog:
                due.append(name)
        return due


def _candidates(items: Sequence[Item]) -> dict[str, Candidate]:
    """A term is one candidate however the headlines capitalise it."""
    in_english = [item for item in items if item_language(item) == "en"]
    found: dict[str, Candidate] = defaultdict(Candidate)
    for item in in_english:
        for name in candidates(prose(item.title, item.summary, item.content[:MAX_CONTENT])):
            found[name].name = True
            found[name].items.add(item.id)
    written = {name.lower(): name for name in found}
    for item in in_english:
        for term in terms(item.title):
            candidate = found[written.setdefault(term.lower(), term)]
            candidate.term = True
            candidate.items.add(item.id)
    return dict(found)


def _is_unknown_name(name: str, lexicon: Lexicon) -> bool:
    tokens = tokenise(name)
    if not tokens or (len(tokens) == 1 and (len(name) < 3 or english().knows(tokens[0]))):
        return False
    return not any(match.last - match.first == len(tokens) for match in lexicon.matches(tokens))


def _has_known_name(term: str, lexicon: Lexicon) -> bool:
    """Whether it is known, or would take a word from a concept that is, as `wheat exports` would."""
    tokens = tokenise(term)
    return any(
        match.last - match.first == len(tokens) or any(sense.role == "name" for sense in match.senses)
        for match in lexicon.matches(tokens)
    )


def _hides(name: str, kind: Kind, lexicon: Lexicon) -> bool:
    """Whether it would take its words from a known name, as `Lenovo Group` would from Lenovo."""
    senses = (sense for match in lexicon.matches(tokenise(name)) for sense in match.senses)
    names = (sense for sense in senses if sense.spelling != "common" and (kind != "person" or sense.role == "name"))
    return any(sense.concept.kind not in ("place", "person") for sense in names)


def _accepted(
    evidence: Mapping[str, Sequence[Report]], names: set[str], possible_terms: set[str], stories: int, lexicon: Lexicon
) -> dict[str, Concept]:
    """spaCy tells people, organisations and places. Whatever else passes as a term is a thing or a topic."""
    found = {name: term for name in sorted(possible_terms) if (term := as_term(name, evidence[name], stories))}
    found = {name: term for name, term in found.items() if not _has_known_name(term.label, lexicon)}
    used = {name: passages(name, evidence[name]) for name in sorted(names) if not is_piece(name, evidence[name])}
    for name, kind in kinds(
        {name: used[name] for name in used if len(used[name]) >= (1 if name in found and " " in name else stories)}
    ).items():
        if name in found and kind != "person" and (len(used[name]) < stories or not name.istitle()):
            continue  # spaCy takes most products for firms or towns.
        if not _hides(name, kind, lexicon):
            found[name] = learned_concept(name, kind)
    return found


def _ids(name: str, found: Mapping[str, Candidate], reports: Mapping[str, Report]) -> list[str]:
    """Some items that use the name, by which it is decided who may know of it as a variant or once it is rejected."""
    using = [id for id, report in reports.items() if any(name in line for line in report.lines)]
    return [*dict.fromkeys([*using, *sorted(found.get(name, Candidate()).items)])][:MAX_EVIDENCE]
