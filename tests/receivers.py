"""A webhook and a mail server on loopback, which keep what they are sent."""

import json
from email import message_from_bytes, policy
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

from loopback import Loopback

SECRET = "hunter2"


class Webhook(Loopback):
    """`address` is Apprise's for it."""

    def __init__(self, host="127.0.0.1"):
        super().__init__(host=host)
        self.address = self.answer(200).replace("http", "json")

    def answer(self, status, **headers):
        return self.serve(f"/{SECRET}", status=status, headers=headers)

    def take(self):
        """The title and the body of each message since the last call."""
        taken, self.requests = [json.loads(request.body) for request in self.requests], []
        return [(message["title"], message["message"]) for message in taken]


class Mailbox(ThreadingTCPServer):
    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Smtp)
        self.messages, self.connections = [], 0
        self.address = (
            f"mailto://example.org:{self.server_address[1]}?smtp={host}&from=news@example.org&to=me@example.org"
        )

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Smtp(StreamRequestHandler):
    def handle(self):
        self.server.connections += 1
        self.wfile.write(b"220 Ready\r\n")
        for line in self.rfile:
            if line.upper() == b"DATA\r\n":
                self.wfile.write(b"354 Go on\r\n")
                text = b"".join(line.removeprefix(b".") for line in iter(self.rfile.readline, b".\r\n"))
                self.server.messages.append(message_from_bytes(text, policy=policy.default))
            self.wfile.write(b"250 OK\r\n")
