"""A user's rules: those learned from their ratings, and those that they wrote."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from graphrec import ilp
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Item
from graphrec.models.rules.facts import MATCHES, WRITTEN
from graphrec.models.rules.parsing import EXAMPLE, is_datalog, read_conditions
from graphrec.models.rules.suggestions import Suggestion, main_subjects, suggestions
from graphrec.models.rules.theory import Rule, narrows
from graphrec.models.rules.wording import Condition, conditions, labelled, worded
from graphrec.public.base import UserScoped
from graphrec.public.mutes import Mutes
from graphrec.query.syntax import parse
from graphrec.query.tree import bare_words
from graphrec.ranking.selection import visible_item
from graphrec.ranking.summary import rules_of
from graphrec.store import rules
from graphrec.store.retrieval import View
from graphrec.store.rules import Effect, StoredRule

__all__ = ["Effect", "Examples", "Rule", "RuleBook", "Suggestion"]

MAX_OWN = 200


class Examples(NamedTuple):
    """The rated items that a rule covers, the latest first. Those disliked are its exceptions."""

    liked: tuple[Item, ...]
    disliked: tuple[Item, ...]


class RuleBook(UserScoped[str]):
    """Wherever a rule is asked for, its id will do."""

    example = EXAMPLE
    conditions = tuple(sorted(WRITTEN))  # those that a written rule can use

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.list())

    def list(self) -> list[Rule]:
        """Every rule, on or off: those with an effect, and then the most precise first."""
        return rules_of(self._reader())

    def get(self, rule: Rule | str) -> Rule:
        wanted = rule.id if isinstance(rule, Rule) else rule
        for found in self:
            if found.id == wanted:
                return found
        raise NotFoundError(f"{self._user} has no rule with the id {wanted!r:.60}. Rules change: list them again.")

    def examples(self, rule: Rule | str) -> Examples:
        found = self.get(rule)
        refs = View(self._database, self._user).named([*found.liked, *found.disliked])
        items = self._reader().corpus.cards(refs, self._user)
        return Examples(*(tuple(items[id] for id in ids[::-1] if id in items) for ids in (found.liked, found.disliked)))

    def add(self, datalog: str, effect: Effect | None = None) -> Rule:
        """Write a rule: an expression, or Datalog such as `likes(X) :- about(X, tennis), not mentions(X, injury).`

        Unless it is given an effect, an expression asks for more, and Datalog joins the learned rules.
        """
        return self._store(self.read(datalog, effect))

    def read(self, text: str, effect: Effect | None = None) -> StoredRule:
        """The rule that `add` would store."""
        given = read_conditions(self._database, self._user, text, effect)
        if is_datalog(text):
            return self._worded(given, effect)
        if bare_words(parse(text)):
            mute = Mutes(self._engine, self._user).read(text)  # A name also stands for its concept or its source.
            given = [Condition(False, MATCHES, mute.expression or text, mute.label)]
        return self._worded(given, effect or "more")

    def suggest(self, item_id: str) -> Sequence[Suggestion]:
        """What a rule made from an item could cover: its subjects, its source, its author and so on."""
        reader = self._reader()
        item = visible_item(reader, item_id)
        [card] = reader.corpus.cards(View(self._database, self._user).named([item.id]), self._user).values()
        return suggestions(card, main_subjects(reader.corpus, item))

    def add_like(self, item_id: str, effect: Effect = "more", *, same_source: bool = False) -> Rule:
        """Write a rule for the stories on an item's main subject: from any source, or only from its own."""
        for one in self.suggest(item_id):
            if one.scope == ("source and subject" if same_source else "subject"):
                return self.add(one.expression, effect)
        raise InputError("This story lacks a source or a known subject. Make a rule from other words.")

    def set_effect(self, rule: Rule | str, effect: Effect) -> Rule:
        """A written rule that had no effect is replaced, and so has another id. A learned one stays beside it."""
        found = self.get(rule)
        stored = (*self._reader().history.rules, *rules.stored(self._database, self._user).rules)
        [texts] = [(one.clause, one.datalog) for one in stored if one.id == found.id]
        values, labels = (conditions(ilp.Theory.parse(text).clauses[0]) for text in texts)
        changed = self._store(self._worded(labelled(values, labels), effect))
        if found.own and not found.effect:
            self.remove(found)
        return changed

    def remove(self, rule: Rule | str) -> None:
        """Take back a rule that the user wrote."""
        found = self.get(rule)
        if not found.own:
            raise InputError("That rule was learned from ratings, and would come back. Switch it off instead.")
        rules.change(self._database, self._user, [found.id], own=False, enabled=True)

    def switch_off(self, rule: Rule | str) -> None:
        """The rule stays off whatever is learned later, and so does any learned rule that only narrows it."""
        rules.change(self._database, self._user, [self.get(rule).id], enabled=False)

    def switch_on(self, rule: Rule | str) -> None:
        """For a learned rule, this also switches on any wider one that holds it off."""
        found = self.get(rule)
        stored = rules.stored(self._database, self._user).rules
        learned = [one for one in stored if one.id == found.id and not one.own]
        wider = [other.id for one in learned for other in stored if narrows(one, other)]
        rules.change(self._database, self._user, [found.id, *wider], enabled=True)

    def _worded(self, given: Sequence[Condition], effect: Effect | None) -> StoredRule:
        if effect not in (None, *get_args(Effect)):
            raise InputError(f"A rule's effect is one of {', '.join(get_args(Effect))}, not {effect!r:.60}.")
        rule = worded(self._user, given, effect)._replace(own=True)
        if rule.expression:
            parse(rule.expression)  # Together, its conditions may have too many terms.
        return rule

    def _store(self, rule: StoredRule) -> Rule:
        if sum(other.own and other.id != rule.id for other in self) >= MAX_OWN:
            raise InputError(f"A user can write {MAX_OWN} rules. Remove one first.")
        rules.add(self._database, self._user, rule)
        return self.get(rule.id)
