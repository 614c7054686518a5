"""The telling words of the user's ratings, and the rules that were learned or written."""

from typing import cast

from flask import Blueprint, Response, render_template, request

from graphrec.public.rules import Effect
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import flag
from graphrec.server.responses import back
from graphrec.server.state import user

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
    before = user().undo.rules()
    added = user().rules.add(request.values["datalog"], cast(Effect | None, request.values.get("effect")))
    return back(f"Added the rule: {added.sentence}", offer(before(added.id)))


@pages.post("/rules/effect")
@undoable
def set_effect() -> Response:
    before, rule = user().undo.rules(), request.values["rule"]
    changed = user().rules.set_effect(rule, cast(Effect, request.values["effect"]))
    return back(f"The rule is now: {changed.sentence}", offer(before(changed.id) + before(rule)))


@pages.post("/rules/remove")
@undoable
def remove_rule() -> Response:
    before = user().undo.rules()
    user().rules.remove(rule := request.values["rule"])
    return back("Rule removed.", offer(before(rule)))


@pages.post("/rules/switch")
def switch_rule() -> Response:
    book, on = user().rules, flag("on")
    (book.switch_on if on else book.switch_off)(request.values["rule"])
    return back(f"The rule is {'on' if on else 'off'}.")
