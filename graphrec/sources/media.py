"""Finds an entry's pictures, sound and video, among its attachments and in its HTML."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from graphrec.sources import images
from graphrec.sources.addresses import web_link
from graphrec.sources.embeds import embed
from graphrec.sources.markup import Tag, element

_DECLARED = re.compile(r"audio|image|video|(?<=application/)(?:x-)?ogg", re.IGNORECASE)
_EXTENSIONS = {
    **dict.fromkeys(("mp3", "m4a", "m4b", "aac", "ogg", "oga", "opus", "spx", "flac", "wav", "weba", "wma"), "audio"),
    **dict.fromkeys(("jpg", "jpeg", "png", "gif", "webp", "avif"), "image"),
    **dict.fromkeys(("mp4", "m4v", "mov", "webm", "ogv"), "video"),
}
_IMG = re.compile("<img( [^<>]*)>")
_SIZING = re.compile(r"-\d+x\d+(?=\.)|(?<=\.jpg|\.png|\.gif|jpeg|webp|avif)\?.*", re.IGNORECASE)  # in an address
_ICON = 48  # pixels; a picture of no more than this does not stand for an entry

type Attachment = Mapping[str, Any]


def of_medium(medium: str, media: Iterable[Attachment], *, untyped: bool = False) -> list[Attachment]:
    """The attachments that are `audio`, `video` or an `image`. With `untyped`, those that do not tell count too."""
    return [each for each in media if (_medium(each) or (untyped and medium)) == medium]


def first_link(media: Iterable[Attachment], base: str) -> str | None:
    for each in media:
        if link := web_link(_address(each), base):
            return link
    return None


def widest_first(pictures: Iterable[Attachment]) -> list[Attachment]:
    """Without the trackers among them."""
    seen = (each for each in pictures if not images.is_tracker(str(_address(each)), each))
    return sorted(seen, key=lambda picture: -int(images.size(picture).get("width", 0)))


def first_picture(html: str) -> str | None:
    """The first picture in sanitised HTML that is no icon."""
    if "<img" not in html:
        return None
    pictures = (Tag("img", False, found[1]).attributes for found in _IMG.finditer(html))
    large = (each for each in pictures if all(int(side) > _ICON for side in images.size(each).values()))
    return first_link(({"url": each.get("src")} for each in large), "")


def player(media: Iterable[Attachment], base: str, poster: str | None) -> str:
    """HTML that plays the attached video, if there is one."""
    for each in media:
        link = first_link([each], base) or ""
        if embed(link):
            return element("iframe", {"src": link}, "")
        if link and _medium(each) == "video" and not re.search("flash|html", str(each.get("type"))):
            return element("video", {"src": link, "poster": poster}, "")
    return ""


def gallery(pictures: Iterable[Attachment], base: str) -> str:
    """HTML for the attached pictures, if there are several. One alone is the item's `image`."""
    distinct: dict[str, str] = {}
    for each in pictures:
        if (link := first_link([each], base)) and "gravatar.com/" not in link:  # WordPress attaches its author's.
            distinct.setdefault(_SIZING.sub("", link), element("img", {"src": link, "alt": str(each.get("alt", ""))}))
    return "".join(element("figure", {}, img) for img in distinct.values()) if len(distinct) > 1 else ""


def _medium(attachment: Attachment) -> str | None:
    """By its type, or else by its file name: servers call much `application/octet-stream`."""
    if declared := _DECLARED.search(" ".join(str(attachment.get(key)) for key in ("medium", "type", "mime_type"))):
        return "audio" if "ogg" in declared[0].lower() else declared[0].lower()
    path = re.split("[?#]", str(_address(attachment)))[0]
    name, _, extension = path.rpartition("/")[2].lower().rpartition(".")
    return _EXTENSIONS.get(extension, "other") if name and extension not in ("php", "aspx") else None


def _address(attachment: Attachment) -> object:
    return attachment.get("href") or attachment.get("url")
