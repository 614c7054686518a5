"""How well graphrec predicts the user."""

from flask import Blueprint, render_template

from graphrec.server.state import user

pages = Blueprint("accuracy", __name__, url_prefix="/profile")


@pages.get("/accuracy")
def show() -> str:
    return render_template("profile/accuracy.html", accuracy=user().accuracy())
