"""Every command's name, in the order in which the help lists them."""

import argparse
from importlib import import_module
from typing import Any

from graphrec.cli import accounts, copying, importing, inbox, interests, knowledge, querying, ranking, reading, running
from graphrec.cli.parsing import Group, Lazy, argument


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"graphrec {version('graphrec')}")
        parser.exit()


def _lazy(summary: str, module: str) -> Lazy:
    """The group of a module's COMMANDS."""
    return Lazy(summary, lambda: Group(summary, import_module(f"graphrec.cli.{module}").COMMANDS))


GRAPHREC = Group(
    "A news reader and recommender that ranks by what you care about, and shows why.",
    {
        "serve": running.serve,
        "worker": running.worker,
        "import": Group(
            "Import feeds, items, feedback, ontologies or the sample.",
            {
                "feed": importing.feed,
                "opml": importing.opml,
                "ontology": importing.ontology,
                "items": importing.items,
                "ratings": importing.ratings,
                "events": importing.events,
                "starred": importing.starred,
                "sample": importing.sample,
            },
        ),
        "refresh": importing.refresh,
        "search": ranking.search,
        "recommend": ranking.recommend,
        "why": ranking.why,
        "searches": _lazy("Save searches, and run them again.", "searches"),
        "items": querying.items,
        "follow": interests.follow,
        "unfollow": interests.unfollow,
        "mute": interests.mute,
        "unmute": interests.unmute,
        "mutes": interests.mutes,
        "profile": interests.profile,
        "toggles": interests.toggles,
        "variety": interests.variety,
        "clear-context": interests.clear_context,
        "rules": _lazy("List, write and switch a user's rules.", "rules"),
        "subscribe": reading.subscribe,
        "unsubscribe": reading.unsubscribe,
        "subscriptions": reading.subscriptions,
        "feed": _lazy("Rename, move, pause, prioritise and export a user's feeds.", "feeds"),
        "rate": reading.rate,
        "unrate": reading.unrate,
        "record": reading.record,
        "inbox": Group(
            "List and mark a user's unread, saved and tagged items.",
            {
                "list": inbox.listing,
                "saved": inbox.saved,
                "history": inbox.history,
                "tagged": inbox.tagged,
                "read": inbox.read,
                "read-all": inbox.read_all,
                "save": inbox.save,
                "tag": inbox.tag,
            },
        ),
        "group": _lazy("Search and recommend for several users at once, and keep named groups.", "groups"),
        "annotate": knowledge.annotate,
        "concepts": knowledge.concepts,
        "ontology": Group(
            "List and edit the ontologies.",
            {
                "list": knowledge.listing,
                "export": knowledge.export,
                "remove": knowledge.remove,
                "add-concept": knowledge.add_concept,
                "remove-concept": knowledge.remove_concept,
                "add-alias": knowledge.add_alias,
                "remove-alias": knowledge.remove_alias,
                "relate": knowledge.relate,
                "unrelate": knowledge.unrelate,
                "correct": knowledge.correct,
            },
        ),
        "cypher": querying.cypher,
        "user": Group(
            "Manage accounts, and export, import or delete a user's profile.",
            {
                "add": accounts.add,
                "remove": accounts.remove,
                "password": accounts.password,
                "list": accounts.listing,
                "export": copying.export,
                "import": copying.load,
                "erase": copying.erase,
            },
        ),
        "token": _lazy("Make and revoke tokens for programs and apps.", "tokens"),
        "evaluate": Lazy("Measure how well the signals rank.", lambda: import_module("graphrec.cli.evaluate").evaluate),
        "backup": copying.backup,
        "restore": copying.restore,
        "status": running.status,
        "stop": running.stop,
    },
    (argument("--version", "print the version", action=_Version, nargs=0, default=argparse.SUPPRESS),),
)
