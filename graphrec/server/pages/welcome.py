"""From nothing to a personal front page."""

from flask import Blueprint, Response, render_template, request

from graphrec.errors import InputError
from graphrec.public.feeds import Subscription
from graphrec.server.auth import require_administrator
from graphrec.server.responses import back
from graphrec.server.state import graph, user

pages = Blueprint("welcome", __name__, url_prefix="/welcome")

STARTERS = (
    Subscription("https://feeds.bbci.co.uk/news/world/rss.xml", "BBC News", "World"),
    Subscription("https://www.aljazeera.com/xml/rss/all.xml", "Al Jazeera", "World"),
    Subscription("https://feeds.npr.org/1006/rss.xml", "NPR", "Business"),
    Subscription("https://www.theguardian.com/science/rss", "The Guardian", "Science"),
    Subscription("https://feeds.arstechnica.com/arstechnica/index", "Ars Technica", "Technology"),
    Subscription("https://www.theverge.com/rss/index.xml", "The Verge", "Technology"),
    Subscription("https://rss.nytimes.com/services/xml/rss/nyt/Arts.xml", "The New York Times", "Culture"),
    Subscription("https://feeds.bbci.co.uk/sport/rss.xml", "BBC Sport", "Sport"),
)
TOPICS = (
    "Artificial intelligence",
    "Climate change",
    "Cricket",
    "Education",
    "Election",
    "Film",
    "Health",
    "Music",
    "Natural disasters",
    "Space exploration",
    "Stock market",
    "Tennis",
    "Travel",
)


@pages.get("")
def show() -> str:
    return render_template(
        "welcome.html",
        starters=STARTERS,
        topics=TOPICS,
        subscriptions=user().subscriptions(),
        failures=user().feeds.progress().failures,
        followed=[one for one in user().interests() if one.weight > 0],
    )


@pages.post("/starters")
def add_starters() -> Response:
    chosen = [feed for feed in STARTERS if feed.url in request.form.getlist("feed")]
    if not chosen:
        raise InputError("No publisher is ticked. Choose at least one.")
    user().feeds.enqueue(chosen)
    return back()


@pages.post("/sample")
def load_sample() -> Response:
    require_administrator()  # Every user sees the sample.
    report = graph().import_sample()
    return back(f"Loaded {report.added} made-up stories." if report.added else "The sample is already loaded.")
