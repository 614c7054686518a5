"""The languages that a reader reads."""

from collections import Counter

from graphrec.models.cache import UserLoader
from graphrec.models.examples import EXAMPLES
from graphrec.models.user import Component

LATEST = 100  # of the items that they opened or liked
MIN_SHARE = 0.05  # Anyone may open one by mistake.


def _languages(user: UserLoader, _: object) -> frozenset[str]:
    read = [example.item for example in user[EXAMPLES] if example.preference > 0][-LATEST:]
    counts = Counter(item.language for item in user.corpus.rows(read))
    return frozenset(language for language, count in counts.items() if count >= MIN_SHARE * len(read))


READ_LANGUAGES = Component(_languages)
