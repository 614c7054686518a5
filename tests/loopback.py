"""A small web server on 127.0.0.1 that stands in for the outside network."""

from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple


class Request(NamedTuple):
    path: str  # with its query string
    headers: Message
    body: bytes


class Loopback:
    """Answers GET and POST requests with what `serve` was given, or 404, and keeps them in `requests`."""

    def __init__(self, tls=None, host="127.0.0.1"):
        self.requests = []
        self._answers = {}
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(ConnectionError):
                    site._answer(self)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((host, 0), Handler)
        self._scheme = "https" if tls else "http"
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def url(self, path="/"):
        return f"{self._scheme}://{self._server.server_address[0]}:{self._server.server_port}{path}"

    def serve(self, path, body=b"", status=200, headers=None):
        """Answer `path`, whatever its query string, and return its address.

        `body` is text, bytes or an iterator of bytes to stream. It may also be a function of the
        `Request` that returns a body, or `(body, status, headers)`.
        """
        self._answers[path] = (body, status, headers or {})
        return self.url(path)

    def _answer(self, handler):
        request = Request(
            handler.path, handler.headers, handler.rfile.read(int(handler.headers["Content-Length"] or 0))
        )
        self.requests.append(request)
        answer = self._answers.get(request.path) or self._answers.get(request.path.partition("?")[0])
        body, status, headers = answer or (b"", 404, {})
        if callable(body):
            body = body(request)
            if isinstance(body, tuple):
                body, status, headers = body
        if isinstance(body, str):
            body = body.encode()
        if isinstance(body, bytes):
            body, headers = [body], {"Content-Length": len(body), **headers}
        handler.send_response(status)
        for name, value in headers.items():
            handler.send_header(name, value)
        handler.end_headers()
        for chunk in body:
            handler.wfile.write(chunk)
