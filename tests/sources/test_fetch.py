import base64
import gzip
import itertools
import socket
import time
from threading import Thread

import pytest
from loopback import Loopback

from graphrec.errors import FetchError, InputError
from graphrec.sources import documents
from graphrec.sources.addresses import is_public, web_link
from graphrec.sources.documents import load
from graphrec.sources.fetch import Limits, StatusError, fetch


@pytest.fixture
def site():
    with Loopback() as site:
        yield site


def test_a_file_is_known_by_its_absolute_uri_and_unpacked(tmp_path, monkeypatch):
    path = tmp_path / "my news.XML.gz"
    path.write_bytes(gzip.compress(b"news"))
    monkeypatch.chdir(tmp_path)
    document = load(path.name)
    assert (document.url, document.body, document.extension) == (path.as_uri(), b"news", "xml")
    assert load(document.url) == document


@pytest.mark.parametrize("name", ["missing.xml", ".", "", "a\0b", "x" * 5000])
def test_a_path_that_is_no_file_is_an_input_error(name):
    with pytest.raises(InputError):
        load(name)


def test_a_damaged_or_oversized_gzip_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "FILE_MEGABYTES", 1)
    path = tmp_path / "items.gz"
    for body, message in [(gzip.compress(b"news")[:-6], "damaged"), (gzip.compress(bytes(2 * 10**6)), "1 MB")]:
        path.write_bytes(body)
        with pytest.raises(InputError, match=message):
            load(path)


@pytest.mark.parametrize(
    "ip",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "::ffff:127.0.0.1",
        "::127.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:7f00:1::",
    ],
)
def test_addresses_off_the_open_internet_are_not_public(ip):
    assert not is_public(ip)


@pytest.mark.parametrize("ip", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])
def test_internet_addresses_are_public(ip):
    assert is_public(ip)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_a_private_address_is_never_contacted_unless_allowed(site, host):
    url = site.serve("/feed", "news").replace("127.0.0.1", host)
    with pytest.raises(FetchError, match="private"):
        fetch(url, allow_private=["intranet"])
    assert site.requests == []
    assert fetch(url, allow_private=[host]).body == fetch(url, allow_private=True).body == b"news"
    assert site.requests[0].headers["Host"].startswith(host)


def test_a_redirect_to_another_private_host_is_refused(site):
    inner = site.serve("/inner", "secret").replace("127.0.0.1", "localhost")
    with pytest.raises(FetchError, match="localhost is a private"):
        load(site.serve("/feed", status=302, headers={"Location": inner}))
    assert [request.path for request in site.requests] == ["/feed"]


def test_a_name_is_resolved_once_so_the_checked_address_is_the_one_used(site, monkeypatch):
    asked, resolve = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda h, *a, **k: asked.append(h) or resolve("127.0.0.1", *a, **k))
    assert fetch(site.serve("/", "news").replace("127.0.0.1", "news.test"), allow_private=True).body == b"news"
    assert asked == ["news.test", "127.0.0.1"]


@pytest.mark.parametrize("url", ["file:///feed.xml", "feed.xml", "http://", "http://a:b", "", "http://ann:s3/cret@"])
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(FetchError, match="not a web address") as caught:
        fetch(url)
    assert "s3" not in str(caught.value)


@pytest.mark.parametrize(("statuses", "moved"), [((301, 308), "/c"), ((301, 302), "/b"), ((302, 301), None)])
def test_only_permanent_redirects_move_a_document(site, statuses, moved):
    site.serve("/a", status=statuses[0], headers={"Location": "/b"})
    site.serve("/b", status=statuses[1], headers={"Location": "c"})
    final = site.serve("/c", "news")
    document = load(site.url("/a"))
    assert (document.url, document.moved_to) == (final, moved and site.url(moved))


@pytest.mark.parametrize(("location", "message"), [("/a", "redirects more than"), ("file:///feed.xml", "web address")])
def test_bad_redirects_are_errors(site, location, message):
    with pytest.raises(FetchError, match=message):
        load(site.serve("/a", status=302, headers={"Location": location}))


def test_a_login_goes_to_its_own_site_and_is_never_shown(site):
    with Loopback() as other:
        url = site.serve("/a", status=301, headers={"Location": other.serve("/b", "news")})
        document = load(url.replace("//", "//ann:s%40cret@"))
    assert site.requests[0].headers["Authorization"] == "Basic " + base64.b64encode(b"ann:s@cret").decode()
    assert "Authorization" not in other.requests[0].headers
    with pytest.raises(FetchError, match="404") as caught:
        load(site.url("/missing").replace("//", "//ann:s%40cret@"))
    assert "cret" not in f"{caught.value} {document}"


def test_a_server_that_never_finishes_is_cut_off(site):
    drip = (time.sleep(0.02) or b" " for _ in itertools.count())
    with pytest.raises(FetchError, match="did not finish"):
        fetch(site.serve("/", drip), allow_private=True, limits=Limits(0.2, 1))


@pytest.mark.parametrize("body", [itertools.repeat(bytes(50_000)), gzip.compress(bytes(10**6))], ids=["long", "packed"])
def test_size_is_capped_after_unpacking(site, body):
    with pytest.raises(FetchError, match="larger than"):
        fetch(site.serve("/", body), allow_private=True, limits=Limits(30, 0.1))


@pytest.mark.parametrize("status", [410, 429, 503])
def test_an_error_keeps_its_status_and_retry_after(site, status):
    with pytest.raises(StatusError) as caught:
        load(site.serve("/", status=status, headers={"Retry-After": "120"}))
    assert (caught.value.status, caught.value.retry_after) == (status, "120")


def test_validators_come_back_as_sent_and_make_a_request_conditional(site):
    url = site.serve("/", lambda r: ("", 304, {}) if r.headers["If-None-Match"] else "news", headers={"ETag": 'W/"1"'})
    first = fetch(url, allow_private=True)
    assert (first.headers["etag"], first.unchanged) == ('W/"1"', False)
    assert fetch(url, allow_private=True, headers={"If-None-Match": first.headers["etag"]}).unchanged


def test_links_are_absolute_and_on_the_web():
    assert web_link("../a", "https://example.org/b/c/") == "https://example.org/b/a"
    assert {web_link(link, "file:///feed.xml") for link in ["javascript:go()", "a.html", "", None, "//["]} == {None}


def answering(answer):
    """The address of a server that gives these bytes to one request."""
    listener = socket.create_server(("127.0.0.1", 0))

    def serve():
        with listener, listener.accept()[0] as line:
            line.recv(10_000)
            line.sendall(answer)

    Thread(target=serve, daemon=True).start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}/"


def test_early_hints_are_skipped_and_chunks_are_joined():
    hints = b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nne\r\n2\r\nws\r\n0\r\n\r\n"
    assert load(answering(hints + chunked)).body == b"news"


@pytest.mark.parametrize("rest", [b"Content-Length: 9\r\n\r\nnews", b"Transfer-Encoding: chunked\r\n\r\n9\r\nnews"])
def test_an_answer_that_breaks_off_is_an_error(rest):
    with pytest.raises(FetchError, match="broke"):
        load(answering(b"HTTP/1.1 200 OK\r\n" + rest))


def test_a_redirect_may_hold_utf_8(site):
    site.serve("/caf%C3%A9", "news")
    assert load(site.serve("/a", status=302, headers={"Location": "/café".encode().decode("latin-1")})).body == b"news"
