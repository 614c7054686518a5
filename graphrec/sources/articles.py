"""Finds the article in a web page."""

import warnings

from graphrec.sources.documents import Document
from graphrec.sources.nesting import check_html
from graphrec.sources.text import sanitised, text_of


def read_article(page: Document) -> tuple[str, str]:
    """The article as plain text and as sanitised HTML. Both are empty if the page holds none."""
    if page.media_type not in ("text/html", "application/xhtml+xml", ""):
        return "", ""
    check_html(page.body.decode(errors="replace"), page.name)
    warnings.filterwarnings("ignore", "SOCKS support")  # trafilatura looks for it, and downloads nothing here.
    import trafilatura

    found = trafilatura.extract(page.body, page.url, output_format="html", include_comments=False, include_links=True)
    html = sanitised(found or "", page.url)
    return text_of(html), html
