from pathlib import Path

from loopback import Loopback


def test_a_list_needs_an_owner_and_a_lost_feed_a_new_address(run, monkeypatch):
    monkeypatch.setenv("GRAPHREC_ALLOWED_HOSTS", "127.0.0.1")
    with Loopback() as site:
        lost, found = (
            site.url("/lost"),
            site.serve("/found", '<rss version="2.0"><channel><title>Quay</title></channel></rss>'),
        )
        Path("feeds.opml").write_text(f'<opml><outline xmlUrl="{lost}"/></opml>')
        assert "--public" in run("import opml feeds.opml", status=1).err
        assert "cannot be read" in run("import opml feeds.opml --user reader").err
        run(f"feed address {lost} {found} --user reader")
        run(f"feed move {found} 'Sea / Ports' --user reader")
        run("folder rename Sea Coast --user reader")
        assert "1 asked, 0 failed" in run("feed refresh --folder Coast --user reader").out
    run("folder remove 'Coast / Ports' --user reader")
    assert run("folder list --user reader --json").json == [{"name": "Coast", "feeds": 1, "unread": 0}]
    assert [(feed["title"], feed["error"]) for feed in run("subscriptions --user reader --json").json] == [
        ("Quay", None)
    ]
