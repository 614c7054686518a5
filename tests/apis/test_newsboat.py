"""The real Newsboat, set up as the manual says, against a server on loopback."""

import os
import pty
import re
import select
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from threading import Thread

import pytest
from werkzeug.serving import make_server

PATIENCE = 120  # seconds; a busy machine is slow, and a passing test never waits this long
MANUAL = Path(__file__).parents[2] / "docs" / "apps.md"
FEED = """<rss version="2.0"><channel><title>Gazette</title>
<item><title>Tea &amp; cake</title><pubDate>Wed, 03 Jan 2024 08:00:00 GMT</pubDate></item>
<item><title>An episode</title><pubDate>Tue, 02 Jan 2024 08:00:00 GMT</pubDate>
  <enclosure url="https://example.org/listen?episode=1" type="audio/mpeg"/></item>
<item><title>Golf course opens</title><pubDate>Mon, 01 Jan 2024 08:00:00 GMT</pubDate></item>
</channel></rss>"""


class Newsboat:
    def __init__(self, home, address, password):
        settings = re.search(r"```text\n(urls-source.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
        assert "feedhq-show-special-feeds no" in settings  # Those feeds are on another host.
        (home / "config").write_text(settings.replace("http://localhost:8000", address).replace("TOKEN", password))
        (home / "urls").touch()
        self.cache = home / "cache.db"
        self.command = ["newsboat", "-C", home / "config", "-u", home / "urls", "-c", self.cache]
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"], "TERM": "xterm", "LC_ALL": "C.UTF-8"}

    def sync(self):
        """Whether each article is unread, and its enclosure."""
        subprocess.run([*self.command, "-x", "reload"], env=self.environment, check=True, timeout=PATIENCE)
        with closing(sqlite3.connect(self.cache)) as cache:
            rows = cache.execute("SELECT title, unread, enclosure_url FROM rss_item")
            return {title: (bool(unread), enclosure) for title, unread, enclosure in rows}

    def press(self, *steps):
        """Type each step's keys once the screen shows its text. The last ones must end the program."""
        screen, terminal = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        with subprocess.Popen(self.command, env=self.environment, **streams) as program:
            try:
                for awaited, keys in steps:
                    shown, deadline = b"", time.monotonic() + PATIENCE
                    while awaited not in shown:
                        assert select.select([screen], [], [], max(0, deadline - time.monotonic()))[0], shown
                        shown += os.read(screen, 4096)
                    os.write(screen, keys)
                assert program.wait(PATIENCE) == 0
            finally:
                program.kill()
                os.close(screen)
                os.close(terminal)


@pytest.fixture
def address(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def test_newsboat_syncs_reads_and_stars(join, address, publish, tmp_path):
    member = join("me")
    member.user.subscribe(publish.site.serve("/feed", FEED))
    ids, inbox = {item.title: item.id for item in member.user.items()}, member.user.inbox
    inbox.mark_read([ids["Golf course opens"]])
    inbox.tag(ids["An episode"], "read")
    newsboat, audio = Newsboat(tmp_path, address, member.secrets["app"]), "https://example.org/listen?episode=1"
    assert newsboat.sync() == {"Tea & cake": (True, ""), "An episode": (True, audio), "Golf course opens": (False, "")}

    # Open the second feed, give its first article the star's flag, mark it as read, and quit.
    newsboat.press((b"Gazette", b"2\n\n"), (b"cake", b"\x05"), (b"Flags", b"s\nNQ"))
    state = inbox.states(ids.values())[ids["Tea & cake"]]
    assert (state.read, state.saved) == (True, True)

    inbox.mark_unread([ids["Golf course opens"]])
    assert newsboat.sync() == {"Tea & cake": (False, ""), "An episode": (True, audio), "Golf course opens": (True, "")}
