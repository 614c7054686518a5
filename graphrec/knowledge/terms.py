"""Finds terms: what headlines keep coming back to, and is no everyday English. `nginx` and `shadow fleet` are two."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from graphrec.annotation.english import english
from graphrec.annotation.tokens import Token, tokenise
from graphrec.knowledge.candidates import OUTSIDE, Report, distinct
from graphrec.model import Concept
from graphrec.store.population import learned_concept
from graphrec.words import STOP_WORDS, fold, singular, words

HEADLINES = 2  # that must have a term, since what no headline names is nobody's subject
TAGGED = 5  # uses
MOST = 0.6
FEW = 0.2

_PLAIN = re.compile(r"[^\W\d_][^\W_]{2,}")
_COINED = re.compile(r"\w.*[A-Z\d]")  # as NixOS, eBPF, JSON and Log4j are
_ENDINGS = ("s", "ly", "ed", "ing", "able", "est", "ic")
# Words that tell a text's genre, or when, how many or how good. No subject is named with them.
_GENERAL = frozenset(
    map(
        singular,
        """announcement article conference dive edition episode factor faq fix guide interview introduction lesson list
        message news note overview part podcast practice question release report review series show story study talk
        thought tip tutorial update version video day era future generation hour minute month now season today week year
        first second third last latest next two three four five six seven eight nine ten million billion many much
        best better big bigger biggest good great high large long low lowest major modern new old pure real right simple
        small top without amid via""".split(),  # noqa: SIM905
    )
)


class Use(NamedTuple):
    """A term where it stands in a line: the tokens from `first` up to `last`."""

    line: list[Token]
    first: int
    last: int
    in_title: bool

    @property
    def tokens(self) -> list[Token]:
        return self.line[self.first : self.last]

    @property
    def text(self) -> str:
        first, *rest = self.tokens
        return first.text + "".join(token.gap + token.text for token in rest)

    @property
    def before(self) -> Token | None:
        return self.line[self.first - 1] if self.first and _is_bound(self.line[self.first]) else None

    @property
    def after(self) -> Token | None:
        return self.line[self.last] if self.last < len(self.line) and _is_bound(self.line[self.last]) else None

    @property
    def telling(self) -> bool:
        """Whether its capitals are its own, and not those of a sentence's start or of Title Case."""
        return not self.tokens[0].starts_sentence and not self.tokens[0].headline


def _is_bound(token: Token) -> bool:
    return token.joined or token.gap == "_"


def terms(title: str) -> Iterator[str]:
    """The unusual words of a headline, and its pairs of words that may be compound nouns."""
    tokens = tokenise(title)
    yield from (token.text for token in tokens if _is_plain(token) and (token.proper or _is_coined(token)))
    for first, second in pairwise(tokens):
        compound = second.gap == " " and _is_plain(first) and _is_plain(second)
        if (compound or _is_one_name(first, second)) and not second.word.endswith(("ly", "ed")):
            yield first.text + second.gap + second.text


def _is_one_name(first: Token, second: Token) -> bool:
    """As `Pi-hole` and `yt-dlp` are."""
    letters = first.text[0].isalpha() and second.text[0].isalpha()
    return second.gap in ("-", ".") and letters and (first.proper or _is_coined(first) or _is_coined(second))


def _is_plain(token: Token) -> bool:
    general = token.word in STOP_WORDS or token.word in OUTSIDE or singular(token.word) in _GENERAL
    return not general and bool(_PLAIN.fullmatch(token.text))


def _is_coined(token: Token) -> bool:
    return (bool(_COINED.match(token.text)) and token.case != "upper") or not english().knows(token)


def as_term(name: str, reports: Sequence[Report], stories: int) -> Concept | None:
    """The concept, if so many distinct stories use the name as a term."""
    wanted = list(map(singular, words(name)))
    if sum(wanted[0][:-1] in fold(report.lines[0]) for report in reports) < min(HEADLINES, stories):
        return None  # which saves reading them
    found = {report: uses for report in reports if not report.credits(name) and (uses := list(_uses(wanted, report)))}
    by_story = [found[report] for report in distinct(found)]
    if len(by_story) < stories or sum(uses[0].in_title for uses in by_story) < min(HEADLINES, stories):
        return None
    if _is_piece(by_story):
        return None
    uses = [use for uses in by_story for use in uses[:2]]
    if len(wanted) == 1:
        return _word(uses)
    if " " in name:
        return _compound(uses)
    return learned_concept(_commonest(use.text for use in uses), "thing") if _is_tagged(uses, -1, "NN") else None


