"""A user's rules: those learned from their ratings, and those that they wrote."""

from collections.abc import Iterator
from typing import NamedTuple

from graphrec.errors import InputError, NotFoundError
from graphrec.model import Item
from graphrec.models.rules.facts import WRITTEN
from graphrec.models.rules.parsing import EXAMPLE, is_datalog, read_rule
from graphrec.models.rules.profile import RULES
from graphrec.models.rules.theory import Rule, narrows
from graphrec.public.base import UserScoped
from graphrec.ranking.selection import Selected, selected
from graphrec.store import rules
from graphrec.store.retrieval import View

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
        """Every rule, on or off, the most precise first."""
        theory = self._reader()[RULES]
        return list(theory.rules.values()) if theory else []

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

    def add(self, datalog: str) -> Rule:
        """Write a rule: an expression, or Datalog such as `likes(X) :- about(X, tennis), not mentions(X, injury).`"""
        rule = read_rule(self._database, self._user, datalog)
        if sum(other.own and other.id != rule.id for other in self) >= MAX_OWN:
            raise InputError(f"A user can write {MAX_OWN} rules. Remove one first.")
        rules.add(self._database, self._user, rule)
        return self.get(rule.id)

    def preview(self, datalog: str, limit: int = 5) -> Selected | None:
        """What a rule would cover, if it is an expression. Any rule is checked."""
        read_rule(self._database, self._user, datalog)
        return None if is_datalog(datalog) else selected(self._reader(), datalog, limit)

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
