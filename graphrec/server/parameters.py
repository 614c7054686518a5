"""Reads what a form or an address gives."""

from datetime import timedelta

from flask import request
from werkzeug.datastructures import FileStorage

from graphrec import checks
from graphrec.errors import InputError
from graphrec.public.text import web_link


def flag(name: str) -> bool:
    """Whether a parameter is given and not empty, as that of a ticked box is."""
    return bool(request.values.get(name))


def number(name: str, default: float | None = None) -> float:
    """A parameter as a number."""
    try:
        return default if default is not None and name not in request.values else float(request.values[name])
    except ValueError as error:
        raise InputError(f"Give a number for {name}, not {request.values[name][:60]!r}.") from error


def days() -> timedelta:
    return timedelta(checks.number(number("days", 0), "The number of days", 0, 36_500))


def upload(field: str, wanted: str) -> FileStorage:
    if not (file := request.files.get(field)):
        raise InputError(f"No file was sent. Choose {wanted}.")
    return file


def feed_address(given: str) -> str:
    """A trusted source may be a file, so anything but a web address stops here."""
    if not (url := web_link(given)):
        raise InputError("A feed's address starts with https:// or http://. Copy it from the publisher's site.")
    return url
