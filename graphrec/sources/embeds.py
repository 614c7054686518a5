"""The players and charts that an article may show in a frame. Any other frame becomes a link."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

YOUTUBE = "www.youtube-nocookie.com"
SITES = {
    YOUTUBE: "YouTube",
    "player.vimeo.com": "Vimeo",
    "www.dailymotion.com": "Dailymotion",
    "geo.dailymotion.com": "Dailymotion",
    "player.bilibili.com": "Bilibili",
    "embed.ted.com": "TED",
    "open.spotify.com": "Spotify",
    "w.soundcloud.com": "SoundCloud",
    "bandcamp.com": "Bandcamp",
    "embed.podcasts.apple.com": "Apple Podcasts",
    "datawrapper.dwcdn.net": "Datawrapper",
    "flo.uri.sh": "Flourish",
}
_YOUTUBE_VIDEO = re.compile(r"(?:www\.)?youtube(?:-nocookie)?\.com/(?:embed|v)/([\w-]+)")


class Embed(NamedTuple):
    site: str
    frame: str  # the address to put in a frame
    page: str  # the address to link to
    poster: str | None = None


def embed(address: str) -> Embed | None:
    """What is at an address, if it is one of `SITES`. Those that can be asked not to track viewers are."""
    with suppress(ValueError):
        parts = urlsplit(address)
        options = {name: value for name, value in parse_qsl(parts.query) if name != "autoplay"}
        if video := _YOUTUBE_VIDEO.match(parts.netloc + parts.path):
            return _youtube(video[1], {name: options[name] for name in ("list", "start", "end") if name in options})
        if site := SITES.get(parts.netloc):
            query = urlencode(options | {"dnt": "1"} if site == "Vimeo" else options)
            frame = parts._replace(scheme="https", query=query).geturl()
            return Embed(site, frame, frame)
    return None


def _youtube(video: str, options: dict[str, str]) -> Embed:
    frame = f"https://{YOUTUBE}/embed/{video}?{urlencode(options)}".rstrip("?")
    if video == "videoseries":
        return Embed("YouTube", frame, f"https://www.youtube.com/playlist?{urlencode(options)}")
    page = f"https://www.youtube.com/watch?{urlencode({'v': video} | options)}"
    return Embed("YouTube", frame, page, f"https://i.ytimg.com/vi/{video}/hqdefault.jpg")
