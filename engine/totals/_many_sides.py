"""Finds a run of hands that ends on given totals where three or four sides score.

The search goes back from the totals, trying the most ordinary hand first. What keeps it short is
that any weighted sum of the scores must stay within reach, which a table tells at a glance.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from math import dist
from operator import mul, sub
from typing import NamedTuple

_MOST_POSITIONS = 5_000
_MOST_TABLE_WORK = 10**8

_Scores = tuple[int, ...]


class _Sum(NamedTuple):
    """One weighted sum of the scores."""

    weights: _Scores
    steps: tuple[tuple[int, int], ...]
    """Each amount that a hand can add to it, and the gains that do so, as a set of bits."""
    least: int
    within_reach: tuple[int, ...]
    """By number of hands, the sums that they can give, as bits from that many times `least`."""


class Search:
    """`gains` are what one hand can add to each side, and treat all sides alike. A `target` of 0
    means that scores count down."""

    def __init__(
        self,
        gains: frozenset[_Scores],
        start: _Scores,
        target: int | None,
        hands: int,
        *,
        or_fewer: bool,
    ) -> None:
        self._gains, self._sums = _tables(gains, hands, or_fewer)
        self._start, self._target, self._hands, self._or_fewer = start, target, hands, or_fewer
        self._dead_ends: dict[tuple[_Scores, int], int] = {}
        self._positions_left = _MOST_POSITIONS

    def reaches(self, score: _Scores) -> bool | None:
        """None if the search ran out of steps."""
        for before in self._before_last_hand(score):
            if self._in_play(before) and self._comes_from_start(before, self._hands - 1):
                return True
        return False if self._positions_left >= 0 else None

    def _before_last_hand(self, score: _Scores) -> Iterator[_Scores]:
        for ending in product(*map(self._may_stand_for, score)):
            self._positions_left -= 1
            if self._positions_left < 0:
                return
            yield from self._one_hand_before(ending, self._hands)

    def _may_stand_for(self, points: int) -> list[int]:
        """Counting down stops at 0, so a 0 may stand for less. Only what one side can reach."""
        _, steps, least, within_reach = self._sums[0]
        meant = range(0, least, -1) if self._target == 0 and not points else [points]
        last_steps = [self._start[0] + least * (self._hands - 1) + step for step, _ in steps]
        return [
            each
            for each in meant
            if any(within_reach[-1] >> each - rest & 1 for rest in last_steps if rest <= each)
        ]

    def _in_play(self, score: _Scores) -> bool:
        if self._target == 0:
            return min(score) > 0
        return min(score) >= 0 and (self._target is None or max(score) < self._target)

    def _comes_from_start(self, score: _Scores, hands: int) -> bool:
        if score == self._start and (self._or_fewer or not hands):
            return True
        key = (tuple(sorted(score)), 0 if self._or_fewer else hands)
        if self._dead_ends.get(key, 0) >= hands:
            return False
        self._positions_left -= 1
        if self._positions_left < 0:
            return False
        for before in self._one_hand_before(score, hands):
            if self._in_play(before) and self._comes_from_start(before, hands - 1):
                return True
        self._dead_ends[key] = hands
        return False

    def _one_hand_before(self, score: _Scores, hands: int) -> Iterator[_Scores]:
        changes = tuple(map(sub, score, self._start))
        allowed = -1
        for weights, steps, least, within_reach in self._sums:
            total = sum(map(mul, weights, changes)) - least * (hands - 1)
            earlier = within_reach[hands - 1]
            allowed &= sum(
                [bits for step, bits in steps if step <= total and earlier >> total - step & 1]
            )
            if not allowed:
                return
        gains = [
            gain for gain, bit in zip(self._gains, f"{allowed:b}"[::-1], strict=False) if bit == "1"
        ]
        average = changes if self._or_fewer else [change / hands for change in changes]
        for gain in sorted(gains, key=partial(dist, average)):
            yield tuple(map(sub, score, gain))


@lru_cache(maxsize=16)
def _tables(
    gains: frozenset[_Scores], hands: int, or_fewer: bool
) -> tuple[tuple[_Scores, ...], tuple[_Sum, ...]]:
    """A sum for every group of sides and, if it is cheap, one that tells all scores apart."""
    ordered = sorted(gains)
    sides = len(ordered[0])
    weightings = sorted((w for w in product((0, 1), repeat=sides) if any(w)), key=sum)
    span = hands * (ordered[-1][0] - ordered[0][0]) + 1
    if span**sides * hands * len(gains) <= _MOST_TABLE_WORK:
        weightings.append(tuple(span**side for side in range(sides)))
    sums = []
    for weights in weightings:
        steps: dict[int, int] = {}
        for bit, gain in enumerate(ordered):
            step = sum(map(mul, weights, gain))
            steps[step] = steps.get(step, 0) | 1 << bit
        moves = frozenset([*steps, 0] if or_fewer else steps)
        sums.append(_Sum(weights, tuple(steps.items()), min(moves), _within_reach(moves, hands)))
    return tuple(ordered), tuple(sums)


@lru_cache(maxsize=8)
def _within_reach(steps: frozenset[int], hands: int) -> tuple[int, ...]:
    least, table = min(steps), [1]
    for _ in range(hands - 1):
        after = 0
        for step in steps:
            after |= table[-1] << step - least
        table.append(after)
    return tuple(table)
