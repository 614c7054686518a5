"""Publishers' text, made plain or made safe to show."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import unescape
from html.entities import html5

from graphrec.errors import InputError
from graphrec.sources.addresses import web_link

_BLOCKS = (
    "address|article|aside|blockquote|body|br|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|form|h[1-6]"
    "|head|header|hr|html|li|main|nav|ol|p|pre|section|summary|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_INLINES = (
    "a|abbr|acronym|audio|b|big|button|cite|code|col|colgroup|del|dfn|em|embed|font|i|iframe|img|input|ins|kbd|label"
    "|link|mark|meta|nobr|noscript|o:p|object|param|path|picture|q|s|samp|small|source|span|strike|strong|sub|sup|svg"
    "|time|tt|u|var|video|wbr"
)
# Only HTML's own names, bare or with attributes, make a tag: "<AAPL>" and "a<b and c>d" are text.
_TAG = r"</?(?:{})(?:\s*/?|\s[^<>=]*=[^<>]*)>"
_BLOCK = re.compile(_TAG.format(_BLOCKS), re.IGNORECASE)
_INLINE = re.compile(_TAG.format(_INLINES) + r"|<!\[CDATA\[|\]\]>|<(?:!doctype|\?xml)[^<>]*>", re.IGNORECASE)
_HIDDEN = re.compile(r"<(script|style)\b[^<>]*>(?:(?!<\1).)*?</\1\s*>|<!--(?:(?!<!--).)*?-->", re.I | re.DOTALL)
_OTHER_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)(\s[^<>]*|/?)>")  # a tag if it is closed or has attributes
_CUT_OFF_TAG = re.compile(r"<(?:a|img|font|span|div|p)\s+[a-z-]+=[^<>]*$", re.IGNORECASE)

# An entity needs its semicolon, or "?a=1&copy=2" would gain a ©.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
# Some feeds turn an entity's "&" into a space. Only punctuation counts, and what could be prose ("issue #36; then",
# "a 5 amp; fuse") must also sit against the next word or after a second space.
_BROKEN_ENTITY = re.compile(
    r"(?:^| )((?:quot|apos|nbsp|hellip|[mn]dash|[lr][sd]quo|#0?39|#146|#148|#82[1-3]\d);"
    r"|(?:amp|lt|gt|#0?3[468]|#133|#14[57]|#15[01]|#16[03]);(?=\S))"
    r"|(?<= ) ((?:amp|lt|gt|#\d{2,4});)"
)
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "cp949", "gb18030", "big5", "koi8-r", "cp866", "cp850", "mac-roman"),
)
_TELLING = 2**20  # bytes that are enough to tell an encoding by
_ENCODING_ADVICE = "name its encoding, or save it as UTF-8"
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")


def plain(text: str) -> str:
    """The text without markup, entities or debris. Lines are kept; other white space becomes single spaces."""
    text = unescaped(text)
    if "<" in text:
        text = _INLINE.sub("", _BLOCK.sub("\n", _HIDDEN.sub(" ", text)))
        closed = {name for slash, name, _ in _OTHER_TAG.findall(text) if slash}
        text = _OTHER_TAG.sub(lambda tag: "" if tag[2] in closed or '="' in tag[3] else tag[0], text)
        text = _CUT_OFF_TAG.sub("", text)
    return tidy(text)


def unescaped(text: str) -> str:
    """The text with characters in place of its entities, whole or broken."""
    if ";" in text:
        text = _BROKEN_ENTITY.sub(r"&\1\2", text)
        for _ in range(3):  # Each program that passed the text on may have escaped it again.
            text = _ENTITY.sub(_character, text)
    return text


def tidy(text: str) -> str:
    """Text that holds no markup, without invisible characters, empty lines or runs of spaces."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return "\n".join(" ".join(words) for line in storable(text).splitlines() if (words := line.split()))


def storable(text: str) -> str:
    """The text without control characters, terminal colours and lone surrogates."""
    return text if text.isprintable() else _INVISIBLE.sub("", text)


def one_line(text: str) -> str:
    """`plain`, for titles and names."""
    return plain(text).replace("\n", " ")


def sanitised(html: str, base: str) -> str:
    """HTML that runs nothing and loads nothing, with its links resolved against `base`."""
    import nh3

    return nh3.clean(
        storable(html),
        tags=nh3.ALLOWED_TAGS - {"img", "area", "map"},
        attributes={"a": {"href"}, "td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}},
        attribute_filter=lambda _, name, value: web_link(value, base) if name == "href" else value,
        link_rel="noopener noreferrer nofollow",
    ).strip()


def decoded(body: bytes, encoding: str | None = None) -> str:
    """Bytes as text. Only Unicode and Windows-1252 may go unnamed: other code pages are too easily confused."""
    encoding = encoding or usual_encoding(io.BytesIO(body))
    with decoding(encoding):
        return body.decode(encoding)


@contextmanager
def decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError) as error:
        cause = getattr(error, "reason", error)
        raise InputError(f"The text cannot be read as {encoding} ({cause}); {_ENCODING_ADVICE}") from error


def usual_encoding(lines: Iterable[bytes]) -> str:
    import chardet

    # Lines of plain ASCII would outvote the few that tell.
    sample = bytearray()
    for line in lines:
        if not line.isascii() or b"\0" in line:
            sample += line
            if len(sample) > _TELLING:
                break
    telling = bytes(sample)
    guesses = chardet.detect_all(
        telling, ignore_threshold=True, max_bytes=len(telling) + 1, include_encodings=_ENCODINGS
    )
    # A few Western accents score about as well in several code pages.
    likely = [guess["encoding"] or "utf-8" for guess in guesses if 3 * guess["confidence"] >= guesses[0]["confidence"]]
    for name in likely:
        if name.lower().startswith("utf") or telling.decode(name, "replace") == telling.decode("cp1252", "replace"):
            return name
    raise InputError(f"The text is not Unicode, and may be {likely[0]}; {_ENCODING_ADVICE}")


def _character(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html5
    return unescape(entity[0]) if known else entity[0]
