"""Finds the article in a web page."""

from graphrec.sources.documents import Document
from graphrec.sources.text import plain, sanitised


def read_article(page: Document) -> tuple[str, str]:
    """The article as plain text and as sanitised HTML. Both are empty if the page holds none."""
    if page.media_type not in ("text/html", "application/xhtml+xml", ""):
        return "", ""
    import trafilatura

    found = trafilatura.extract(page.body, page.url, output_format="html", include_comments=False, include_links=True)
    html = sanitised(found or "", page.url)
    return plain(html), html
