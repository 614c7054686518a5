"""Reads an `<img>`: where its picture really is, and whether it is there only to count readers."""

import re
from collections.abc import Callable, Mapping

from graphrec.sources.addresses import web_link

WIDEST = 800  # CSS pixels that a picture of no stated width may take
# Scripts that load pictures late keep the address in one of these, and a placeholder in `src`.
_LAZY = re.compile(
    r"data-(?:(?:lazy|lazyload|orig|original|actual|cf)-?)?src(?:set)?|data-(?:lazy|lazyload|original|echo)"
)
_SWITCH = re.compile(r"\w{0,5}")  # such as "true", in place of an address
_FLUID = re.compile(r"(?<![\w-])width\s*:\s*\d+%")
# A shorter one is a placeholder, and a longer one would slow down every list that has its item.
_INLINE = re.compile(r"data:image/(?:png|jpeg|gif|webp|avif);base64,[\w+/=\s]{400,200000}")
_CANDIDATE = re.compile(r"([^\s,]\S*+)(?:(?<=,)|\s*([^,]*))")  # An address may have commas, but not at its end.
_DESCRIPTOR = re.compile(r"\d{1,5}w|[\d.]{1,5}x|")
_SIZE = re.compile(r"(\d{1,5})(?:px)?")
_FLOAT = re.compile(r"(?:\balign|float\s*:\s*)(left|right)")
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])(?:width|height)\s*:\s*[01]px", re.I)
# Counters, adverts and sharing buttons that do not give themselves away by their size.
_TRACKER = re.compile(
    r"""https?://(?:[\w-]+\.)*(?:
        (?:doubleclick\.net|google-analytics\.com|googlesyndication\.com|googletagmanager\.com|scorecardresearch\.com
          |feedsportal\.com|pheedo\.com|flattr\.com|vgwort\.de|(?:pixel|stats)\.(?:wp|wordpress)\.com)/
        |(?:feeds\d?\.feedburner|feedproxy\.google|feeds\.feedblitz)\.com/~(?:f|r/[^?]*/~4/|/i/)|assets\.feedblitz\.com/i/
        |medium\.com/_/stat|facebook\.com/(?:tr\b|plugins/like)|list-manage\.com/track/)
      |[^?]*(?:/(?:pixel|spacer|blank|1x1|count|beacon)\.gif|[/-](?:rss|tracking)-pixel\.\w+|/(?:matomo|piwik)\.php)(?:\?|$)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def picture(img: Mapping[str, str], base: str) -> dict[str, str]:
    """The attributes that show the picture without a script. There are none if it is not meant to be seen."""
    lazy = [name for name in img if _LAZY.fullmatch(name) and not _SWITCH.fullmatch(img[name])]
    sets = (candidates(img.get(name, ""), base) for name in (*lazy, "srcset") if name.endswith("set"))
    choices = next(filter(None, sets), {})
    links = [img[name] for name in lazy if not name.endswith("set")] + ([] if lazy and choices else [img.get("src")])
    sources = filter(None, (web_link(link, base) for link in (*links, *choices)))
    source = next((link for link in sources if not _TRACKER.match(link)), inline(img.get("src", "")))
    if (lazy or choices or _FLUID.search(img.get("style", ""))) and _is_tiny(img):  # That is its placeholder's size.
        img = {name: value for name, value in img.items() if name not in ("width", "height")}
    if not source or is_tracker(source, img):
        return {}
    kept = {"src": source, "alt": img.get("alt", ""), "title": img.get("title", ""), "align": _side(img)} | size(img)
    if choices:
        widths = (int(descriptor[:-1]) for descriptor in choices.values() if descriptor.endswith("w"))
        width = min(int(kept.get("width") or max(widths, default=WIDEST)), WIDEST)
        kept |= {"srcset": srcset(choices), "sizes": f"(max-width: {width}px) 100vw, {width}px"}
    return {name: value for name, value in kept.items() if value or name == "alt"}


def _side(img: Mapping[str, str]) -> str:
    """The side on which the picture floats beside the text, if any."""
    found = _FLOAT.search(f"align{img.get('align', '')} {img.get('class', '')} {img.get('style', '')}".lower())
    return found[1] if found else ""


def inline(source: str) -> str | None:
    """The address, if it holds a picture itself."""
    return source if _INLINE.fullmatch(source) else None


def is_tracker(address: str, attributes: Mapping[str, str]) -> bool:
    unseen = _is_tiny(attributes) or "hidden" in attributes or _UNSEEN.search(attributes.get("style", ""))
    return bool(unseen or _TRACKER.match(address))


def _is_tiny(attributes: Mapping[str, str]) -> bool:
    return any(int(side) <= 1 for side in size(attributes).values())


def emoji(img: Mapping[str, str]) -> str:
    """The character that the picture stands for, if any. Only its site's style sheet would keep it small."""
    return img.get("alt", "") if re.search("emoji|smiley", img.get("class", "")) else ""


def size(attributes: Mapping[str, str]) -> dict[str, str]:
    """The width and the height, where they are given in pixels."""
    return {side: found[1] for side in ("width", "height") if (found := _SIZE.fullmatch(attributes.get(side, "")))}


def candidates(srcset: str, base: str) -> dict[str, str]:
    """The addresses in a `srcset`, each with its width or density."""
    found = ((web_link(link.rstrip(","), base), descriptor.strip()) for link, descriptor in _CANDIDATE.findall(srcset))
    return {link: descriptor for link, descriptor in found if link and _DESCRIPTOR.fullmatch(descriptor)}


def srcset(choices: Mapping[str, str], address: Callable[[str], str] = str) -> str:
    return ", ".join(f"{address(link)} {descriptor}".strip() for link, descriptor in choices.items())


def file_name(address: str) -> str:
    """What the sizes of one picture have in common: "quay" for `/2026/quay-300x200.jpg?w=150`."""
    path = re.split("[?#]", address)[0]
    return re.sub(r"(?:-\d+x\d+)?\.\w+$", "", path.rpartition("/")[2]) or path
