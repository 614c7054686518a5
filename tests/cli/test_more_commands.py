import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import pytest
from loopback import Loopback

FEED = '<rss version="2.0"><channel><title>Quay</title><item><title>Ferry delayed</title></item></channel></rss>'


@pytest.fixture
def stories(graph):
    titles = {"storm": "Hurricane batters Florida", "budget": "Florida passes its budget"}
    graph.import_items({"id": id, "title": title} for id, title in titles.items())


def ids(hits):
    return [hit["item"]["id"] for hit in hits]


def test_parsing_a_search_imports_nothing_heavy():
    code = "import sys, graphrec.cli; print({'neo4j', 'numpy', 'pydantic', 'graphrec.engine'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_feeds_are_imported_arranged_and_exported(run, monkeypatch):
    monkeypatch.setenv("GRAPHREC_ALLOWED_HOSTS", "127.0.0.1")
    with Loopback() as site:
        url = site.serve("/feed.xml", FEED)
        assert run(f"import feed {url} --json").json["added"] == 1
        run(f"subscribe {url} --user reader")
        for line in ("rename {} Harbour", "move {} Côte", "pause {}", "prioritise {} high", "full-text {}"):
            run(f"feed {line.format(url)} --user reader")
        assert re.search("Harbour +Côte .* paused; high priority; full text", run("subscriptions --user reader").out)
        Path("feeds.opml").write_text(run("feed export --user reader").out)
        assert run("import opml feeds.opml --user other --json").json["added"] == 1
    assert run("subscriptions --user other --json").json[0]["section"] == "Côte"
    for line in ("rename {}", "resume {}", "full-text {} --undo"):
        run(f"feed {line.format(url)} --user reader")
    [feed] = run("subscriptions --user reader --json").json
    assert (feed["title"], feed["paused"], feed["full_text"]) == ("Quay", False, False)
    assert "secret" not in run("feed pause http://me:secret@127.0.0.1/none --user reader", status=1).err
    star = {"id": "1", "title": "Bridge opens", "alternate": [{"href": "https://example.org/bridge"}]}
    Path("stars.json").write_text(json.dumps({"items": [star]}))
    run("import starred stars.json --user reader")
    assert "Bridge opens" in run("inbox saved --user reader").out


def test_tables_take_a_map_and_a_dry_run(run):
    Path("items.csv").write_text("Nr,Zeile\na,Ferry delayed\n")
    Path("events.csv").write_text("Was,kind\na,click\n")
    line = "import items items.csv --map id=Nr --map title=Zeile"
    done = run(f"{line} --dry-run")
    assert ("1 added" in done.out, "nothing was stored" in done.err, run("items").out) == (True, True, "")
    run(line)
    assert run("import events events.csv --map item=Was --user reader --json").json["added"] == 1
    assert "Ferry delayed" in run("inbox history --user reader").out


def test_the_sample_imports(run):
    assert run("import sample --json").json["added"] > 200


def test_ontologies_go_in_and_out(run):
    Path("games.csv").write_text("label,broader\nZorbing,Odd games\nOdd games,\n")
    assert run("import ontology games.csv --name games --json").json["added"] == 2
    assert run("ontology export games.ttl --name games --json").json == {"concepts": 2}
    assert "Zorbing" in Path("games.ttl").read_text()
    Path("games.csv").write_text("label\nZorbing\n")
    assert "games keeps 1 more" in run("import ontology games.csv").out
    assert "the concept Odd games" in run("import ontology games.csv --replace --dry-run").out
    run("ontology add-concept Quoiting --alias quoitery --broader Zorbing")
    for line in ("remove-alias Quoiting quoitery", "unrelate Quoiting broader Zorbing", "remove-concept Quoiting"):
        run(f"ontology {line}")
        run(f"ontology {line}", status=1)


def test_rules_why_and_saved_searches(run, stories):
    rule = run("rules add 'likes(X) :- mentions(X, hurricane)' --user reader --json").json["id"]
    run("rate storm 9 --user reader")
    assert "Hurricane batters" in run(f"rules show {rule} --user reader").out
    for state in ("off", "on"):
        run(f"rules {state} {rule} --user reader")
        assert re.search(f"{rule} +{state} +written", run("rules list --user reader").out)
    run(f"rules remove {rule} --user reader")
    assert run("rules list --user reader --json").json == []
    run("mute budget --user reader")
    assert "hidden by the mute" in run("why budget --user reader").out
    assert run("why storm --query florida --user reader --json").json["place"] in (1, 2)
    run("searches save Storms florida --about 'natural disasters' --user other")
    assert "Storms" in run("searches list --user other").out
    assert ids(run("searches run Storms --user other --json").json) == ["storm"]
    run("searches remove Storms --user other")
    run("searches run Storms --user other", status=1)
    assert run("variety --user other --diversity 0 --json").json["diversity"] == 0
    run("clear-context --user other")
    assert len(run("inbox read-all --user other --json").json) == 2


def test_named_groups(run, stories):
    run("mute budget --user other")
    run("group create Desk --user reader")
    run("group invite Desk other --user reader")
    assert len(run("group search florida --group Desk --user reader --json").json) == 2
    run("group accept Desk --user other")
    for members in ("--group Desk --user reader", "--user reader --user other"):
        assert ids(run(f"group search florida {members} --strategy borda --json").json) == ["storm"]
    run("group leave Desk --user other")
    assert run("group list --user reader --json").json[0]["members"] == ["reader"]


def test_tokens_and_profiles(run, graph):
    from graphrec.accounts import Tokens

    run("user add reader", given="first password\n")
    secret = run("token add phone --scope app --user reader").out.strip()
    assert Tokens(graph.engine).verify(secret, "app").name == "reader"
    [token] = run("token list --user reader --json").json
    run(f"token revoke {token['id']} --user reader")
    assert run("token list --user reader").out == ""
    run("follow opera --user reader")
    run("user export reader me.json")
    assert run("user export reader").out == Path("me.json").read_text()
    run("user erase reader")
    assert run("profile --user reader").out == ""
    assert run("user import reader me.json --json").json["added"] == 1


def test_serving_takes_up_scripts_and_can_be_backed_up_but_must_stop_for_a_restore(run, graph):
    graph.engine.database.run("CREATE (:Item:Changed {id: 'one', title: 'Ferry delayed'})", {})
    line = [sys.executable, "-m", "graphrec", "serve", "--port", "0"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", next(line for line in server.stderr if "is at" in line))[0]
            while graph.cypher("MATCH (item:Changed) RETURN item.id") and server.poll() is None:
                time.sleep(0.1)
            held = run("backup graph.backup --json").json
            run("follow opera --user later")
            refusal = run("restore graph.backup --replace", status=1).err
            assert f"in use by graphrec serve (process {server.pid})" in refusal
            assert httpx2.get(f"{address}healthz", trust_env=False, timeout=60).status_code == 200
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.communicate()[1].count("Traceback"), server.returncode) == (0, 0)
    assert "--replace" in run("restore graph.backup", status=1).err
    assert run("restore graph.backup --replace --json").json == held
    assert ids(run("search ferry --json").json) == ["one"]
    assert graph.counts()["users"] == 0


def test_refresh_all_covers_a_script_that_did_not_label(run, graph):
    graph.engine.database.run("CREATE (:Item {id: 'one', title: 'Zorbing is back'}), (:Concept {label: 'Zorbing'})", {})
    run("refresh --due")
    assert run("search zorbing --json").json == []
    run("refresh --all")
    assert "one" in run("items --about Zorbing --query back").out
