"""Commands about how well the ranking predicts its readers."""

from graphrec.cli.console import table
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, USER, argument


@COMMANDS.command(USER)
def accuracy(ctx: Context) -> None:
    """Show how well graphrec predicts a user, beside sorting by date."""
    found = ctx.user.accuracy()
    orders = {"graphrec": found.graphrec, "newest first": found.by_date}
    rows = [(order, f"{auc:.3f}", str(found.lists)) for order, auc in orders.items() if auc is not None]
    early = f"It takes {found.needed} visits or runs of ratings to tell, and {ctx.name} has {found.lists}."
    ctx.show(found, table(["Order", "AUC", "Lists"], rows), early)


@COMMANDS.command(argument("--fit", "fit them to the feedback now", action="store_true"))
def weights(ctx: Context, fit: bool) -> None:
    """Show the signals' weights, and how the last fit went."""
    from graphrec.public.weights import MIN_LISTS

    last = ctx.graph.weights.fit() if fit else ctx.graph.weights.last_fit()
    default = {name: signal.weight for name, signal in ctx.graph.signals().items()}
    current = default | ctx.graph.weights.in_use()
    lines = list(
        table(["Signal", "Weight", "Default"], ((one, f"{current[one]:g}", f"{default[one]:g}") for one in default))
    )
    if last and last.default_auc is None:
        lines.append(f"A fit takes {MIN_LISTS} visits or runs of ratings, and there were {last.lists}.")
    elif last:
        verdict = "kept" if last.weights else "not kept"
        lines.append(
            f"The last fit was {verdict}: AUC {last.fitted_auc:.3f} on later feedback, against {last.default_auc:.3f}."
        )
    ctx.show({"weights": current, "last_fit": last}, lines)
