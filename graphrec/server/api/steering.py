"""A user's rules, and trying changes on the front page."""

from typing import Annotated

from pydantic import Field

from graphrec.public.rules import Effect, Rule, Suggestion
from graphrec.public.steering import Action, Learned, PagePreview, Remedy
from graphrec.server.api.operations import Operations
from graphrec.server.api.schemas import Absent, Body, Key, Limit, Name, Page, Pagination, Text, Time
from graphrec.server.state import user

api = Operations("steering")


class Change(Body):
    action: Action = Field(description="An effect makes a rule of the target")
    target: Key
    weight: Annotated[float, Field(ge=-1, le=1)] = Field(1.0, description="Only for follow")


@api.operation("GET", "/rules")
def list_rules(asked: Pagination) -> Page[Rule]:
    """Every rule, written or learned, on or off."""
    return asked.of(user().rules.list())


@api.operation("PUT", "/rules")
def add_rule(datalog: Key, effect: Effect | None = None) -> Rule:
    """Write a rule, as an expression or as Datalog."""
    return user().rules.add(datalog, effect)


@api.operation("DELETE", "/rules")
def remove_rule(rule: Name) -> None:
    """Take back a written rule, by its id."""
    user().rules.remove(rule)


@api.operation("PUT", "/rules/effect")
def set_effect(rule: Name, effect: Effect) -> Rule:
    """Give a rule another effect."""
    return user().rules.set_effect(rule, effect)


@api.operation("PUT", "/rules/on")
def switch_rule_on(rule: Name) -> None:
    """Switch a rule on."""
    user().rules.switch_on(rule)


@api.operation("DELETE", "/rules/on")
def switch_rule_off(rule: Name) -> None:
    """Switch a rule off."""
    user().rules.switch_off(rule)


@api.operation("GET", "/rules/suggestions")
def suggest_rules(item_id: Key) -> Page[Suggestion]:
    """What a rule made from an item could cover."""
    return Page(list(user().rules.suggest(item_id)), None)


@api.operation("POST", "/rules/like")
def add_rule_like(item_id: Key, effect: Effect = "more", same_source: bool = False) -> Rule:
    """Write a rule for the stories on an item's main subject."""
    return user().rules.add_like(item_id, effect, same_source=same_source)


@api.operation("POST", "/steering/preview")
def preview_change(
    asked: Change, limit: Limit = 20, section: Text | None = None, at: Time | None = None
) -> PagePreview:
    """The front page with a change and without it. Stores nothing."""
    return user().steering.preview(**asked.arguments())


@api.operation("POST", "/steering/apply")
def apply_change(asked: Change) -> None:
    """Make a change."""
    user().steering.apply(**asked.arguments())


@api.operation("GET", "/steering/remedy")
def get_remedy(item_id: Key, limit: Limit = 20, section: Text | Absent = None) -> Remedy:
    """The mildest change that puts an item's story on the front page."""
    return user().steering.remedy(item_id, limit=limit, section=section)


@api.operation("GET", "/steering/learned")
def get_learned(item_id: Key) -> Learned:
    """What the user's rating, saving or opening of an item has taught."""
    return user().steering.learned(item_id)
