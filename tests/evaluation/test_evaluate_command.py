import json
import tempfile

import pytest

from graphrec.cli import main

SIGNAL = """
from graphrec.signals import Opinion

def stormy(request, batch):
    yield Opinion(["hurricane" in item.title for item in batch], lambda row: "Stormy")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHREC_LINGER_SECONDS", "0")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(SIGNAL)


def test_tables_json_and_report(news, ratings, capsys, tmp_path):
    news.import_ratings(ratings)
    line = "evaluate ratings --folds 2 --signal mine.py:stormy --use stormy --use none --no-published"
    assert main([*line.split(), "--details", "--html", "report.html"]) == 0
    printed = [" ".join(row.split()) for row in capsys.readouterr().out.splitlines()]
    assert "stormy none 1.000 0.500 1.000 1.000" in printed  # no pair has two precisions; two differ in recall
    assert any(row.startswith("ada 1.000 0.500 ") for row in printed) and "stormy -0.500 ± 0.919 0.500" in printed
    assert "<svg" in (tmp_path / "report.html").read_text()
    assert main([*line.split(), "--json"]) == 0
    run = json.loads(capsys.readouterr().out)
    assert run["scores"]["stormy"]["ada"]["accuracy"] == 1 and run["means"]["stormy"]["accuracy"] == 0.5
    assert run["seed"] == 0 and run["settings"]["decay"] == news.settings.decay and len(run["splits"]["ada"]) == 2


def test_given_items_go_into_a_home_that_is_deleted(graph, contents, capsys, tmp_path, monkeypatch, one_concept):
    monkeypatch.setattr("graphrec.knowledge.bundled.read_bundled", one_concept)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "items.csv").write_text("id,title\na,A hurricane nears\nb,A quiet day\n")
    (tmp_path / "log.csv").write_text("user,time,shown,clicked\nada,2026-03-02,a;b,a\n")
    before = contents()
    line = "evaluate clicks --items items.csv --impressions log.csv --signal mine.py:stormy --use stormy --json"
    assert main(line.split()) == 0
    assert json.loads(capsys.readouterr().out)["means"]["stormy"]["AUC"] == 1
    assert contents() == before and not list(tmp_path.glob("graphrec-*"))


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("ratings --html nowhere/report.html", 2, "cannot be written"),
        ("ratings --items mine.py", 2, "--ratings too"),
        ("top-n --export mine.py/out", 2, "cannot be written"),
        ("tasks missing.json", 1, "no file"),
        ("clicks --signal mine.py:other", 1, "not a function"),
    ],
)
def test_mistakes_get_one_line(line, status, message, capsys):
    assert main(["evaluate", *line.split()]) == status
    (complaint,) = capsys.readouterr().err.splitlines()
    assert message in complaint
