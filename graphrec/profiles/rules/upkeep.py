"""Gives a reader's theory at once, and has it catch up with their ratings."""

from graphrec.background import Job, JobKind
from graphrec.cache import Cache
from graphrec.profiles.bayes.bags import Vocabulary
from graphrec.profiles.collection import Collection
from graphrec.profiles.reader import Reader
from graphrec.profiles.rules.facts import Describer
from graphrec.profiles.rules.teaching import Case, Teacher, signature
from graphrec.profiles.rules.theory import Theory
from graphrec.store import rules
from graphrec.store.revisions import current_revisions
from graphrec.store.rules import StoredTheory

TEACHERS = 20  # a learner remembers all its examples, so only so many stay; the others resume from the graph


def theory_of(reader: Reader) -> Theory | None:
    """None for a reader who has no rules. Under `serve` it is the last stored theory, while the next is learned."""
    if reader.name is None or reader.collection.revisions.user is None:
        return None
    user, collection = reader.name, reader.collection

    def current() -> Upkeep:
        stored, lessons = rules.stored(collection.database, user), [one for one in reader.lessons if one.explicit]
        vocabulary = Vocabulary.of(collection, as_published=reader.settings.as_published)
        upkeep = reader.keep("rules", (stored, lessons, vocabulary), lambda: Upkeep(reader, user, stored, vocabulary))
        if upkeep.behind:
            collection.background.run(Job(JobKind.REFIT_RULES, user), lambda: upkeep.catch_up(collection))
        return upkeep

    return reader.derive("rules", current).theory


class Upkeep:
    """The theory of one set of ratings."""

    def __init__(self, reader: Reader, user: str, stored: StoredTheory, vocabulary: Vocabulary) -> None:
        self._user, self._collection, self._vocabulary = user, reader.collection, vocabulary
        self._describer = Describer(vocabulary.hierarchy, vocabulary.as_published)
        self._cases = [
            Case(item, lesson.verdict > 0, lesson.feedback.item[1])
            for lesson, item in zip(reader.lessons, reader.taught, strict=True)
            if lesson.explicit
        ]
        self._digest = self._signature(self._cases)
        self._stored = stored
        self._theories: Cache[StoredTheory, Theory] = Cache(1)

    @property
    def behind(self) -> bool:
        return not self._is_current(self._stored)

    @property
    def theory(self) -> Theory | None:
        stored, settings = self._stored, self._collection.settings
        if not stored.rules and not self._cases:
            return None
        support = 1 if settings.as_published else settings.rule_support
        return self._theories.one(stored, lambda: Theory(stored.rules, self._cases, support, self._vocabulary))

    def catch_up(self, asking: Collection) -> None:
        database, teacher, cases = asking.database, self._teacher(), self._cases
        with teacher.lock:
            self._stored = stored = rules.stored(database, self._user)
            # A job that has waited may be older than the stored theory. The next ranking asks again.
            late = asking.background.deferring and current_revisions(database, self._user).user != asking.revisions.user
            if self.behind and not late:
                if stored.digest == self._signature(cases[: stored.taught]):
                    teacher.resume(stored.rules, cases[: stored.taught])
                teacher.teach(cases)
                learned = StoredTheory(teacher.rules(self._user), len(cases), self._digest)
                self._stored = rules.save_theory(database, self._user, learned)

    def _is_current(self, stored: StoredTheory) -> bool:
        return stored.taught == len(self._cases) and (not self._cases or stored.digest == self._digest)

    def _signature(self, cases: list[Case]) -> str:
        return signature(cases, self._collection.revisions.ontology, self._collection.settings)

    def _teacher(self) -> Teacher:
        models = self._collection.caches.models
        teachers: Cache[tuple[str, Describer], Teacher] = models.setdefault("rules", Cache(TEACHERS))
        return teachers.one((self._user, self._describer), lambda: Teacher(self._describer, self._collection.settings))
