"""Finds out which character encoding a file uses."""

import io
import re
from collections.abc import Iterable
from contextlib import suppress

from graphrec.errors import InputError

ADVICE = "name its encoding, or save it as UTF-8"

_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "euc-jp", "cp949", "gb18030", "big5", "koi8-r", "cp866", "cp850", "mac-roman"),
)
_SAMPLE_BYTES = 2**20
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)


def detect_encoding(lines: Iterable[bytes], *, guess: bool = False) -> str:
    """Unicode or Windows-1252. Other code pages are easily confused, so they are refused unless a `guess` will do."""
    import chardet

    # Lines of plain ASCII would outvote the few that show the encoding.
    sample = bytearray()
    for line in lines:
        if not line.isascii() or b"\0" in line:
            sample += line
            if len(sample) > _SAMPLE_BYTES:
                break
    found = chardet.detect_all(sample, ignore_threshold=True, max_bytes=len(sample) + 1, include_encodings=_CANDIDATES)
    # A few Western accents score about as well in several code pages.
    likely = [each["encoding"] or "utf-8" for each in found if 3 * each["confidence"] >= found[0]["confidence"]]
    for name in likely:
        if name.lower().startswith("utf") or sample.decode(name, "replace") == sample.decode("cp1252", "replace"):
            return name
    if guess:
        return likely[0]
    raise InputError(f"The text is not Unicode, and may be {likely[0]}; {ADVICE}")


def decode_xml(body: bytes, charset: str = "") -> str:
    """The HTTP header's `charset` comes before the XML declaration (RFC 7303). Either may be wrong."""
    declared = match[1].decode() if (match := _XML_DECLARATION.match(body)) else ""
    is_wide = b"\0" in body[:4]  # UTF-16 or UTF-32
    for encoding in () if is_wide else (charset, declared, "utf-8"):
        with suppress(LookupError, ValueError):
            return body.decode(encoding)
    return body.decode(detect_encoding([body] if is_wide else io.BytesIO(body), guess=True), "replace")
