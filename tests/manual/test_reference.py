"""The manual's links lead somewhere, and its tables agree with the code."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from graphrec.cli import main
from graphrec.settings import Settings
from graphrec.store import schema

ROOT = Path(__file__).parents[2]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def links(page):
    for token in MarkdownIt().parse(read(page)):
        for child in token.children or ():
            target = child.attrs.get("href") or child.attrs.get("src")
            if target and not target.startswith("https://"):
                yield target


def anchors(page):
    """As GitHub makes them of the headings."""
    tokens = MarkdownIt().parse(read(page))
    headings = [tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_links_lead_to_files_and_headings(page):
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


def test_the_readme_links_to_every_page():
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= set(links("README.md"))


def test_pages_that_the_source_names_exist():
    sources = [*ROOT.glob("graphrec/**/*.py"), *ROOT.glob("benchmarks/*.py"), *ROOT.glob("web/**/*.html")]
    named = {link for source in sources for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", read(source))}
    assert named
    assert [link for link in named if not leads_somewhere(link, ROOT / "README.md")] == []


def test_every_setting_is_documented_with_its_default():
    rows = re.findall(r"^\| `([a-z_]+)` \|([^|]*)\|", read("docs/settings.md"), re.M)
    defaults = {name: str(value) for name, value in vars(Settings()).items()}
    assert {name: shown.strip() for name, shown in rows} == defaults


def test_every_command_has_help_and_is_documented(capsys):
    def commands(*path):
        with pytest.raises(SystemExit, match="0"):
            main([*path, "--help"])
        usage, _, listing = capsys.readouterr().out.partition("\ncommands:")
        assert " ".join(["graphrec", *path]) in usage
        names = re.findall(r"^    ([a-z-]+)\b", listing, re.M)
        return [command for name in names for command in commands(*path, name)] or [" ".join(path)]

    rows = re.findall(r"^\| (`[a-z].*?) \|", read("docs/command-line.md"), re.M)
    documented = [name for row in rows for name in re.findall(r"`([a-z-]+(?: [a-z-]+)?)[^`]*`", row)]
    assert sorted(documented) == sorted(commands())


def test_every_signal_is_documented_with_its_weight(shared_graph):
    rows = re.findall(r"^\| \[`(\w+)`\]\S* \| ([\d.]+) \|", read("docs/ranking.md"), re.M)
    weights = {name: signal.weight for name, signal in shared_graph.signals().items()}
    assert {name: float(weight) for name, weight in rows} == weights


def test_the_example_of_a_backup_has_the_present_schema():
    assert f'"schema": {len(schema.migrations())},' in read("docs/backup.md")
