"""How much an item is about each concept that it mentions."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable

from graphrec.model import Mention
from graphrec.settings import Settings

# Who filed a story, and from where: `PARIS (Reuters) - ` before a line, or `(AP)` after it.
_CREDIT = re.compile(r"^[^\n]{1,40}?(?=\s[-–—]{1,2}\s)|\([^()\n]{1,30}\)$", re.M)


def weigh(
    mentions: Iterable[Mention], linked: Iterable[str], text: str, title_end: int, lead_end: int, settings: Settings
) -> dict[str, float]:
    """Each concept's damped term frequency times its confidence. The text is a title, a lead and then content.

    The concepts that the item's link tells of, `linked`, count as mentioned in the lead.
    """
    credits = [credit.span() for credit in _CREDIT.finditer(text, 0, lead_end) if credit.start() > 0]
    frequency: dict[str, float] = defaultdict(float)
    confidence: dict[str, float] = defaultdict(float)
    for mention in mentions:
        concept = mention.concept
        weight = settings.title_weight if mention.start < title_end else settings.summary_weight
        if mention.start >= lead_end:
            weight = settings.content_weight
        elif concept.kind in ("place", "organisation") and any(a <= mention.start < b for a, b in credits):
            weight = settings.content_weight if concept.kind == "place" else 0
        if weight:
            frequency[concept.uri] += weight
            confidence[concept.uri] = max(confidence[concept.uri], mention.confidence)
    for uri in linked if settings.summary_weight else ():
        frequency[uri], confidence[uri] = max(frequency[uri], settings.summary_weight), 1.0
    return {uri: math.log1p(frequency[uri]) * confidence[uri] for uri in frequency}
