"""The facts of a report: its names, figures and days, which tell one event from another of its kind."""

import re
from dataclasses import dataclass
from typing import Self

from graphrec.model import Item
from graphrec.words import STOP_WORDS, WORD, bare, stem, stems, words

LEAD = 400  # characters, after which a report turns to background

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
    headline_figures: frozenset[float]
    figures: frozenset[float]
    scores: frozenset[frozenset[str]]
    weekdays: frozenset[str]
    periods: frozenset[str]  # the months and quarters of the headline
    directions: frozenset[str]  # whether the headline says that something rose or fell
    negated: bool  # the headline

    @classmethod
    def of(cls, item: Item) -> Self:
        title = _LABELS.sub("", item.title[:LEAD])
        lead = _DATELINE.sub("", (item.summary or item.content)[:LEAD])
        text = f"{title}\n{lead}"
        headline = tuple(stems(title))
        return cls(
            headline=headline,
            terms=frozenset((*headline, *stems(lead))),
            names=_names(title, lead).intersection(headline),
            headline_figures=_figures(title),
            figures=_figures(text),
            scores=frozenset(map(frozenset, _SCORE.findall(text))),
            weekdays=frozenset(_WEEKDAY.findall(text.lower())),
            periods=frozenset(_QUARTERS.get(word, word) for word in _PERIOD.findall(title.lower())),
            directions=frozenset(way for way, verbs in _DIRECTIONS.items() if verbs & {*map(stem, words(title))}),
            negated=bool(_NEGATION.search(title)),
        )

    def lacks_names(self, names: frozenset[str]) -> bool:
        """Whether any of the names goes unmentioned. Four letters are enough to take `Israeli` for `Israel`."""
        return not {name[:4] for name in names} <= {term[:4] for term in self.terms}

    def lacks_figures(self, figures: frozenset[float]) -> bool:
        """Whether any of the figures is not given, even rounded."""
        return any(not any(_agree(figure, own) for own in self.figures) for figure in figures)


def _agree(one: float, other: float) -> bool:
    return one == other or round(one) == other or round(other) == one


def _figures(text: str) -> frozenset[float]:
    digits = {float(figure.replace(",", "")) for figure in _FIGURE.findall(text)}
    return frozenset(digits | {_NUMBERS[word] for word in words(text) if word in _NUMBERS})


def _names(title: str, lead: str) -> frozenset[str]:
    """Words that have a capital wherever they stand. Beside a lead, A Headline Like This gives only its subject."""
    headline = [word for word in WORD.findall(title) if bare(word) not in STOP_WORDS]
    written = WORD.findall(lead) + (headline if not lead or any(map(str.islower, headline)) else headline[:1])
    capitalised = {stem(bare(word)) for word in written if word[0].isupper()}
    return frozenset(capitalised - {stem(bare(word)) for word in written if word.islower()})
