"""Commands about the rules that a user has learned or written."""

from typing import TYPE_CHECKING

from graphrec.cli.console import table
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, ITEM, USER, argument
from graphrec.cli.ranking import headline
from graphrec.export import jsonable

if TYPE_CHECKING:
    from graphrec.public.rules import Effect, Rule

RULE = argument("rule", "the rule's id, as the list gives it")
EFFECTS = ("top", "more", "less", "hide")


rules = COMMANDS.add("rules", "List, write and switch a user's rules.", USER)


@rules.command(name="list")
def listing(ctx: Context) -> None:
    """List the rules: those with an effect, and then the most precise first."""
    found = ctx.user.rules.list()
    rows = ((one.id, "on" if one.enabled else "off", "written" if one.own else "learned", one.text) for one in found)
    ctx.show(found, table(["Id", "State", "From", "Rule"], rows), f"{ctx.name} has no rules. Add one, or rate items.")


@rules.command(RULE)
def show(ctx: Context, rule: str) -> None:
    """Show a rule as Datalog, with the rated items that it covers."""
    found, examples = ctx.user.rules.get(rule), ctx.user.rules.examples(rule)
    rows = ((verdict, item.id, headline(item)) for verdict, items in examples._asdict().items() for item in items)
    lines = [found.text, found.datalog, *table(["Verdict", "Id", "Item"], rows)]
    ctx.show({**jsonable(found), "examples": examples}, lines)


@rules.command(
    argument("datalog", "an expression, or Datalog such as 'likes(X) :- about(X, tennis).'"),
    argument(
        "--effect", "what it does; bare words need one (default: more, or for Datalog a slight lift)", choices=EFFECTS
    ),
)
def add(ctx: Context, datalog: str, effect: Effect | None) -> None:
    """Write a rule."""
    _added(ctx, ctx.user.rules.add(datalog, effect))


@rules.command(
    ITEM,
    argument("--effect", "what it does (default: more)", choices=EFFECTS, default="more"),
    argument("--same-source", "only for the item's own source", action="store_true"),
)
def like(ctx: Context, item: str, effect: Effect, same_source: bool) -> None:
    """Write a rule for the stories on an item's main subject."""
    _added(ctx, ctx.user.rules.add_like(item, effect, same_source=same_source))


@rules.command(ITEM)
def suggest(ctx: Context, item: str) -> None:
    """List what a rule made from an item could cover."""
    found = ctx.user.rules.suggest(item)
    ctx.show(list(found), table(["Covers", "Expression"], ((one.text, one.expression) for one in found)))


@rules.command(RULE, argument("effect", "what it does from now on", choices=EFFECTS))
def effect(ctx: Context, rule: str, effect: Effect) -> None:
    """Give a rule another effect."""
    changed = ctx.user.rules.set_effect(rule, effect)
    ctx.show(changed, [f"{changed.id}: {changed.text}"])


def _added(ctx: Context, rule: Rule) -> None:
    ctx.show(rule, [f"Added {rule.id}: {rule.text}"])


rules.add("remove", "Take back a written rule.", RULE).calls(
    lambda ctx: ctx.user.rules.remove, "Removed the rule {rule}."
)
rules.add("on", "Switch a rule on.", RULE).calls(lambda ctx: ctx.user.rules.switch_on, "The rule {rule} is on.")
rules.add("off", "Switch a rule off, whatever is learned later.", RULE).calls(
    lambda ctx: ctx.user.rules.switch_off, "The rule {rule} is off."
)
