"""What an address may reach. The host 127.0.0.1 is allowed, so receivers on 127.0.0.2 stand for a private network."""

import socket
from dataclasses import replace

import pytest
from loopback import Loopback
from receivers import SECRET, Mailbox, Webhook

from graphrec.errors import FetchError, GraphrecError, InputError


@pytest.fixture
def private():
    with Webhook("127.0.0.2") as receiver:
        yield receiver


def test_only_an_administrator_reaches_a_private_host_and_no_redirect_does(reader, webhook, private):
    with pytest.raises(InputError, match="private"):
        reader.alerts.add_target("hook", private.address, trusted=False)
    reader.alerts.add_target("moved", webhook.address)
    webhook.answer(307, Location=private.answer(200))
    with pytest.raises(FetchError, match="private"):
        reader.alerts.test("moved")
    assert (len(webhook.requests), private.requests) == (1, [])

    reader.alerts.add_target("hook", private.address)
    reader.alerts.test("hook")
    assert [title for title, _ in private.take()] == ["A test from graphrec"]


def test_the_rule_is_applied_as_mail_and_proxied_requests_are_sent(graph, reader, webhook, monkeypatch):
    with Mailbox() as mailbox, Loopback(host="127.0.0.2") as proxy:
        reader.alerts.add_target("mail", mailbox.address, trusted=False)
        reader.alerts.add_target("hook", webhook.address, trusted=False)
        proxy.serve(webhook.answer(200))
        monkeypatch.setenv("http_proxy", proxy.url())
        monkeypatch.setenv("no_proxy", "example.org")
        reader.alerts.test("hook")

        monkeypatch.setattr(graph.engine, "settings", replace(graph.settings, allowed_hosts=""))
        for target in ("mail", "hook"):
            with pytest.raises(FetchError, match="private"):
                reader.alerts.test(target)
    assert (mailbox.connections, len(proxy.requests), webhook.requests) == (0, 1, [])


def test_only_an_administrator_names_a_file_or_a_service_that_is_not_on_the_web(reader, webhook, tmp_path):
    (template := tmp_path / "card.json").write_text(
        '{"type": "message", "attachments": [{"contentType": "card", "content": {}}]}'
    )
    with_template = f"{webhook.url().replace('http', 'workflow')}flow/{SECRET}?template={template}"
    with socket.socket(type=socket.SOCK_DGRAM) as syslog:
        syslog.bind(("127.0.0.1", 0))
        for address in (f"rsyslog://127.0.0.1:{syslog.getsockname()[1]}", with_template):
            with pytest.raises(InputError, match="Only an administrator") as refusal:
                reader.alerts.add_target("mine", address, trusted=False)
            assert SECRET not in str(refusal.value)
    assert reader.alerts.add_target("mine", with_template).service


def test_mistakes_are_named(reader, webhook):
    alerts = reader.alerts
    with pytest.raises(GraphrecError, match="Add a target first"):
        alerts.add("tea")
    alerts.add_target("hook", webhook.address)
    mistakes = {
        "cannot be an address": lambda: alerts.add_target(webhook.address, "hook"),
        "Name one of the targets of reader: hook": lambda: alerts.add("tea", webhook.address),
        "from 0 to 23": lambda: alerts.add("tea", hour=24),
        "no time zone": lambda: alerts.add("tea", hour=7, zone="../Mars"),
        "its hour too": lambda: alerts.add("tea", zone="UTC"),
        "at character 6": lambda: alerts.add("(tea OR"),
        "no alert": lambda: alerts.remove("tea"),
    }
    for message, mistake in mistakes.items():
        with pytest.raises(GraphrecError) as refusal:
            mistake()
        assert message in str(refusal.value) and SECRET not in str(refusal.value)
    assert alerts.list() == []
