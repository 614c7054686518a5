"""Rules that are made from a story, and the changes that a page offers as buttons."""

from typing import cast

from flask import Blueprint, Response, render_template, request

from graphrec.errors import InputError
from graphrec.public.rules import Effect
from graphrec.public.steering import Action
from graphrec.server.pages.undo import offer, undoable
from graphrec.server.parameters import flag
from graphrec.server.responses import back, go_to
from graphrec.server.state import user

pages = Blueprint("steering", __name__, url_prefix="/steer")


@pages.get("/rule")
def rule_from_story() -> str:
    item = user().item(request.args["id"])
    return render_template("rule_from_story.html", item=item, suggestions=user().rules.suggest(item.id))


@pages.post("/like")
@undoable
def add_like() -> Response:
    before, effect = user().undo.rules(), cast(Effect, request.values.get("effect", "more"))
    added = user().rules.add_like(request.values["id"], effect, same_source=flag("same_source"))
    return back(f"Added the rule: {added.sentence}", offer(before(added.id)), "notice")


@pages.post("")
@undoable
def apply() -> Response:
    """Make the changes, and show the page that they give."""
    actions, targets = cast(list[Action], request.form.getlist("action")), request.form.getlist("target")
    if not actions or len(actions) != len(targets):
        raise InputError("Each change needs an action and a target. Reload the page, and try again.")
    steps = [step for change in zip(actions, targets, strict=True) for step in user().steering.apply(*change)]
    section = request.values.get("section") or None
    return go_to("reading.front", "Done. This is your page now.", offer(steps[::-1]), section=section)
