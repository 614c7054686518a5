"""The facts of a report: its names, figures and days, which tell one event from another of its kind."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from graphrec.words import STOP_WORDS, WORD, bare, stem, words

LEAD = 400  # characters, after which a report turns to background
FORM = 0.7  # the share of words in common from which two texts may be one form filled in twice

_WEEKDAY = re.compile(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b")
_PERIOD = re.compile(
    r"\b(?:january|february|march|april|june|july|august|september|october|november|december"
    r"|q[1-4]|(?:first|second|third|fourth)(?=[ -]quarter))\b"
)
_QUARTERS = {"first": "q1", "second": "q2", "third": "q3", "fourth": "q4"}
_DIRECTIONS = {
    "up": frozenset(map(stem, words("up rise rose gain climb jump surge soar rally higher"))),
    "down": frozenset(map(stem, words("down fall fell drop slip slide sink slump plunge tumble decline lower"))),
}
_SPELLED = "two three four five six seven eight nine ten eleven twelve"
_ROMAN = "ii iii iv v vi vii viii ix"
_NUMBERS = {word: float(value) for names in (_SPELLED, _ROMAN) for value, word in enumerate(names.split(), 2)}
_FIGURE = re.compile(r"(?<![\d.,])\d{1,15}(?:,\d{3})*(?:\.\d+)?")
_VERSION = re.compile(r"\d+(?:\.\d+){2,}|\d+\.\d+[-.]?(?:rc|alpha|beta)\d+", re.I)
_SCORE = re.compile(r"(?<![\d-])(\d{1,3})[-–](\d{1,3})(?![\d-])")
_NEGATION = re.compile(r"\b(?:no(?![.\w])|not\b|never\b)|n['’]t\b", re.I)
# What agencies and aggregators put around a headline and before a lead.
_LABELS = re.compile(r"^update ?\d* ?[:-]|\([^()]*\)$", re.I)
_DATELINE = re.compile(r"^[^a-z]{2}[^\n]{0,45}? (?:--?|–|—) ")


@dataclass(frozen=True, slots=True)
class Facts:
    headline: tuple[str, ...]  # stems
    terms: frozenset[str]  # the stems of headline and lead
    names: frozenset[str]  # the stems of the headline that are capitalised as names
    proper_names: frozenset[str]  # those of the lead too
    lower_case: frozenset[str]  # the stems that are written so somewhere
    headline_figures: frozenset[float]
    figures: frozenset[float]
    scores: frozenset[frozenset[str]]
    versions: frozenset[str]  # of the headline
    weekdays: frozenset[str]
    periods: frozenset[str]  # the months and quarters of the headline
    directions: frozenset[str]  # whether the headline says that something rose or fell
    negated: bool  # the headline

    @staticmethod
    @lru_cache(maxsize=3000)  # A report is met again for as long as others on its subject arrive.
    def of(title: str, lead: str) -> Facts:
        title, lead = _LABELS.sub("", title[:LEAD]), _DATELINE.sub("", lead[:LEAD])
        text = f"{title}\n{lead}"
        in_title, in_lead = WORD.findall(title), WORD.findall(lead)
        title_words, lead_words = list(map(bare, in_title)), list(map(bare, in_lead))
        headline, names = _stems(title_words), _names(in_title, in_lead)
        all_stems = set(map(stem, title_words))
        return Facts(
            headline=headline,
            terms=frozenset(headline + _stems(lead_words)),
            names=names.intersection(headline),
            proper_names=names - STOP_WORDS,
            lower_case=frozenset(stem(bare(word)) for word in in_title + in_lead if word.islower()),
            headline_figures=(headline_figures := _figures(title, title_words)),
            figures=headline_figures | _figures(lead, lead_words),
            scores=frozenset(map(frozenset, _SCORE.findall(text))),
            versions=frozenset(_VERSION.findall(title.lower())),
            weekdays=frozenset(_WEEKDAY.findall(text.lower())),
            periods=frozenset(_QUARTERS.get(word, word) for word in _PERIOD.findall(title.lower())),
            directions=frozenset(way for way, verbs in _DIRECTIONS.items() if verbs & all_stems),
            negated=bool(_NEGATION.search(title)),
        )

    @staticmethod
    def union(reports: Iterable[Facts]) -> Facts:
        """The words and figures of at least one report."""
        first, *rest = reports
        terms, figures = (
            first.terms.union(*(one.terms for one in rest)),
            first.figures.union(*(one.figures for one in rest)),
        )
        return replace(first, terms=terms, figures=figures)

    @property
    def outcome(self) -> object:
        """What can differ between two reports that have much the same words."""
        return self.versions, self.scores, self.directions, self.negated

    def novelty(self, known: Facts) -> float:
        """The share of the headline's words that the other report lacks."""
        return sum(term not in known.terms for term in self.headline) / max(len(self.headline), 1)

    def adds_figures(self, known: Facts) -> bool:
        """Whether the headline has one that the other report lacks."""
        return known.lacks_figures(self.headline_figures)

    def adds_names(self, known: Facts) -> bool:
        return not _beginnings(self.names) <= _beginnings(known.terms)

    def shares_names(self, other: Facts) -> bool:
        return not _beginnings(self.proper_names).isdisjoint(_beginnings(other.proper_names))

    def same_form(self, other: Facts) -> bool:
        """Whether they are worded alike, but for their figures."""
        mine, theirs = ({term for term in one.terms if term.isalpha()} for one in (self, other))
        return len(mine & theirs) >= FORM * max(len(mine), len(theirs))

    def is_sequel(self, other: Facts) -> bool:
        """Whether one title is the other with something added."""
        short, long = sorted((self.headline, other.headline), key=len)
        return short != long and long[: len(short)] == short

    def lacks_figures(self, figures: frozenset[float]) -> bool:
        """Whether any of the figures is not given, even rounded."""
        return any(not any(_agree(figure, own) for own in self.figures) for figure in figures)


def disjoint(one: frozenset[object], other: frozenset[object]) -> bool:
    """Whether both state something, and nothing in common."""
    return bool(one and other) and one.isdisjoint(other)


def _beginnings(terms: Iterable[str]) -> set[str]:
    """Four letters are enough to take `Israeli` for `Israel`."""
    return {term[:4] for term in terms}


def _agree(one: float, other: float) -> bool:
    return one == other or round(one) == other or round(other) == one


def _stems(bare_words: Iterable[str]) -> tuple[str, ...]:
    return tuple(stem(word) for word in bare_words if word not in STOP_WORDS)


def _figures(text: str, bare_words: Iterable[str]) -> frozenset[float]:
    digits = {float(figure.replace(",", "")) for figure in _FIGURE.findall(text)}
    return frozenset(digits | {_NUMBERS[word] for word in bare_words if word in _NUMBERS})


def _names(title: list[str], lead: list[str]) -> frozenset[str]:
    """Words that have a capital wherever they stand. Beside a lead, A Headline Like This gives only its subject."""
    headline = [word for word in title if bare(word) not in STOP_WORDS]
    written = lead + (headline if not lead or any(map(str.islower, headline)) else headline[:1])
    capitalised = {stem(bare(word)) for word in written if word[0].isupper()}
    return frozenset(capitalised - {stem(bare(word)) for word in written if word.islower()})
