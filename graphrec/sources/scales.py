"""The scale of a table's ratings. Four stars of five are a like and 4 of 10 a dislike, so it is never guessed."""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from numbers import Real

from graphrec.errors import InputError
from graphrec.sources.values import as_number, shown

_OUTLIERS = 0.05  # the share of ratings that may be typos, and so tell nothing of the scale

type Scale = tuple[float, float]


def checked_scale(scale: Scale) -> Scale:
    match scale:
        case (Real(), Real()) if -math.inf < scale[0] < scale[1] < math.inf:
            return scale
    raise InputError(f"The scale {shown(scale)} will not do; give the lowest and the highest rating, as in (1, 5)")


def out_of_ten(rating: float, low: float, high: float) -> float:
    return round(1 + 9 * (rating - low) / (high - low), 9)


def evident_scale(column: Iterable[object], name: str) -> Scale:
    """1 to 10, if the ratings fit that and no shorter scale that would turn their dislikes into likes."""
    ratings: Counter[float] = Counter()
    for value in column:
        with suppress(InputError):
            ratings[as_number(value, "rating")] += 1

    def has(low: float, high: float) -> bool:
        return sum(count for rating, count in ratings.items() if low < rating <= high) > _OUTLIERS * ratings.total()

    outside = sum(count for rating, count in ratings.items() if not 1 <= rating <= 10) > _OUTLIERS * ratings.total()
    if not ratings or (not outside and (has(7, 10) or (has(5, 10) and not has(3.5, 5.5)))):
        return 1, 10
    low, high = min(ratings), max(ratings)
    found = f"are all {low:g}" if low == high else f"run from {low:g} to {high:g}"
    raise InputError(
        f"The ratings in {name} {found}, which leaves their scale open; "
        "give its lowest and highest rating, as in --scale 1-5 or scale=(1, 5)"
    )
