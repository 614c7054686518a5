"""The names of a concept, and which spellings in a text can stand for each."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from graphrec.annotation.tokens import Token
from graphrec.model import Concept
from graphrec.query import analysis
from graphrec.store.concepts import Stored
from graphrec.words import STOP_WORDS, WORD, bare, signs, singular, stem, words

type Role = Literal["name", "ambiguous", "cue", "translation"]
type Spelling = Literal["common", "proper", "acronym"]

# Between senses of one word, the earlier origin wins.
ORIGINS = ("own", "bundled", "public", "learned")
ANY_LANGUAGE = "mul"


class Sense(NamedTuple):
    """One name for one concept."""

    concept: Concept
    name: str
    words: tuple[str, ...]
    role: Role
    spelling: Spelling
    origin: str
    language: str = "en"

    def __hash__(self) -> int:
        return hash(self.concept.uri)  # A concept's own hash goes through all its names.

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(map(stem, self.words))

    @property
    def is_vetted(self) -> bool:
        """Whether the name was chosen with its other senses in mind, and marked as ambiguous if it has any."""
        return self.origin == "bundled" or (self.origin == "learned" and self.concept.kind in ("thing", "topic"))

    @property
    def is_site(self) -> bool:
        """Whether it is a cue with a dot, such as `go.dev`, which means nothing when written otherwise."""
        return self.role == "cue" and "." in self.name and self.name.islower()

    def inflects_to(self, written: Sequence[str]) -> bool:
        """Whether words with this name's stems are forms of it. Names allow a plural, topics a verb's endings too."""
        if tuple(written) == self.words:
            return True
        if self.spelling != "common":
            countable = self.concept.kind == "topic" or self.role == "cue"
            countable |= self.concept.kind == "thing" and self.role != "ambiguous"  # `Darts` are no `Dart`
            return countable and tuple(written) == (*self.words[:-1], self.words[-1] + "s")
        return all(_is_form(word, base) for word, base in zip(written, self.words, strict=True))

    def fits(self, tokens: Sequence[Token]) -> bool:
        """Whether these tokens, which have this name's stems, are written as it may be."""
        first = tokens[0]
        if len(tokens) == 1 and (len(first.word) == 1 or (first.word in STOP_WORDS and not first.text.isupper())):
            spelt = first.text == self.name or (first.case == "lower" and self.concept.kind == "thing")
            return len(first.word) == 1 and self.role == "ambiguous" and spelt
        if self._needs_no_capitals(tokens):
            return self.inflects_to([token.word for token in tokens])
        if self.spelling == "acronym":
            if first.case == "upper" and first.word in STOP_WORDS:
                return "." in first.text
            pronounced = len(first.word) > 3 and first.word == self.words[0] and first.word not in STOP_WORDS  # Nato
            if not (first.text.removesuffix("s").isupper() or (pronounced and first.capital)):
                return False
        elif self.spelling == "proper" and not self._has_capitals(tokens):
            return False
        return self.inflects_to([token.word for token in tokens])

    def stands_at(self, text: str, start: int) -> bool:
        """Whether the text spells this very name, apart from capitals, if its first word begins at `start`."""
        start -= word.start() if (word := WORD.search(self.name)) else 0
        return start >= 0 and text[start : start + len(self.name)].lower() == self.name.lower()

    def _needs_no_capitals(self, tokens: Sequence[Token]) -> bool:
        """Some write whole lines in lower case, and many write `emacs` or `sql` so anywhere."""
        if not self.is_vetted or tokens[0].capital:
            return False
        product = len(tokens) == 1 and self.concept.kind == "thing" and self.role == "name"
        return product or (tokens[0].case == "lower" and self.concept.kind != "place")

    def _has_capitals(self, tokens: Sequence[Token]) -> bool:
        # `the Pacific` is not `The Pacific`, of which a large vocabulary has a film, a book and a band.
        if self.origin == "public" and not tokens[0].capital:
            return False
        return all(
            token.capital or word.islower() or (len(tokens) > 1 and token.word in STOP_WORDS)
            for token, word in zip(tokens, WORD.findall(self.name), strict=True)
        )


def as_spelt(found: list[Sense], text: str, start: int) -> list[Sense]:
    """Names with the same words may differ in signs, accents or capitals. Those that the text spells at `start` win.

    Bundled names are chosen so that they need no signs, and only users' own are written as their texts write them.
    """
    if all(sense.origin == "bundled" for sense in found):
        return found
    if signed := [sense for sense in found if sense.origin != "bundled" and signs(sense.name)]:
        found = [one for one in signed if one.stands_at(text, start)] or [one for one in found if one not in signed]
    exactness = {
        sense: (len(sense.name), text.startswith(sense.name, start)) if sense.stands_at(text, start) else (0, False)
        for sense in found
        if sense.origin == "own"
    }
    return [sense for sense in found if sense not in exactness or exactness[sense] == max(exactness.values())]


def _is_form(word: str, base: str) -> bool:
    if singular(word) == singular(base):
        # `arm` is no form of `arms`, nor `future` of `futures`.
        return len(word) >= len(base) or not base.endswith("s") or len(base) > 7
    return word.endswith(("ed", "ing")) and -2 <= len(word) - len(base) <= 4 and not base.endswith(("ed", "ing", "s"))


def senses(stored: Stored, canonical: Concept) -> Iterator[Sense]:
    """Each name of a stored concept, as a sense of the concept that stands for it."""
    concept = stored.concept
    if concept.retired:
        return
    roles: dict[str, Role] = dict.fromkeys(concept.cues, "cue")
    roles |= dict.fromkeys((concept.label, *concept.aliases), "name")
    doubtful = {name.casefold() for name in concept.ambiguous}
    roles |= dict.fromkeys([*concept.ambiguous, *(name for name in roles if name.casefold() in doubtful)], "ambiguous")
    for name, role in roles.items():
        if (spelt := tuple(words(name))) and "$" not in name:  # `US$` is not `US`
            yield Sense(canonical, name, spelt, role, _spelling(name, len(spelt), stored), stored.origin)
    for tagged in concept.translations:
        name, _, language = tagged.rpartition("@")
        if spelt := tuple(words(name)):
            sense = Sense(
                canonical, name, spelt, "translation", "common", stored.origin, language.split("-")[0].lower()
            )
            yield sense
            if len(spelt) > 1 and stored.origin == "bundled" and language != ANY_LANGUAGE:
                # Each word may be inflected: `den Vereinigten Staaten`.
                stems = tuple(bare(analysis.stem(word.lower(), language)) for word in WORD.findall(name))
                yield sense._replace(words=stems)


def _spelling(name: str, length: int, stored: Stored) -> Spelling:
    concept = stored.concept
    if length == 1 and name.removesuffix("s").isupper():
        return "acronym"
    if concept.kind != "topic":
        careless = stored.origin == "public" and (
            concept.kind != "thing" or not concept.label.islower()
        )  # Wikidata has `apple` for Apple
        product = stored.origin == "bundled" and length == 1 and name == concept.label  # `curl` has no `curling`
        return "common" if name.islower() and not (careless or product) else "proper"
    # A topic's label has a capital for display only. In an alias of ours, it is meant.
    meant = stored.origin == "bundled" and (name != concept.label or name in concept.ambiguous)
    return (
        "proper" if meant and length == 1 and not name.islower() and name.lower() not in concept.ambiguous else "common"
    )
