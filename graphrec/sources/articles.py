"""Finds the article in a web page.

trafilatura is good at telling which text is the article's, but its own HTML loses captions, players and formulas, and
makes a block of inline code. So its text only says which parts of the page to keep.
"""

import re
import warnings
from collections import Counter, defaultdict
from itertools import pairwise
from typing import Any

from graphrec.sources.addresses import web_link
from graphrec.sources.documents import Document
from graphrec.sources.markup import BLOCKS
from graphrec.sources.nesting import check_html
from graphrec.sources.sanitiser import sanitised
from graphrec.sources.text import text_of

_PROSE = 50  # characters; shorter texts, such as headings, also occur in menus
_CAPTION = 400  # characters of unknown text that may go with a picture
_ENOUGH = 0.8  # of the article's text must be found again in the page
_WORD = re.compile(r"\w+")
_EXHIBITS = ("img", "iframe", "video", "audio", "pre", "table", "math")
_KEPT_WHOLE = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "blockquote", "figure", "pre", "table"}
_FURNITURE = re.compile(
    r"(?i)shar[ei](?!able)|social|related|promo|advert|\bads?\b|sponsor|avatar|author|byline|(?<![a-z])logo|comment"
)
_UNSEEN = (
    "//script | //style | //template | //svg | //nav | //select | //textarea | //button[not(.//img)]"
    " | //body//*[@hidden or @aria-hidden='true'][not(.//p or descendant-or-self::img)]"
    " | //a[starts-with(@href, '#')][normalize-space() = '#' or normalize-space() = '¶' or normalize-space() = '§']"
)

type Element = Any  # lxml has no types.


def read_article(page: Document) -> tuple[str, str]:
    """The article as plain text and as sanitised HTML. Both are empty if the page holds none."""
    if page.media_type not in ("text/html", "application/xhtml+xml", ""):
        return "", ""
    check_html(page.body.decode(errors="replace"), page.name)
    warnings.filterwarnings("ignore", "SOCKS support")  # trafilatura looks for it, and downloads nothing here.
    import trafilatura
    from lxml.html import tostring

    found = trafilatura.extract(page.body, page.url, output_format="html", include_comments=False, include_links=True)
    if not found or (root := trafilatura.load_html(page.body)) is None:
        return "", ""
    base = web_link(root.xpath("string(//base/@href)"), page.url) or page.url
    # Some pages hold their text only as data for a script.
    if (article := _Page(root, text_of(found)).article()) is not None:
        found = tostring(article, encoding="unicode", with_tail=False)
    html = sanitised(found, base)
    return text_of(html), html


class _Page:
    """Knows, for each element, how many characters it has: in `all`, `known` from the article, and as its `prose`."""

    def __init__(self, root: Element, text: str) -> None:
        for unseen in root.xpath(_UNSEEN):
            unseen.drop_tree()
        words = _WORD.findall(text)
        self._root, self._length, self._phrases = root, sum(map(len, words)), {*zip(words), *pairwise(words)}
        self._counts: dict[Element, Counter[str]] = defaultdict(Counter)
        for element in reversed(list(root.iter("*"))):
            counts = self._counts[element]
            for run in filter(None, (element.text, *(child.tail for child in element))):
                counts.update(self._count(run))
            for child in element:
                counts.update(self._counts[child])
            if element.tag == "a":
                counts["linked"] = counts["all"]
            if element.tag in _EXHIBITS:
                counts["exhibits"] += 1
                counts["exhibited"] = counts["all"]

    def article(self) -> Element | None:
        """The smallest element that has all of the article's prose, without what else is in it."""
        article = next(self._root.iter("body"), self._root)
        prose = self._counts[article]["prose"]
        while prose and (inner := [each for each in article if self._counts[each]["prose"] == prose]):
            if inner[0].tag in _KEPT_WHOLE - {"table"}:
                break
            if article.tag == "article" and any(map(self._is_exhibit, set(article.iterchildren("*")) - {inner[0]})):
                break  # The lead picture, for one, often stands beside the element that has the text.
            article = inner[0]
        if self._counts[article]["known"] < _ENOUGH * self._length:
            return None
        self._prune(article)
        headline = next(article.iter("h1"), None)
        if headline is not None and article.text_content().strip().startswith(headline.text_content().strip()):
            headline.drop_tree()  # The item has its own.
        return article

    def _count(self, run: str) -> dict[str, int]:
        words = _WORD.findall(run)
        phrases, length = [*pairwise(words)] or [*zip(words)], sum(map(len, words))
        known = length * (2 * sum(phrase in self._phrases for phrase in phrases) > len(phrases))
        return {"all": length, "known": known, "prose": known * (length >= _PROSE)}

    def _prune(self, parent: Element) -> None:
        waiting = [parent]
        while waiting:
            for element in list(waiting.pop().iterchildren("*")):
                if next(element.iter(*BLOCKS - {"br", "hr"}), None) is None:
                    continue  # It is part of a sentence.
                if self._is_text(element):
                    waiting += [] if element.tag in _KEPT_WHOLE else [element]
                elif element.tag != "figure" and not _is_furniture(element) and element.find("figure") is not None:
                    waiting.append(element)  # A wrapper may have buttons beside its figure.
                elif not self._is_exhibit(element):
                    element.drop_tree()

    def _is_text(self, element: Element) -> bool:
        counts = self._counts[element]
        return counts["prose"] > 0 or 2 * counts["known"] > counts["all"]

    def _is_exhibit(self, element: Element) -> bool:
        """Whether it is a picture, player, table or listing with at most a caption, and no teaser for another page."""
        counts = self._counts[element]
        # Within a figure, an author is a photographer.
        parts = element.xpath("descendant-or-self::*[not(ancestor::pre or ancestor::figure)]")
        is_teaser = 2 * counts["linked"] > counts["all"] and element.tag != "figure"
        is_captioned = counts["exhibits"] > 0 and counts["all"] - counts["exhibited"] <= _CAPTION
        return is_captioned and not is_teaser and not any(map(_is_furniture, parts))


def _is_furniture(element: Element) -> bool:
    return bool(_FURNITURE.search(element.get("class", "")))
