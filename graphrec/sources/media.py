"""Finds an entry's picture and sound, among its attachments and in its HTML."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from graphrec.sources.addresses import web_link
from graphrec.sources.markup import tags

_DECLARED = re.compile(r"audio|image|video|(?<=application/)(?:x-)?ogg", re.IGNORECASE)
_EXTENSIONS = {
    **dict.fromkeys(("mp3", "m4a", "m4b", "aac", "ogg", "oga", "opus", "spx", "flac", "wav", "weba", "wma"), "audio"),
    **dict.fromkeys(("jpg", "jpeg", "png", "gif", "webp", "avif"), "image"),
}
# Scripts that load pictures late keep the address in one of these, and a placeholder in `src`.
_LAZY = re.compile(
    r"data-(?:(?:lazy|lazyload|orig|original|actual|cf)-?)?src(?:set)?|data-(?:lazy|lazyload|original|echo)"
)
_PIXEL = re.compile(r"[01](?:px)?")

type Attachment = Mapping[str, Any]


def of_medium(medium: str, media: Iterable[Attachment], *, untyped: bool = False) -> list[Attachment]:
    """The attachments that are `audio` or an `image`. With `untyped`, those that do not tell count too."""
    return [each for each in media if (_medium(each) or (untyped and medium)) == medium]


def first_link(media: Iterable[Attachment], base: str) -> str | None:
    return _first(map(_address, media), base)


def first_picture(html: str, base: str) -> str | None:
    """The first picture that is no tracking pixel."""
    pictures = (tag.attributes for tag in tags(html) if tag.name == "img") if "<img" in html.lower() else ()
    sized = (each for each in pictures if not any(_PIXEL.fullmatch(each.get(side, "")) for side in ("width", "height")))
    return _first((source for picture in sized for source in _sources(picture)), base)


def _medium(attachment: Attachment) -> str | None:
    """By its type, or else by its file name: servers call much `application/octet-stream`."""
    if declared := _DECLARED.search(" ".join(str(attachment.get(key)) for key in ("medium", "type", "mime_type"))):
        return "audio" if "ogg" in declared[0].lower() else declared[0].lower()
    path = re.split("[?#]", str(_address(attachment)))[0]
    name, _, extension = path.rpartition("/")[2].lower().rpartition(".")
    return _EXTENSIONS.get(extension, "other") if name and extension not in ("php", "aspx") else None


def _sources(picture: Mapping[str, str]) -> Iterator[str]:
    for name in (*sorted(filter(_LAZY.fullmatch, picture), key=lambda name: name.endswith("set")), "src", "srcset"):
        value = picture.get(name, "")
        yield next(iter(value.split()), "").rstrip(",") if name.endswith("set") else value


def _address(attachment: Attachment) -> object:
    return attachment.get("href") or attachment.get("url")


def _first(links: Iterable[object], base: str) -> str | None:
    return next(filter(None, (web_link(link, base) for link in links)), None)
