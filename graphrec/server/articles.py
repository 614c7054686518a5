"""Articles and pictures for pages and for apps. Each public function here is a filter in the templates."""

from base64 import urlsafe_b64encode

from flask import request, session
from markupsafe import Markup

from graphrec.model import Item
from graphrec.public.articles import article_html
from graphrec.public.text import web_link
from graphrec.server.formatting import anchor
from graphrec.server.responses import external_url
from graphrec.server.state import state


def article(item: Item) -> Markup:
    """An episode's picture is its cover, which a page shows beside the player."""
    proxy = picture if session.get("pictures", True) else None
    return article_html(item, proxy, f"{anchor(item.id)}-note-", with_picture=not item.audio)


def app_article(item: Item) -> Markup:
    """For an app or an output feed, which needs whole addresses and runs none of our scripts."""
    return article_html(item, app_picture)


def picture(url: str | None) -> str:
    """Where a page gets the picture. It is empty if there is none, or the reader has turned pictures off."""
    link = web_link(url)
    return request.root_path + _signed_path(link) if link and session.get("pictures", True) else ""


def app_picture(url: str) -> str:
    return external_url(_signed_path(url))


def _signed_path(url: str) -> str:
    encoded = urlsafe_b64encode(url.encode()).decode().rstrip("=")
    return f"/picture/{state().signature('picture', encoded)}/{encoded}"
