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


def test_one_storys_article_is_fetched_and_its_link_loses_its_tracking(client, reader, publisher):
    text = "".join(
        f"<p>The keeper climbed the stairs for the {n}th time, and lit the old lamp again.</p>" for n in range(9)
    )
    link = publisher.serve(
        "/keeper", f"<html><body><article>{text}</article></body></html>", headers={"Content-Type": "text/html"}
    )
    entry = f"<item><title>Keeper retires</title><link>{link}?utm_source=rss</link></item>"
    reader.subscribe(publisher.serve("/feed", f"<rss version='2.0'><channel>{entry}</channel></rss>"))
    [item] = reader.items()
    assert client.get(f"/item?id={item.id}", headers={"Sec-Purpose": "prefetch"}).status_code == 200
    assert not reader.inbox.states([item.id])[item.id].read
    client.send("/account/appearance", theme="dark", size="enormous")
    page = client.send("/item/full-text", id=item.id).text
    assert all(part in page for part in ("the 8th time", f'href="{link}"', '<html lang="en-GB" data-theme="dark">'))
    assert reader.item(item.id).content == ""
