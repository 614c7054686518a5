"""Commands about the rules that a user has learned or written."""

from graphrec.cli.console import table
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, USER, argument
from graphrec.cli.ranking import headline
from graphrec.export import jsonable

RULE = argument("rule", "the rule's id, as the list gives it")


rules = COMMANDS.add("rules", "List, write and switch a user's rules.", USER)


@rules.command(name="list")
def listing(ctx: Context) -> None:
    """List the rules, the most precise first."""
    found = ctx.user.rules.list()
    rows = ((one.id, "on" if one.enabled else "off", "written" if one.own else "learned", one.text) for one in found)
    ctx.show(found, table(["Id", "State", "From", "Rule"], rows), f"{ctx.name} has no rules. They come from ratings.")


@rules.command(RULE)
def show(ctx: Context, rule: str) -> None:
    """Show a rule as Datalog, with the rated items that it covers."""
    found, examples = ctx.user.rules.get(rule), ctx.user.rules.examples(rule)
    rows = ((verdict, item.id, headline(item)) for verdict, items in examples._asdict().items() for item in items)
    lines = [found.text, found.datalog, *table(["Verdict", "Id", "Item"], rows)]
    ctx.show({**jsonable(found), "examples": examples}, lines)


@rules.command(argument("datalog", "an expression, or Datalog such as 'likes(X) :- about(X, tennis).'"))
def add(ctx: Context, datalog: str) -> None:
    """Write a rule."""
    rule = ctx.user.rules.add(datalog)
    ctx.show(rule, [f"Added {rule.id}: {rule.text}"])


rules.add("remove", "Take back a written rule.", RULE).calls(
    lambda ctx: ctx.user.rules.remove, "Removed the rule {rule}."
)
rules.add("on", "Switch a rule on.", RULE).calls(lambda ctx: ctx.user.rules.switch_on, "The rule {rule} is on.")
rules.add("off", "Switch a rule off, whatever is learned later.", RULE).calls(
    lambda ctx: ctx.user.rules.switch_off, "The rule {rule} is off."
)
