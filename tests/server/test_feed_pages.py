import io


def test_undo_brings_back_a_subscription_whole_while_its_feed_is_down(graph, client, reader, feed, publisher):
    client.send("/feeds", url=feed.replace("//", "//ann:s3cret@"), section="Coast")
    url, (item,) = reader.feeds.list()[0].url, reader.items()
    client.send("/feeds/settings", feed=url, title="Mine", section="Coast", priority=1, paused=1, full_text=1)
    reader.inbox.mark_read([item.id])
    before = reader.feeds.list(), reader.inbox.feeds(), reader.inbox.states([item.id])
    publisher.serve("/gazette.xml", status=503)
    client.send("/feeds/remove", feed=url)
    assert (reader.feeds.list(), list(reader.items())) == ([], [])
    client.undo()
    assert (reader.feeds.list(), reader.inbox.feeds(), reader.inbox.states([item.id])) == before
    reader.feeds.resume(url)
    publisher.requests.clear()
    graph.refresh()
    assert publisher.requests[0].headers["Authorization"] == "Basic YW5uOnMzY3JldA=="


def test_a_listed_feed_that_is_down_gets_a_new_address(client, reader, feed, publisher, tmp_path):
    lost = publisher.url("/lost")
    client.send("/feeds/opml", opml=(io.BytesIO(f'<opml><outline xmlUrl="{lost}"/>'.encode()), "feeds.opml"))
    assert "404" in client.get("/feeds").text
    client.send("/feeds/address", feed=lost, address=(tmp_path / "feed.xml").as_uri())
    assert "starts with https://" in client.notice()["text"]
    page = client.send("/feeds/address", feed=lost, address=feed).location
    assert "Harbour Gazette" in client.get(page).text
    assert [(one.url, one.error, one.items) for one in reader.subscriptions()] == [(feed, None, 1)]
