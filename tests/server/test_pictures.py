import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from graphrec.backup import delete_profile, export_profile, import_profile
from graphrec.public import pictures
from graphrec.runtime.file_cache import FileCache
from graphrec.server.articles import app_picture

PNG = b"\x89PNG\r\n\x1a\n and so on"


@pytest.fixture
def fetch(app, tmp_path):
    """Asks the proxy for an address, with no login."""
    site = app.extensions["graphrec"]
    site.pictures = pictures.Pictures(tmp_path, site.graph.settings)

    def get(url):
        with app.test_request_context():
            address = app_picture(url)
        return app.test_client().get(address)

    return get


def test_pages_and_feeds_get_pictures_through_the_proxy(app, graph, client, publisher, fetch):
    url = publisher.serve("/tea.png", PNG, headers={"Content-Type": "text/html", "Set-Cookie": "seen=1"})
    graph.import_items([{"id": "tea", "title": "Tea", "summary": "It is dear.", "image": url}])
    token = app.extensions["graphrec"].tokens.create("reader", "Feeds", "feeds")[1]
    texts = [client.get(path).text for path in ("/", f"/atom/for-you?token={token}", "/item?id=tea", "/story?id=tea")]
    addresses = [re.search(r'<img [^>]*src="([^"]+)', html.unescape(text))[1] for text in texts]
    assert addresses == [addresses[0], f"http://localhost{addresses[0]}", addresses[0], addresses[0]]

    visitor = app.test_client()
    for answer in (client.get(addresses[0], headers={"User-Agent": "Mine"}), visitor.get(addresses[0])):
        assert (answer.data, answer.content_type, answer.headers.get("Set-Cookie")) == (PNG, "image/png", None)
    (request,) = publisher.requests
    assert not re.search("Mine|Cookie|Referer|Forwarded", str(request.headers))
    assert visitor.get(addresses[0] + "AA").status_code == visitor.get("/picture/é/é").status_code == 403
    client.send("/profile/pictures", on="")
    assert "<img" not in client.get("/story?id=tea").text + client.get("/item?id=tea").text


def test_only_pictures_on_permitted_hosts_are_passed_on(publisher, fetch, monkeypatch):
    monkeypatch.setattr(pictures, "MEGABYTES", 0.001)
    private = publisher.serve("/private.png", PNG).replace("127.0.0.1", "localhost")  # Only the number is allowed.
    refused = [
        private,
        publisher.serve("/moved.png", status=302, headers={"Location": private}),
        publisher.serve("/page.png", "<html><svg ></svg></html>", headers={"Content-Type": "image/png"}),
        publisher.serve("/large.png", iter([PNG * 100])),
        publisher.url("/missing.png"),
    ]
    assert [fetch(url).status_code for url in refused] == [502] * 5
    assert "/private.png" not in [request.path for request in publisher.requests]
    drawing = fetch(publisher.serve("/a.svg", '<?xml version="1.0"?>\n<!-- a -->\n<svg onload="go()"></svg>'))
    assert (drawing.content_type, drawing.headers["Content-Disposition"]) == ("image/svg+xml", "attachment")
    assert re.fullmatch("default-src 'none'.*sandbox", drawing.headers["Content-Security-Policy"])


def test_a_slow_publisher_holds_few_threads_and_its_pictures_come_later(app, publisher, fetch, monkeypatch):
    monkeypatch.setattr(pictures, "PATIENCE", 0.05)
    answering = Event()
    slow = publisher.serve("/slow.png", lambda _: answering.wait() and PNG)
    with ThreadPoolExecutor(20) as pool:
        assert {answer.status_code for answer in pool.map(fetch, [f"{slow}?{n}" for n in range(20)])} == {503}
    downloads = [download.outcome for download in app.extensions["graphrec"].pictures._downloads.values()]
    answering.set()
    assert [download.result().body for download in downloads] == [PNG] * pictures.PER_HOST
    assert fetch(publisher.url(publisher.requests[0].path)).data == PNG
    assert len(publisher.requests) == pictures.PER_HOST


def test_the_cache_keeps_to_its_size_and_age(tmp_path):
    cache = FileCache(tmp_path, 100_000, 60)
    for number in range(50):
        cache.put(str(number), bytes(9000))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 100_000
    assert (cache.get("0"), cache.get("49")) == (None, bytes(9000))
    assert FileCache(tmp_path, 100_000, 0).get("49") is None


def test_an_episode_resumes_for_its_listener_alone(graph, reader, client, join):
    graph.import_items([{"id": "tides", "title": "Tides", "audio": "https://example.org/tides.mp3"}])
    assert client.send("/item/position", id="tides", seconds="3725").status_code == 204
    assert re.search(r'tides\.mp3#t=3725".*Resumes at 1:02:05', client.get("/item?id=tides").text, re.S)
    assert "#t=" not in join("guest").get("/item?id=tides").text
    client.send("/item/position", id="tides", seconds="nan")
    exported = export_profile(graph.engine, "reader")
    delete_profile(graph.engine, "reader")
    assert reader.episodes.position("tides") == 0
    import_profile(graph.engine, "reader", exported.encode())
    assert reader.episodes.position("tides") == 3725
