"""What the HTTP client must do for feeds, beyond asking and reading."""

import gzip
import socket
import ssl
import subprocess
import sys
import time
import tracemalloc
import zlib
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Thread

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from loopback import Loopback

from graphrec.errors import FetchError, InputError
from graphrec.sources import documents, transport
from graphrec.sources.fetch import Limits, fetch


@pytest.fixture
def site():
    with Loopback() as site:
        yield site


@pytest.fixture
def only_loopback(monkeypatch):
    """`localhost` and its address are the only hosts that exist."""
    resolve = socket.getaddrinfo

    def getaddrinfo(host, *more, **options):
        if host not in ("localhost", "127.0.0.1"):
            raise socket.gaierror
        return resolve("127.0.0.1", *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)


@pytest.fixture
def certificate(tmp_path):
    """A file with a key and a certificate for `localhost`."""
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=test"),
        datetime.now(UTC),
    )
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    signed = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False).sign(
        key, hashes.SHA256()
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    file = tmp_path / "localhost.pem"
    file.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain) + signed.public_bytes(pem))
    yield file
    transport._connections.cache_clear()


@pytest.mark.parametrize("wbits", [zlib.MAX_WBITS, -zlib.MAX_WBITS], ids=["zlib", "raw"])
def test_deflate_is_unpacked_within_the_size_limit(site, wbits):
    url = site.serve("/", zlib.compress(b"news" * 1000, wbits=wbits), headers={"Content-Encoding": "deflate"})
    assert fetch(url, allow_private=True).body == b"news" * 1000
    with pytest.raises(FetchError, match=r"larger than the limit of 0\.001 MB"):
        fetch(url, allow_private=True, limits=Limits(30, 0.001))


def test_a_gzip_file_past_the_limit_is_refused_without_being_held(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "FILE_MEGABYTES", 50)
    (file := tmp_path / "items.csv.gz").write_bytes(gzip.compress(bytes(10**6)) * 60)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit of 50 MB"):
            documents.load(file)
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def test_a_cookie_lasts_through_redirects_and_no_longer(site):
    site.serve("/door", status=302, headers={"Location": "/feed", "Set-Cookie": "seen=1; Path=/"})
    url = site.serve("/feed", lambda asked: "news" if asked.headers["Cookie"] else ("", 302, {"Location": "/door"}))
    assert [fetch(url, allow_private=True).body for _ in range(2)] == [b"news"] * 2
    assert [request.headers["Cookie"] for request in site.requests] == [None, None, "seen=1"] * 2


def test_the_proxy_variables_are_honoured_and_open_no_private_address(site, only_loopback, monkeypatch):
    with Loopback() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url())
        monkeypatch.setenv("no_proxy", "localhost")
        proxy.serve("http://news.test/feed", "through the proxy")
        assert fetch("http://news.test/feed").body == b"through the proxy"
        url = site.serve("/feed", "direct")
        assert fetch(url.replace("127.0.0.1", "localhost"), allow_private=True).body == b"direct"
        with pytest.raises(FetchError, match="private"):
            fetch(url)
    assert len(proxy.requests) == 1


def test_a_certificate_must_be_trusted_by_the_system_and_for_the_host_that_was_named(certificate, monkeypatch):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    with Loopback(tls) as site:
        by_address = site.serve("/", "news")
        by_name = by_address.replace("127.0.0.1", "localhost")
        with pytest.raises(FetchError, match="CERTIFICATE_VERIFY_FAILED"):
            fetch(by_name, allow_private=True)
        system = ssl.get_default_verify_paths()._replace(openssl_cafile=str(certificate))
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: system)
        for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
            monkeypatch.delenv(variable, raising=False)
        transport._connections.cache_clear()
        assert fetch(by_name, allow_private=True).body == b"news"
        with pytest.raises(FetchError, match="mismatch"):
            fetch(by_address, allow_private=True)


def test_headers_that_never_end_are_cut_off():
    def drip(listener):
        with suppress(OSError), listener.accept()[0] as client:
            client.sendall(b"HTTP/1.1 200 OK\r\nServer: ")
            for _ in range(500):
                client.sendall(b"a")
                time.sleep(0.02)
            finished.append(True)

    finished = []
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(FetchError, match="did not finish"):
        Thread(target=drip, args=[listener], daemon=True).start()
        fetch(f"http://127.0.0.1:{listener.getsockname()[1]}/", allow_private=True, limits=Limits(0.2, 1))
    assert not finished


def test_headers_keep_their_bytes(site):
    url = site.serve("/", lambda asked: asked.headers["If-None-Match"] or "", headers={"ETag": '"caf\xe9"'})
    etag = fetch(url, allow_private=True).headers["etag"]
    assert fetch(url, allow_private=True, headers={"If-None-Match": etag}).body.decode() == '"café"'


def test_an_error_status_leaves_nothing_open(site):
    script = """
import gc, sys
from graphrec.sources.fetch import StatusError, fetch
try:
    fetch(sys.argv[1], allow_private=True)
except StatusError as error:
    kept = [error]
    kept.append(kept)
del kept
gc.collect()
"""
    url = site.serve("/", "There is no such feed.", status=404)
    assert subprocess.run([sys.executable, "-X", "dev", "-c", script, url], capture_output=True).stderr == b""
