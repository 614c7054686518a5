"""Has a released graphrec write a home, a killed home, a backup and a profile, for later versions to open.

Run it with the Python of a checkout of that release:

    PYTHONPATH=tests python tests/released/write.py tests/released/COMMIT
"""

import json
import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from faults.mishaps import jvm
from loopback import Loopback
from released.contents import PASSWORDS, whole

import graphrec
from graphrec.accounts import Accounts, Tokens
from graphrec.backup import backup, export_profile

NEWS = {
    "storm": "Hurricane nears Florida as coastal towns board up",
    "quake": "Earthquake shakes northern Chile",
    "cup": "Football final goes to penalties in Madrid",
    "zorb": "Zorbing comes to the hills above Lyon",
    "lamp": "Lighthouse keepers meet in Brest",
    "café": "Café Müller reopens in 東京",
}
# These name the machine that wrote them, and are written anew at each start.
LEFT_OUT = ("logs", "conf", "run", "console.log")


def feed(name, titles):
    entries = "".join(
        f"<item><guid>{name}-{n}</guid><title>{title}</title><description>More on: {title}.</description>"
        f"<pubDate>0{n} Mar 2026 09:00 GMT</pubDate></item>"
        for n, title in enumerate(titles, 1)
    )
    return f'<rss version="2.0"><channel><title>{name}</title>{entries}</channel></rss>'


def fill(graph, site, scratch):
    """Returns a token's secret."""
    for name, password in PASSWORDS.items():
        Accounts(graph.engine).create(name, password, admin=name == "owner")
    (scratch / "pastimes.csv").write_text("label,broader\nPastimes,\nZorbing,Pastimes\nQuoits,Pastimes\n")
    graph.import_ontology(scratch / "pastimes.csv")
    graph.ontologies.add_concept("Bog diving", broader="Pastimes")
    graph.import_items({"id": key, "title": title, "published": "2026-03-01"} for key, title in NEWS.items())
    graph.ontologies.correct("cup", "Quoits", about=True)
    graph.import_feed(site.serve("/wire", feed("Wire", ["Floods close roads in Bavaria"])))

    reader = graph.user("reader")
    harbour = site.serve("/harbour", feed("Harbour", ["The lighthouse is painted", "Ferry fares rise", "Tide tables"]))
    members = site.serve("/members", feed("Members", ["Minutes of the lighthouse society"]))
    reader.subscribe(harbour, "Local")
    reader.subscribe(members.replace("//", "//reader:secret@"), "Clubs")
    reader.feeds.rename(harbour, "Our harbour")
    reader.feeds.prioritise(harbour, 1)
    reader.follow("natural disasters")
    reader.follow("slow living", 0.5)
    reader.follow("football", -0.5)
    reader.mute("[sponsored]")
    ferry, tides = (next(reader.items(query=word)).id for word in ("ferry", "tide"))
    for item, rating in {"storm": 9, "cup": 2, ferry: 7}.items():
        reader.record(item, "click")
        reader.rate(item, rating)
    reader.inbox.save(ferry)
    reader.inbox.tag(ferry, "travel")
    reader.inbox.mark_read([tides])
    reader.inbox.searches.save("Quakes", "earthquake")
    reader.rules.add("likes(X) :- mentions(X, lighthouse).")
    reader.set_toggles(name for name in reader.toggles() if name != "trending")
    reader.groups.create("Book club")
    return Tokens(graph.engine).create("reader", "script")[1]


def main(target, scratch):
    stopped, killed = scratch / "stopped", scratch / "killed"
    with Loopback() as site, graphrec.open(stopped) as graph:
        token = fill(graph, site, scratch)
        expected = {"token": token, "stopped": whole(graph, token)}
        backup(graph.engine, target / "graph.backup")
        export_profile(graph.engine, "reader", target / "profile.json")

    shutil.copytree(stopped, scratch / "running")
    with graphrec.open(scratch / "running") as graph:
        # These are in the transaction log alone, since Neo4j makes a checkpoint only once a minute.
        graph.import_items([{"id": "late", "title": "A lighthouse is sold for one euro"}])
        graph.user("reader").inbox.save("late")
        expected["killed"] = whole(graph, token)
        (server := jvm(scratch / "running")).suspend()
        shutil.copytree(scratch / "running", killed)  # just what a kill leaves
        server.kill()

    def portable(entry):
        return (
            None if Path(entry.name).name in LEFT_OUT else entry.replace(uid=0, gid=0, uname="", gname="", deep=False)
        )

    with tarfile.open(target / "homes.tar.xz", "w:xz", preset=9) as archive:
        for home in (stopped, killed):
            archive.add(home, home.name, filter=portable)
    (target / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
