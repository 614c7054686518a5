"""Runs the code blocks of each page of the manual, in order, on a graph that holds the sample and no users.

- `sh` has a command on each line. `console` has commands after `$ `, each followed by what it prints, if that is shown.
- `python` can use `graph` and `reader`. If the next block follows the words "prints:", it is what must be printed.
- `cypher` is run as it would be from another client, or with its includes as the explorer would.
- A block that follows the words "`name.ext`:" is saved as that file.
- `<!-- not run: the reason -->` before a block leaves it out.

In what is printed, `...` stands for anything, and dates and fractions may differ.
"""

import io
import os
import re
import shlex
import subprocess
import sys
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import pytest
from loopback import Loopback
from markdown_it import MarkdownIt
from werkzeug.serving import make_server

import graphrec
from graphrec.cli import main
from graphrec.server import create_app
from graphrec.store.queries import with_includes

NOT_CODE = {"text", "csv", "json", "ini", "nginx", "prolog"}
FEED = """<rss version="2.0"><channel><title>Coast Courier</title>
<item><title>The harbour wall is mended</title><description>Boats can return.</description></item>
</channel></rss>"""
OPML = '<opml><body><outline text="Local"><outline xmlUrl="{url}"/></outline></body></opml>'
STARRED = '{"items": [{"id": "1", "title": "An old favourite"}]}'
DELETE_ALL_BUT = """
MATCH (node:!Graphrec&!Concept&!Ontology) WHERE NOT coalesce(node.id, '') IN $kept
DETACH DELETE node
WITH count(*) AS deleted
MATCH (graph:Graphrec) SET graph.items = randomUUID()
"""


class Block(NamedTuple):
    line: int
    language: str
    text: str
    before: str  # the paragraph or the comment that leads up to it


def blocks(page):
    before = ""
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if token.type in ("fence", "code_block"):
            yield Block(token.map[0] + 1, token.info, token.content, before)
        if token.content:
            before = token.content.strip()


def assert_shown(printed, shown):
    def steady(text):
        return re.sub(r"\d{4}-\d\d-\d\d|\d+\.\d+", "#", text)

    if not OutputChecker().check_output(steady(shown), steady(printed), ELLIPSIS | NORMALIZE_WHITESPACE):
        pytest.fail(f"The manual shows\n{shown}\nbut this was printed:\n{printed}")


class Examples:
    """Runs the blocks of one page, which share their files and variables."""

    def __init__(self, graph, capsys, monkeypatch):
        self.graph, self.capsys, self.monkeypatch = graph, capsys, monkeypatch
        self.names, self.printed = {}, ""

    def run(self, block):
        if block.language in {*NOT_CODE, "python"} and (file := re.search(r"`([\w-]+\.\w+)`[^`.]*:$", block.before)):
            Path(file[1]).write_text(block.text, encoding="utf-8")
        match block.language:
            case "sh":
                for line in block.text.replace("\\\n", "").splitlines():
                    self.command(line)
            case "console":
                for step in re.split(r"^\$ ", block.text, flags=re.M)[1:]:
                    line, _, shown = step.partition("\n")
                    assert_shown(self.command(line), shown or "...")
            case "python":
                self.capsys.readouterr()
                self.names |= {"graph": self.graph, "reader": self.graph.user("me")}
                exec(block.text, self.names)
                self.printed = self.capsys.readouterr().out
            case "cypher":
                self.graph.engine.database.run(with_includes(block.text), {"user": "me", "section": None})
            case "text" if block.before.endswith("prints:"):
                assert_shown(self.printed, block.text)
            case other:
                assert other in NOT_CODE, "Name the block's language, so that it is clear whether to run it."

    def command(self, line):
        """What a line prints. graphrec runs in this process, which saves loading it each time."""
        if captured := re.fullmatch(r"(\w+)=\$\((.*)\)", line):
            self.monkeypatch.setenv(captured[1], self.command(captured[2]).strip())
            return ""
        match shlex.split(line, comments=True):
            case ["export", *assignments]:
                for assignment in assignments:
                    self.monkeypatch.setenv(*assignment.split("=", 1))
                return ""
            case ["graphrec", *arguments, ">", file]:
                Path(file).write_text(self.graphrec(arguments), encoding="utf-8")
                return ""
            case ["graphrec", *arguments]:
                return self.graphrec(arguments)
        return subprocess.run(line, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout

    def graphrec(self, arguments):
        self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a long password\n")))
        self.capsys.readouterr()
        status = main(arguments)
        out, err = self.capsys.readouterr()
        assert status == 0, f"graphrec {shlex.join(arguments)}\n{err}"
        return out


def clear(graph, kept=()):
    graph.engine.database.run(DELETE_ALL_BUT, {"kept": list(kept)})
    for ontology in graph.ontologies.list():
        if ontology.origin != "bundled":
            graph.ontologies.remove(ontology.name)


@pytest.fixture(scope="module")
def sample_ids(shared_graph):
    """The sample is imported once, since that takes longer than most pages do."""
    shared_graph.engine.background.close()
    clear(shared_graph)
    shared_graph.import_sample()
    return [item.id for item in shared_graph.items()]


@pytest.fixture(scope="module")
def addresses(shared_graph):
    """Servers on loopback, by the address that stands for each in the manual."""
    server = make_server("127.0.0.1", 0, create_app(shared_graph), threaded=True)
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with Loopback() as site:
        for path in ("/feed.xml", "/new.xml", "/world.xml", "/local.xml"):
            site.serve(path, FEED)
        yield {
            "https://example.org": site.url(""),
            "jsons://example.org/hook": site.serve("/hook").replace("http", "json"),
            "http://localhost:8000": f"http://127.0.0.1:{server.port}",
        }
    server.shutdown()


@pytest.fixture
def examples(shared_graph, sample_ids, addresses, capsys, monkeypatch, tmp_path):
    clear(shared_graph, sample_ids)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRAPHREC_LINGER_SECONDS", "0")
    monkeypatch.setenv("GRAPHREC_ALLOWED_HOSTS", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    Path("subscriptions.opml").write_text(OPML.format(url=addresses["https://example.org"] + "/local.xml"))
    Path("starred.json").write_text(STARRED)
    with graphrec.open() as graph:  # The page's own, so that the signals that it adds go with it.
        yield Examples(graph, capsys, monkeypatch)


def test_the_examples_run_and_print_what_is_shown(page, examples, addresses):
    for block in blocks(page):
        if block.before.startswith("<!-- not run: "):
            continue
        text = block.text
        for shown, real in addresses.items():
            text = text.replace(shown, real)
        try:
            examples.run(block._replace(text=text))
        except BaseException as error:
            error.add_note(f"in the block at {page.name}:{block.line}")
            raise


def test_the_tour_ends_as_it_says(examples):
    reader = examples.graph.user("me")
    reader.follow("Natural disasters")
    reader.follow("Space exploration")
    assert {hit.item.title.split()[0] for hit in reader.search("florida", limit=2)} == {"Rocket", "Hurricane"}
    for query, kind in [("medicine", "like"), ("sport", "dislike")]:
        reader.record_query(query)
        for hit in reader.search(query, limit=5):
            reader.record(hit.item.id, kind)
    reader.clear_context()

    assert any(hit.reasons[0].text.startswith("You tend to like: Health") for hit in reader.recommend(limit=5))
    assert any(
        re.fullmatch("You like stories about (Health|Medical treatment)", rule.sentence) for rule in reader.rules
    )
