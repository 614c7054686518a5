import html

from receivers import SECRET, Webhook


def test_a_user_sets_up_an_alert_and_sees_it_fail_and_arrive(graph, join):
    visitor, alerts = join("reader"), graph.user("reader").alerts

    def send(path, **fields):
        visitor.send(f"/profile/alerts{path}", **fields)
        with visitor.session_transaction() as session:
            assert SECRET not in str(session)
        return visitor.notice()["text"]

    def page(**query):
        text = visitor.get("/profile/alerts", query_string=query).text
        assert SECRET not in text
        return html.unescape(text)

    with Webhook() as webhook, Webhook("127.0.0.2") as private:
        assert "private" in send("/targets", target="Phone", address=private.address)
        assert "Saved Phone" in send("/targets", target="Phone", address=webhook.address)
        assert 'value="(tea) section:"Food""' in page(alert="tea", section="Food")
        send("", alert="tea", target="Phone", hour="", zone="UTC")
        send("", alert="coffee", target="Phone", hour="7", zone="Asia/Tokyo")
        graph.import_items([{"id": "tea", "title": "Tea is dear"}])

        webhook.answer(404)
        assert "status 404" in send("/send")
        assert all(part in page() for part in ("status 404", "1 story is waiting", "daily at 07:00, Asia/Tokyo"))
        webhook.answer(200)
        assert send("/send") == "Sent 1 story."
    assert "Tea is dear" in page() and "status 404" not in page()

    before = alerts.list()
    send("/remove", alert=before[1].id)
    assert alerts.list() == before[:1]
    visitor.undo()
    assert alerts.list() == before
    send("/targets/remove", target="Phone")
    assert (alerts.targets(), alerts.list()) == ([], [])
