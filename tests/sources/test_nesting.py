import json
from html import escape

import pytest

from graphrec.errors import InputError
from graphrec.sources.articles import read_article
from graphrec.sources.discovery import find_feed
from graphrec.sources.documents import Document
from graphrec.sources.feeds import read_feed
from graphrec.sources.ontology import read_ontology
from graphrec.sources.records import read_items
from graphrec.sources.sanitiser import sanitised
from graphrec.sources.starred import read_starred

DEEP = "<div>" * 20_000 + "Krill" + "</div>" * 20_000
LIMIT = "nested deeper than the limit of (1,000|200) levels"
RDF = '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="urn:e:">{}</r:RDF>'


def rss(item):
    return f'<rss version="2.0"><channel><item>{item}</item></channel></rss>'


def lists(depth):
    return "[" * depth + "]" * depth


def discover(page):
    find_feed(page.url, page, None, 2000)


CASES = {
    "escaped in a feed": (read_feed, rss(f"<description>{escape(DEEP)}</description>")),
    "in a title": (read_feed, rss(f"<title>{escape(DEEP)}</title>")),
    "a feed's own XML": (read_feed, rss(DEEP.replace("div", "group"))),
    "a feed's broken XML": (read_feed, rss("<group>" * 20_000)),
    "in a JSON feed": (read_feed, json.dumps({"items": [{"content_html": DEEP}]})),
    "a feed's own JSON": (read_feed, f'{{"items": [{{"title": {lists(5000)}}}]}}'),
    "past the stack": (read_feed, f'{{"items": {lists(200_000)}}}'),
    "an article": (read_article, f"<html>{DEEP}"),
    "a site's page": (discover, f"<html>{DEEP}"),
    "a starred item": (lambda export: read_starred(export, []), json.dumps([{"content": DEEP}])),
    "a starred export": (lambda export: read_starred(export, []), lists(5000)),
    "RDF/XML": (read_ontology, RDF.format("<e:A><e:b>" * 10_000 + "</e:b></e:A>" * 10_000)),
    "Turtle": (read_ontology, "<a> <b> " + "<<( <a> <b> " * 500 + '">>"' + " )>>" * 500 + " ."),
    "JSON-LD": (read_ontology, '{"urn:e:b": ' * 5000 + "1" + "}" * 5000),
    "a JSON-LD context": (
        read_ontology,
        json.dumps({"@context": {f"t{n:05}": f"t{n + 1:05}:a" for n in range(20_000)}}),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_document_that_is_nested_too_deeply_is_refused(case):
    read, body = CASES[case]
    with pytest.raises(InputError, match=LIMIT):
        read(Document("https://example.org/a", body.encode()))


def test_a_json_ld_context_may_chain_as_many_terms_as_the_message_says():
    def chain(length):
        context = {f"t{n}": f"t{n + 1}:a/" for n in range(1, length)} | {f"t{length}": "https://example.org/"}
        concept = {"@context": context, "@id": "t1:krill", "http://www.w3.org/2000/01/rdf-schema#label": "Krill"}
        return Document("https://example.org/a", json.dumps(concept).encode())

    assert [concept.label for concept in read_ontology(chain(200)).concepts] == ["Krill"]
    with pytest.raises(InputError, match="limit of 200 levels"):
        read_ontology(chain(201))


def test_a_row_that_is_nested_too_deeply_is_skipped(tmp_path):
    rows = [{"html": DEEP}, {"content": DEEP}, {"title": json.loads(lists(900))}, {"title": "Krill"}]
    rows = [{"id": id} | row for id, row in enumerate(rows)]
    (path := tmp_path / "items.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for source in (rows, path):
        [item] = read_items(source, skipped := [])
        assert item.title == "Krill"
        assert ["deeper than the limit" in skip.reason for skip in skipped] == [True] * 3


@pytest.mark.parametrize("unit", ["<b>", "<ul><li>", "<li><dd>", "<span><div></span>", "<p><div></p>", "<li><ul></li>"])
def test_end_tags_that_close_nothing_do_not_hide_the_depth(unit):
    with pytest.raises(InputError, match=LIMIT):
        sanitised(unit * 2000, "")


@pytest.mark.parametrize(
    "unit", ["<p>a", "<li><b>a", "<dt>a<dd>b", "<tr><td><p>a<td><font>b", "a<br><img>", "<div><p><i>a</div>", "<b/>"]
)
def test_long_html_without_end_tags_is_not_deep(unit):
    sanitised(unit * 2000, "")
