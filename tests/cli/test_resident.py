"""Real commands, of which the first stays behind."""

import os
import subprocess
import sys

import psutil


def test_later_commands_use_the_first_ones_models_and_see_every_change(graph, reader, home):
    def search(*more):
        command = [sys.executable, "-X", "importtime", "-m", "graphrec", "search", "bulletin", "--user", "reader"]
        environment = os.environ | {"GRAPHREC_LINGER_SECONDS": "20"}
        return subprocess.run([*command, *more], capture_output=True, text=True, env=environment, check=False)

    def left_behind():
        commands = str(home / "commands")
        return [one for one in psutil.process_iter(["cwd"]) if one.info["cwd"] == commands]

    graph.import_items([{"id": "tea", "title": "Bulletin on tea"}, {"id": "golf", "title": "Bulletin on golf"}])
    try:
        first = search()
        while " neo4j" in (second := search()).stderr:  # It may not be listening yet.
            assert left_behind()
        assert second.stdout == first.stdout and "id golf" in first.stdout

        reader.mute("golf")
        assert "id golf" not in (third := search()).stdout and " neo4j" not in third.stderr
        assert "no signal called 'luck'" in search("--use", "luck").stderr
        with graph.engine.exclusive():  # as a restore needs it
            assert len(left_behind()) == 1
    finally:
        for process in left_behind():
            process.terminate()
