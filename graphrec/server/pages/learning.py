"""What has been learned from the user's ratings: telling words, and rules."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from graphrec.server.replies import back, flag, notify
from graphrec.server.site import account, user
from graphrec.server.undo import database, offer, undoable
from graphrec.store.undo import RuleSnapshot

pages = Blueprint("learning", __name__, url_prefix="/profile")


@pages.get("/words")
def words() -> str:
    return render_template("profile/words.html", words=user().profile().words)


@pages.get("/rules")
def rules() -> str:
    book = user().rules
    return render_template("profile/rules.html", rules=book.list(), example=book.example, conditions=book.conditions)


@pages.get("/rule")
def rule() -> str:
    book = user().rules
    found = book.get(request.args["rule"])
    return render_template("profile/rule.html", rule=found, examples=book.examples(found))


@pages.post("/rules")
@undoable
def add_rule() -> Response:
    before = RuleSnapshot(database(), account().name)
    added = user().rules.add(request.values["datalog"])
    notify(f"Added the rule: {added.sentence}", undo=offer(before.reversal(added.id)))
    return back()


@pages.post("/rules/remove")
@undoable
def remove_rule() -> Response:
    before = RuleSnapshot(database(), account().name)
    user().rules.remove(rule := request.values["rule"])
    notify("Rule removed.", undo=offer(before.reversal(rule)))
    return back()


@pages.post("/rules/switch")
def switch_rule() -> Response:
    book, on = user().rules, flag("on")
    (book.switch_on if on else book.switch_off)(request.values["rule"])
    notify(f"The rule is {'on' if on else 'off'}.")
    return back()