def _uses(wanted: list[str], report: Report) -> Iterator[Use]:
    for number, line in enumerate(report.lines):
        if wanted[0][:-1] in fold(line):
            tokens = tokenise(line)
            spelt = [singular(token.word) for token in tokens]
            for first in range(len(spelt)):
                last = first + len(wanted)
                if spelt[first:last] == wanted and all(token.joined for token in tokens[first + 1 : last]):
                    yield Use(tokens, first, last, number == 0)


def _is_piece(by_story: Sequence[Sequence[Use]]) -> bool:
    """Whether it mostly has the same word beside it, or often ends a longer name, as a surname does."""
    beside = Counter(pair for uses in by_story for pair in {pair for use in uses for pair in _neighbours(use)})
    ends_names = (any(_are_names(use.before, use.tokens[0]) for use in uses) for uses in by_story)
    return max(beside.values(), default=0) > MOST * len(by_story) or _share(ends_names) > FEW


def _neighbours(use: Use) -> Iterator[tuple[int, str]]:
    return ((side, one.stem) for side, one in enumerate((use.before, use.after)) if one and one.word not in STOP_WORDS)


def _are_names(first: Token | None, second: Token | None) -> bool:
    return bool(first and second and first.proper and second.proper and second.gap == " ")


def _word(uses: Sequence[Use]) -> Concept | None:
    telling = [use for use in uses if use.telling]
    label = _commonest(use.text for use in telling or uses)
    token = next(use.tokens[0] for use in uses if use.text == label)
    lower, coined = any(use.text.islower() for use in uses), _COINED.match(label)
    label = re.sub(r"(?<=[A-Z]{2})s$", "", label)
    if not english().knows(token):
        return None if lower and not coined and _is_common_noun(uses) else learned_concept(label, "thing")
    # A word that English has too must always be written as a name, and by itself.
    in_names = any(_are_names(use.before, use.tokens[0]) or _are_names(use.tokens[0], use.after) for use in uses)
    named = coined or (len(telling) >= HEADLINES and not in_names and _is_tagged(uses, -1, "NN"))
    if lower or not named or (coined and english().is_everyday(token)):
        return None
    return learned_concept(label, "thing", ambiguous=() if coined else (label,))


def _is_common_noun(uses: Sequence[Use]) -> bool:
    """Whether it takes an article or an ending, as `toolkit` does and `nginx` does not."""
    inflected = any(use.tokens[0].word.endswith(_ENDINGS) for use in uses)
    return inflected or _share(map(_has_article, uses)) > FEW


def _has_article(use: Use) -> bool:
    before = (token.word for token in reversed(use.line[max(0, use.first - 3) : use.first]))
    return next((word for word in before if word in STOP_WORDS), "") in ("a", "an", "the", "your", "my")


def _compound(uses: Sequence[Use]) -> Concept | None:
    """With capitals it is a thing, and without them a topic. `Ohio dentist`, with one, only describes somebody."""
    if not _is_tagged(uses, -1, "NN") or not _is_tagged(uses, 0, "NN", "JJ"):
        return None
    # The tagger takes the verb of `Court rules` for a noun, but something always follows a verb.
    if all(use.after and use.text.endswith("s") and english().is_everyday(use.tokens[1]) for use in uses):
        return None
    prose = [use for use in uses if not use.tokens[0].headline]
    if _share(use.tokens[1].capital for use in prose) > MOST:
        named = len(prose) >= HEADLINES and all(use.tokens[0].capital for use in prose)
        return learned_concept(_commonest(use.text for use in prose), "thing") if named else None
    if any(use.tokens[0].proper and use.tokens[0].text.istitle() for use in prose):
        return None
    first, second = min(prose or uses, key=lambda use: len(use.text)).tokens  # the singular, if any use has it
    if not prose and not (english().knows(first) and english().knows(second)):
        return None
    written = first.word if first.case == "upper" else first.text
    return learned_concept(f"{written[0].upper()}{written[1:]} {second.text.lower()}", "topic")


def _is_tagged(uses: Sequence[Use], word: int, *tags: str) -> bool:
    """Whether the word at this index of the term is mostly one of these parts of speech."""
    found = english().tags([(use.line, range(use.first, use.last)[word]) for use in uses[:TAGGED]])
    return _share(tag.startswith(tags) for tag in found) >= MOST


def _commonest(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]


def _share(answers: Iterable[bool]) -> float:
    counts = Counter(answers)
    return counts[True] / max(counts.total(), 1)
