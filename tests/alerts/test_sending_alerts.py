"""Each message starts Apprise anew, so these tests send few."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest
from loopback import Loopback
from receivers import SECRET, Mailbox
from restarting import restart

from graphrec.accounts import Accounts
from graphrec.alerts.delivery import send_due
from graphrec.alerts.schedule import next_briefing, retry_time
from graphrec.backup import export_profile, import_profile
from graphrec.jobs import scheduled

ODILE = "Hurricane Odile floods the coast of Florida"
HARBOUR = [
    "Harbour wall is mended",
    "Seals are counted in the harbour",
    "Harbour master retires",
    "Jazz festival moves to the harbour",
    "Bomb of 1943 is dredged from the harbour",
]


def rss(*titles):
    entries = "".join(f"<item><guid>{title}</guid><title>{title}</title></item>" for title in titles)
    return f'<rss version="2.0"><channel><title>Gazette</title>{entries}</channel></rss>'


def test_a_story_is_sent_once_with_its_reason(graph, reader, webhook, report):
    report(before="Earthquake shakes Chile")
    reader.follow("natural disasters")
    reader.alerts.add_target("hook", webhook.address)
    reader.alerts.add("Natural disasters")
    reader.alerts.add("florida")
    reader.mute("zebra")
    report(
        hours_ago=2, first=ODILE, read="Volcano erupts in Iceland", muted="Zebra escapes in Florida", tea="Tea is dear"
    )
    report(hours_ago=1, second=f"{ODILE}, officials say")
    report(hours_ago=24 * 30, old="Tornado hits Kansas")
    reader.inbox.mark_read(["read"])

    with ThreadPoolExecutor() as workers:
        list(workers.map(send_due, [graph.engine] * 3))
    [(title, body)], [sent] = webhook.take(), reader.alerts.sent()
    assert (title, sent.item.id, sent.target) == (ODILE, "first", "hook")
    assert body == f"2 reports\nYour alert “Natural disasters”: {sent.reason}\nhttps://example.org/first"
    assert "Natural disasters" in sent.reason

    report(third=f"{ODILE} overnight")
    assert len(reader.stories.get("third").reports) == 3
    graph.engine.database.run("MATCH (item:Item) SET item:Changed", {})
    graph.refresh()
    assert webhook.take() == []


def test_backlogs_are_left_out_and_many_stories_share_a_message(graph, reader, webhook):
    other, sent = graph.user("other"), Event()
    reader.alerts.add_target("hook", webhook.address)
    reader.alerts.add("harbour")
    with Loopback() as site:
        graph.import_feed(site.serve("/public", rss("Harbour dues rise")))
        other.subscribe(site.serve("/shared", rss("Harbour lights fail")))
        other.subscribe(site.serve("/theirs", rss()))
        reader.subscribe(site.serve("/empty", rss()))
        reader.subscribe(site.serve("/shared", rss("Harbour lights fail", "Whale enters the harbour")))
        assert reader.alerts.send() == 0

        site.serve("/public", rss(*HARBOUR[:2]))
        site.serve("/shared", rss(*HARBOUR[2:4]))
        site.serve("/empty", rss(HARBOUR[4]))
        site.serve("/theirs", rss("Secret harbour is found"))
        graph.engine.database.run("MATCH (feed:Feed) SET feed.due = null", {})
        webhook.serve(f"/{SECRET}", lambda _: sent.set() or "")
        with scheduled(graph.engine):
            assert sent.wait(120)
    [(title, body)] = webhook.take()
    assert title == "5 new stories"
    assert sorted(part.splitlines()[0] for part in body.split("\n\n")[1:]) == sorted(HARBOUR)


def test_a_failure_is_shown_and_tried_again(graph, reader, webhook, report, caplog):
    reader.alerts.add_target("hook", webhook.address)
    reader.alerts.add("harbour")
    report(wall=HARBOUR[0], seals=HARBOUR[1])
    webhook.answer(503)
    graph.refresh()
    graph.refresh()
    [target] = reader.alerts.targets()
    assert (len(webhook.take()), target.waiting, "status 503" in target.error) == (1, 2, True)
    everything = graph.engine.database.run("MATCH (node:!Concept) RETURN properties(node)", {})
    assert SECRET not in f"{everything} {target} {caplog.text} {export_profile(graph.engine, 'reader')}"

    restart(graph)
    webhook.answer(200)
    reader.inbox.mark_read(["seals"])
    send_due(graph.engine, target.retry)
    assert ([title for title, _ in webhook.take()], reader.alerts.targets()[0].error) == ([HARBOUR[0]], None)
    waits = [(retry_time(failures, target.retry) - target.retry).seconds // 60 for failures in (0, 1, 2, 6, 10_000)]
    assert waits == [1, 2, 4, 60, 60]


def test_a_daily_briefing_comes_by_mail_at_its_hour(graph, reader, report):
    with Mailbox() as mailbox:
        reader.alerts.add_target("mail", f"{mailbox.address}&format=html")
        local = datetime.now(UTC) + timedelta(hours=9)
        for text in ("harbour", "florida"):
            reader.alerts.add(text, hour=(local.hour + 12) % 24, zone="Asia/Tokyo")
        due = next_briefing(reader.alerts.list()[0].hour, "Asia/Tokyo", datetime.now(UTC))
        report(storm=ODILE, odd="Harbour: 1 < 2 & @everyone [agrees](x)")

        assert [reader.alerts.send(due + timedelta(minutes=minutes)) for minutes in (-1, 0)] == [0, 2]
        report(wall=HARBOUR[0])
        assert reader.alerts.send(due + timedelta(hours=23)) == 0
    [mail] = mailbox.messages
    assert (mail["Subject"], mail["To"]) == ("Your daily briefing: 2 new stories", "me@example.org")
    html = mail.get_body().get_content().replace("&nbsp;", " ")
    assert "1 &lt; 2 &amp; @\u200beveryone [agrees]\u200b(x)" in html
    assert "https://example.org/storm" in html


@pytest.mark.parametrize(
    ("after", "due"),
    [("03-27T12:00", "03-28T01:00"), ("03-28T01:00", "03-29T00:00"), ("10-31T00:00", "11-01T01:00")],
)
def test_a_briefing_comes_once_on_the_days_when_clocks_change(after, due):
    after, due = (datetime.fromisoformat(f"2027-{time}Z") for time in (after, due))
    assert next_briefing(2, "Europe/Berlin", after) == due


def test_alerts_move_with_a_profile_and_go_with_an_account(graph, reader, webhook, report):
    reader.alerts.add_target("hook", webhook.address)
    reader.alerts.add("harbour")
    reader.alerts.add("tea OR coffee", hour=7, zone="Europe/Berlin")
    profile, heir = export_profile(graph.engine, "reader").encode(), graph.user("heir")

    assert [import_profile(graph.engine, "heir", profile).added for _ in range(2)] == [2, 0]
    assert (set(heir.alerts.list()), heir.alerts.targets()[0].service) == (set(reader.alerts.list()), None)
    Accounts(graph.engine).remove("reader")
    report(wall=HARBOUR[0])
    assert (heir.alerts.send(), "Enter the address again" in heir.alerts.targets()[0].error) == (0, True)
    assert graph.cypher("MATCH (target:Target) RETURN target.service AS service") == [{"service": None}]
