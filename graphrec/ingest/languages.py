"""Takes up another language once items in it appear: first its names, and then its meaning.

Until the multilingual model is there, such items get a provisional embedding from the English one.
"""

import logging
import time
from collections import Counter
from collections.abc import Sequence

from graphrec.annotation.embeddings import embed, pack, understood
from graphrec.annotation.language import is_foreign, item_language
from graphrec.errors import SetupError
from graphrec.knowledge.library import Library
from graphrec.model import Item
from graphrec.runtime.models import multilingual_model
from graphrec.settings import Settings
from graphrec.store import languages
from graphrec.store.revisions import current_revisions

log = logging.getLogger(__name__)

# One English headline in a few thousand is taken for something else, so a language needs a share of the latest items.
RECENT = 500
MIN_SHARE = 0.01
MIN_ITEMS = 3  # that are worth a download
RETRY_SECONDS = 3600


class Languages:
    def __init__(self, library: Library, settings: Settings) -> None:
        self._library, self._database = library, library.database
        self._settings = settings
        self.retry_at = 0.0  # when a download that failed may be tried again

    def note(self, items: Sequence[Item]) -> tuple[str, ...]:
        """Add the languages that these new items make frequent enough. Returns those whose meaning can be read."""
        found = list(map(item_language, items))
        if not (other := set(found) - {"en"}):
            return ()
        if new := other.difference(self._known()):
            counts = Counter(found + languages.recent(self._database, max(0, RECENT - len(found))))
            if frequent := [language for language in new if counts[language] >= MIN_SHARE * counts.total()]:
                languages.add(self._database, frequent)
                self._library.install_bundled()
        return understood(self._known())

    def mark_provisional(self) -> int:
        """Label Changed the items that can now get a better embedding, and return how many they are."""
        waiting = languages.count_provisional(self._database, known) if (known := self._known()) else 0
        if not (waiting and (understood(known) or (waiting >= MIN_ITEMS and self._download()))):
            return 0
        phrases = [text for text in languages.followed_phrases(self._database) if is_foreign(text, known)]
        languages.embed_phrases(self._database, {text: pack(embed(text, known)) for text in phrases})
        languages.mark_provisional(self._database, known)
        return waiting

    def _known(self) -> tuple[str, ...]:
        return current_revisions(self._database).languages

    def _download(self) -> bool:
        if not self._settings.download_multilingual or time.time() < self.retry_at:
            return False
        try:
            multilingual_model()
        except SetupError as error:
            self.retry_at = time.time() + RETRY_SECONDS
            log.warning("%s Until then, stories in other languages are found only by their words and names.", error)
            return False
        return True
