"""Finds what may be names by their capitals alone, and the passages that use them."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from graphrec.store.population import Text
from graphrec.words import STOP_WORDS

MAX_WORDS = 5
REACH = 50  # characters to either side of a name that make its passage
SAME_STORY = 0.6  # the share of the shorter text's words that two reports of one story have in common

_WORD = (
    r"(?:[A-Z]\.(?:[A-Z]\.)*(?= )|(?:al-|el-)?[A-ZÀ-ÖØ-ÞĀ-Ž]\w*(?:(?:['’&](?!s\b)|-(?![a-z]{5}|led|run))\w+)*[+#]{0,2})"
)
_PARTICLES = "of|de|del|da|dos|van|von|der|bin|al|el|la|le|&"
_RUN = re.compile(rf"(?<![\w.'’-]){_WORD}(?: (?:(?:{_PARTICLES}) ){{0,2}}{_WORD})*(?!\w|\.\w)")
_LOWER_CASE = re.compile(r" (?!with|from|over|into)[a-z]{4}")
_CAPITALISED = re.compile(r" [A-Z]\w{3}")
# What stands before a name, or after it, and is no part of it.
OUTSIDE = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
    october november december jan feb aug sep sept oct nov dec mr mrs ms dr prof professor sir dame lord lady rev sen
    senator rep gov governor gen lt col sgt capt president minister premier chancellor secretary chairman chairwoman
    chief executive officer director commissioner judge mayor sheriff coach manager captain spokesman spokeswoman
    ambassador speaker leader attorney ceo former""".split()  # noqa: SIM905
)
_COMPANY = frozenset("inc corp corporation co ltd limited plc llc ag sa nv gmbh".split())  # noqa: SIM905
_CREDIT_BEFORE = re.compile(
    r"(?:\bBy|\b(?:[Rr]eporting|[Ee]diting|[Ww]ritten|[Pp]osted|[Pp]hotos?) by|©|Source:) $|\($"
)
_CREDIT_AFTER = re.compile(
    r" ?[-–—]+ |,? (?:reports|writes|reporting|contributed|(?:\w+ ){0,2}(?:Writer|correspondent))\b"
)


class Spot(NamedTuple):
    """A run of capitalised words, less the titles and dates in it."""

    name: str
    start: int
    company: bool  # `Inc.` or the like follows it


class Passage(NamedTuple):
    """The words around a name, which begins at `start`."""

    text: str
    start: int
    company: bool


def prose(*texts: str) -> str:
    """The lines whose capitals tell something, which a headline's in Title Case do not."""
    lines = (line for text in texts for line in text.splitlines())
    return "\n".join(line for line in lines if 5 * len(_LOWER_CASE.findall(line)) > len(_CAPITALISED.findall(line)))


def spots(text: str) -> Iterator[Spot]:
    for run in _RUN.finditer(text):
        name: list[str] = []
        end = run.start()
        for word in [*run[0].split(" "), ""]:
            lower = word.lower()
            if word and lower not in OUTSIDE and lower not in _COMPANY:
                if name or word == "US" or (lower not in STOP_WORDS and _RUN.match(word)):
                    name.append(word)
            elif name:
                if len(name) <= MAX_WORDS and not name[-1].islower() and not name[-1].endswith((".", "&")):
                    yield Spot(joined := " ".join(name), end - len(joined) - 1, lower in _COMPANY)
                name = []
            end += len(word) + 1


def candidates(text: str) -> Iterator[str]:
    """Each run, and the last two words of a longer one, since `Briton Paula Radcliffe` ends in a name."""
    for name, _, company in spots(text):
        if company or not name.isupper():
            yield name
        if not company and len(words := name.split(" ")) == 3 and all(word.istitle() for word in words):
            yield " ".join(words[1:])


class Report:
    """An item, as evidence about names."""

    def __init__(self, text: Text) -> None:
        self.id, self.public = text.id, text.public
        self.lines = [text.title, *text.summary.splitlines(), *text.content.splitlines()]
        self._credits = " ".join(text.credits).casefold()
        self._story = text.story
        self._words = set(f"{text.title} {text.summary or text.content[:500]}".lower().split()) - STOP_WORDS

    @cached_property
    def text(self) -> str:
        return prose(*self.lines[1:], self.lines[0])

    @cached_property
    def spots(self) -> list[Spot]:
        return list(spots(self.text))

    def credits(self, name: str) -> bool:
        """Whether the name is that of its author or its source."""
        return name.casefold() in self._credits

    def repeats(self, other: Report) -> bool:
        """New items have no story yet, so their words must tell."""
        if self._story and self._story == other._story:
            return True
        return len(self._words & other._words) > SAME_STORY * min(len(self._words), len(other._words))

    def passage(self, name: str) -> Passage | None:
        """The first use of the name that is not a byline or a credit."""
        if self.credits(name):
            return None
        for spot in (spot for spot in self.spots if f" {spot.name}".endswith(f" {name}")):
            end = spot.start + len(spot.name)
            before = self.text[max(0, spot.start - REACH) : end - len(name)].rpartition("\n")[2]
            after = self.text[end : end + REACH].partition("\n")[0]
            if not _CREDIT_BEFORE.search(before) and not _CREDIT_AFTER.match(after):
                before = before.partition(" ")[2] if len(before) >= REACH else before
                after = after.rpartition(" ")[0] if len(after) == REACH else after
                return Passage(before + name + after, len(before), spot.company)
        return None


def distinct(reports: Iterable[Report]) -> list[Report]:
    """The first report of each story."""
    found: list[Report] = []
    for report in reports:
        if not any(map(report.repeats, found)):
            found.append(report)
    return found


def passages(name: str, reports: Iterable[Report]) -> list[Passage]:
    """One use of the name from each distinct story. A sentence that a publisher puts under every item counts once."""
    found = {report: passage for report in reports if (passage := report.passage(name))}
    return list(dict.fromkeys(found[report] for report in distinct(found)))


def is_piece(name: str, reports: Iterable[Report]) -> bool:
    """Whether the name is used as a piece of a longer one, as a surname is, or else as an everyday word."""
    whole = pieces = 0
    for report in reports:
        uses = {spot.name for spot in report.spots if f" {name} " in f" {spot.name} "}
        whole += uses == {name}
        pieces += bool(uses - {name}) or f" {name.lower()} " in report.text
    return pieces > (whole if " " in name else whole // 5)
