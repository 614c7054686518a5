"""A signal of one's own reaches every process that opens the graph."""

import json

import pytest

import graphrec
from graphrec.cli import main
from graphrec.errors import InputError

MINE = """\
from graphrec.signals import Opinion, Signal

def stormy(request, batch):
    yield Opinion(["Hurricane" in item.title for item in batch], lambda row: "Stormy")

class Calm(Signal):
    name, label, weight = "calm", "Calm days", 0.25

    def score(self, request, batch):
        yield Opinion(["quiet" in item.title for item in batch], lambda row: "Calm")

def failing(request, batch):
    return __import__("json").loads("{")

def returning(request, batch):
    return Opinion([1] * len(batch), str)

def speechless(request, batch):
    yield Opinion([1] * len(batch), lambda row: {}[row])

class Unteachable(Calm):
    name = "Unteachable"

    def needs(self, use):
        from graphrec.models.user import Component
        return [Component(lambda user, previous: 1 / 0)]

number = 3
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A file of signals, which is also the module of an installed package."""
    (tmp_path / "my_signals.py").write_text(MINE)
    (tmp_path / "unfinished.py").write_text("\ndef stormy(\n")
    (tmp_path / "needy.py").write_text("import no_such_library\n")
    (package := tmp_path / "my_signals-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: my-signals\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[graphrec.signals]\ncalm = my_signals:Calm\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRAPHREC_LINGER_SECONDS", "0")


@pytest.fixture
def news(graph):
    graph.import_items([{"id": "a", "title": "Hurricane nears"}, {"id": "b", "title": "A quiet day"}])
    return graph


def test_the_setting_loads_files_and_entry_points(news, monkeypatch, capsys):
    monkeypatch.setenv("GRAPHREC_SIGNALS", "my_signals.py:stormy=0.5, calm")
    assert main(["recommend", "--user", "me", "--use", "stormy,calm", "--json"]) == 0
    hits = json.loads(capsys.readouterr().out)
    assert [(hit["score"], hit["reasons"][0]["text"]) for hit in hits] == [(0.5, "Stormy"), (0.25, "Calm")]
    with graphrec.open(signals="my_signals:Calm=2") as graph:
        assert (graph.signals()["calm"].label, graph.signals()["calm"].weight) == ("Calm days", 2)
        assert graph.user("me").toggles()["calm"] and "stormy" not in graph.signals()


def test_what_cannot_be_loaded_is_named_before_a_server_starts(tmp_path):
    for place, message in [
        ("gone.py:stormy", "no file 'gone.py'"),
        ("my_signals.py:other", "not a function"),
        ("my_signals:number", "not a function"),
        ("gone:stormy", "cannot be loaded: ModuleNotFoundError"),
        ("stormy", "No installed package has a signal 'stormy', only calm"),
        ("unfinished.py:stormy", r"SyntaxError.*\(unfinished.py, line 2\)"),
        ("needy.py:stormy", "in needy.py, line 1: ModuleNotFoundError"),
        ("calm,my_signals.py:Calm", "Two signals"),
    ]:
        with pytest.raises(InputError, match=message):
            graphrec.open(tmp_path / "home", signals=place)
    assert not (tmp_path / "home").exists()


def test_a_mistake_at_work_is_named(news):
    mistakes = {
        "failing": "'failing' failed in my_signals.py, line 13: JSONDecodeError",
        "returning": "'returning' must yield",
        "speechless": "failed to give a reason in my_signals.py, line 19: KeyError",
        "Unteachable": "failed to learn in my_signals.py, line 26: ZeroDivisionError",
    }
    with graphrec.open(signals=",".join(f"my_signals.py:{name}" for name in mistakes)) as graph:
        for name, message in mistakes.items():
            with pytest.raises(InputError, match=message):
                graph.user("me").recommend(use={name})
