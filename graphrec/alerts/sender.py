"""The program that runs Apprise for one message. It reads a request as JSON, and prints its answer as JSON.

A process of its own can be held to the rule about private addresses, and ended at a deadline. It also keeps Apprise's
memory, and its logs, which may quote an address, out of the server.
"""

import inspect
import json
import sys
from contextlib import suppress
from typing import Any

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat, OverflowMode

from graphrec.alerts.connections import PRIVATE, Connections
from graphrec.errors import FetchError, GraphrecError, InputError
from graphrec.sources.addresses import is_private_host


def check(address: str, trusted: bool, allowed: list[str]) -> dict[str, Any]:
    """Without sending anything: the service's name, and the private host that a trusted address may reach."""
    service, host = _service(address, trusted), None
    if _is_remote(service):
        # Only trying tells which part of an address is a host, and a token must not be looked up as one.
        with Connections(allowed, dry_run=True) as connections:
            _notify(service, "Test", "Test")
        if not connections.hosts:
            raise InputError("Nothing can be sent with this address. Check its recipient or topic, and its options.")
        first = connections.hosts[0]
        if first in address.lower() and is_private_host(first):
            if not (trusted or connections.allows(first)):
                raise InputError(PRIVATE)
            host = first if trusted else None
    return {"service": str(service.service_name), "host": host}


def send(address: str, trusted: bool, allowed: list[str], title: str, body: str) -> dict[str, Any]:
    service = _service(address, trusted)
    if not _is_remote(service):
        sent, problem = _notify(service, title, body), ""
    else:
        with Connections(allowed) as connections:
            sent, problem = _notify(service, title, body), connections.problem
    if not sent:
        raise FetchError(problem or "It could not be reached, or refused the message. Check the address and its login.")
    return {}


def _service(address: str, trusted: bool) -> NotifyBase:
    """An address may name a template or a key, as a file or as a download. Apprise refuses those that we do."""
    files = "*" if trusted else ""
    asset = AppriseAsset(
        allow_path=files, allow_url=files, app_id="graphrec", app_desc="graphrec", image_url_mask="", image_url_logo=""
    )
    if (service := Apprise.instantiate(address, asset)) is None:
        limit = "" if trusted else " Only an administrator can name a template or key file in one."
        raise InputError(f"Apprise cannot use this address. Write it as ntfy://topic or jsons://host/path.{limit}")
    if not (trusted or _is_remote(service)):
        raise InputError(f"Only an administrator can send to {service.service_name}. Use mail or a web service.")
    return service


def _is_remote(service: NotifyBase) -> bool:
    """Whether it speaks HTTP or SMTP. The others reach the desktop, devices or syslog, or connect past our check."""
    modules = map(inspect.getmodule, type(service).__mro__)
    return any(hasattr(module, "requests") or hasattr(module, "smtplib") for module in modules)


def _notify(service: NotifyBase, title: str, body: str) -> bool:
    """Apprise escapes text for a service that takes HTML or Markdown. Most refuse a long message unless it is split."""
    overflow = OverflowMode.SPLIT if service.overflow_mode is OverflowMode.UPSTREAM else None
    with suppress(Exception):
        return service.notify(body=body, title=title, body_format=NotifyFormat.TEXT, overflow=overflow)
    return False


if __name__ == "__main__":
    request = json.load(sys.stdin)
    try:
        answer = send(**request) if "body" in request else check(**request)
    except GraphrecError as error:
        answer = {"error": str(error)}
    json.dump(answer, sys.stdout)
