"""Where the marks go in a player's pictures."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from engine.standings.results import Points, display_points
from tournament.queries.view import EventView

_LEFT, _RIGHT, _TOP, _BOTTOM = 24, 316, 24, 140
_MOST_LABELS = 9
_LEAST_SPAN = 4


class Dot(NamedTuple):
    round: int
    place: int
    x: int
    y: int
    labeled: bool


class Bar(NamedTuple):
    names: str
    points: int | float
    percent: int


def place_dots(places: Mapping[int, int]) -> list[Dot]:
    """The best place is at the top. The latest round always has its label."""
    best, last = min(places.values()), len(places) - 1
    span = max(max(places.values()) - best, _LEAST_SPAN)
    step = ceil(len(places) / _MOST_LABELS)
    return [
        Dot(
            number,
            place,
            round(_LEFT + (_RIGHT - _LEFT) * (index / last if last else 0.5)),
            round(_TOP + (_BOTTOM - _TOP) * (place - best) / span),
            (last - index) % step == 0,
        )
        for index, (number, place) in enumerate(places.items())
    ]


def partner_bars(view: EventView, pairs: Sequence[tuple[Sequence[int], Points]]) -> list[Bar]:
    most = max([1, *(points for _, points in pairs)])
    return [
        Bar(view.together(numbers), display_points(points), max(points, 0) * 100 // most)
        for numbers, points in pairs
    ]
