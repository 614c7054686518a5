"""Each change that can be previewed: what it would make of the reader's history, and how it is stored."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, get_args

from graphrec import checks
from graphrec.errors import InputError, NotFoundError
from graphrec.model import Interest
from graphrec.models.cache import UserLoader
from graphrec.public.base import UserScoped
from graphrec.public.inbox import Inbox
from graphrec.public.mutes import Mutes
from graphrec.public.rules import RuleBook
from graphrec.ranking.folding import story_of
from graphrec.ranking.selection import stated_interest, visible_item
from graphrec.store import mutes, rules, users
from graphrec.store.retrieval import View
from graphrec.store.rules import Effect
from graphrec.store.undo import Step, Undo
from graphrec.store.users import History

Action = Literal[
    Effect, "rule-off", "follow", "unfollow", "mute", "unmute", "signal-on", "signal-off", "unread"
]  # fmt: skip


class Change(NamedTuple):
    """An effect as the action makes a rule of the target. Only `follow` has a weight."""

    action: Action
    target: str
    weight: float = 1.0


class Plan(NamedTuple):
    text: str
    history: History
    store: Callable[[], list[Step]]  # returns what undoes it
    expression: str | None = None  # selects the items that it is about


class Planner(UserScoped[str]):
    def plan(self, reader: UserLoader, change: Change) -> Plan:
        action, target, weight = change
        match action:
            case "top" | "more" | "less" | "hide":
                return self._rule(reader.history, target, action)
            case "rule-off":
                return self._rule_off(reader.history, target)
            case "follow" | "unfollow":
                return self._follow(reader, target, weight) if action == "follow" else self._unfollow(reader, target)
            case "mute" | "unmute":
                return (self._mute if action == "mute" else self._unmute)(reader.history, target)
            case "signal-on" | "signal-off":
                return self._switch(reader.history, target, on=action == "signal-on")
            case "unread":
                return self._unread(reader, target)
        raise InputError(f"A change is one of {', '.join(get_args(Action))}, not {action!r:.60}.")

    def _rule(self, history: History, text: str, effect: Effect) -> Plan:
        book = RuleBook(self._engine, self._user)
        rule = book.read(text, effect)
        after = sorted([rule, *(other for other in history.rules if other.id != rule.id)])
        store = self._on_rule(rule.id, partial(book.add, text, effect))
        return Plan(rule.sentence, replace(history, rules=tuple(after)), store, rule.expression)

    def _rule_off(self, history: History, id: str) -> Plan:
        if not (rule := next((one for one in history.rules if one.id == id), None)):
            raise NotFoundError(f"{self._user} has no rule with an effect and the id {id!r:.60}. List the rules.")
        after = tuple(one._replace(enabled=False) if one is rule else one for one in history.rules)
        store = self._on_rule(id, partial(rules.change, self._database, self._user, [id], enabled=False))
        return Plan(f"Switch off the rule “{rule.sentence}”", replace(history, rules=after), store, rule.expression)

    def _follow(self, reader: UserLoader, text: str, weight: float) -> Plan:
        interest, typed, embedding = stated_interest(reader, text, weight)
        embeddings = _other_interests(reader.history, typed.label, interest.uri) | {interest: embedding}
        ordered = tuple(sorted(embeddings, key=lambda one: one.label.lower()))
        name = interest.label if interest.uri else f"“{interest.label}”"
        return Plan(
            f"Follow {name}" + (f" with the weight {weight:g}" if weight != 1 else ""),
            replace(reader.history, interests=ordered, embeddings=embeddings),
            self._on_edges(["FOLLOWS"], partial(users.follow, self._database, self._user, typed, embedding)),
            mutes.about(interest.uri, None) if interest.uri else interest.label,
        )

    def _unfollow(self, reader: UserLoader, text: str) -> Plan:
        history, name = reader.history, checks.short_text(text, "An interest").lower()
        for one in history.interests:
            if name in (one.label.lower(), (one.uri or "").lower()):
                kept = _other_interests(history, one.label, one.uri)
                store = partial(users.unfollow, self._database, self._user, one.label, one.uri)
                after = replace(history, interests=tuple(kept), embeddings=kept)
                text = f"Stop {'following' if one.weight > 0 else 'asking for less of'} {one.label}"
                return Plan(text, after, self._on_edges(["FOLLOWS"], store))
        raise NotFoundError(f"{self._user} does not follow {text!r}. The profile lists the interests.")

    def _mute(self, history: History, text: str) -> Plan:
        book = Mutes(self._engine, self._user)
        mute = book.read(text)
        store = self._on_edges(["MUTES"], partial(book.add, text))
        return Plan(f"Mute {mute.label}", replace(history, mutes=(*history.mutes, mute)), store, mute.expression)

    def _unmute(self, history: History, text: str) -> Plan:
        book = Mutes(self._engine, self._user)
        if (mute := book.get(text)).kind == "rule":
            return self._rule_off(history, mute.target)
        after = replace(history, mutes=tuple(one for one in history.mutes if one != mute))
        store = self._on_edges(["MUTES", "MUTES_STORY"], partial(book.remove, mute))
        return Plan(f"Unmute {mute.label}", after, store, mute.expression)

    def _switch(self, history: History, name: str, *, on: bool) -> Plan:
        [signal] = self._engine.ranker.chosen([name])
        off = history.switched_off - {name} if on else history.switched_off | {name}

        def store() -> list[Step]:
            users.configure(self._database, self._user, switched_off=sorted(off))
            return [Step("users/configure", {"properties": {"switched_off": sorted(history.switched_off)}})]

        return Plan(f"Switch {signal.label or name} {'on' if on else 'off'}", replace(history, switched_off=off), store)

    def _unread(self, reader: UserLoader, id: str) -> Plan:
        """A story counts as read while any of its reports does, and for good once one is rated or saved."""
        inbox, undo = Inbox(self._engine, self._user), Undo(self._database, self._user)
        item, history = visible_item(reader, id), reader.history
        story = story_of(item, history.split)
        reports = View(self._database, self._user).reports([story]).get(story, []) if story else []
        states = inbox.states([item.id, *(report.id for report in reports)], concepts=0)

        def store() -> list[Step]:
            snapshots = [undo.edges("READ", item=one) for one, state in states.items() if state.read]
            inbox.mark_unread(states)
            return [step for before in snapshots for step in before()]

        judged = any(state.rating or state.saved for state in states.values())
        return Plan("Mark it as unread", history if judged else replace(history, unread=frozenset(states)), store)

    def _on_edges(self, types: list[str], write: Callable[[], object]) -> Callable[[], list[Step]]:
        def store() -> list[Step]:
            before = Undo(self._database, self._user).edges(*types)
            write()
            return before()

        return store

    def _on_rule(self, id: str, write: Callable[[], object]) -> Callable[[], list[Step]]:
        def store() -> list[Step]:
            before = Undo(self._database, self._user).rules()
            write()
            return before(id)

        return store


def _other_interests(history: History, text: str, uri: str | None) -> dict[Interest, bytes | None]:
    """With their embeddings: those that stay when these words, or this concept, are followed anew."""
    return {
        one: history.embeddings[one]
        for one in history.interests
        if (one.uri != uri if one.uri else one.label.lower() != text.lower())
    }
