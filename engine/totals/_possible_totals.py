"""Whether some run of legal hands ends on given totals. The hands are those of `choices`."""

from functools import lru_cache

from engine.choices import choices
from engine.game import MAX_SCORE, Ending, Totals
from engine.layout import Layout
from engine.rules import Rules
from engine.totals._many_sides import Search

MOST_HANDS = 200
"""Taken as the longest that a round with no set number of hands can be."""

_MOST_HANDS_TO_A_BELL = 60
_ALLOWED_ON_ANY_TIMER = 12

_EVERY_COUNT = (1 << MOST_HANDS + 1) - 1

_Scores = tuple[int, ...]


class PossibleTotals:
    """Answers for one kind of round. Asking one of these several questions shares the work."""

    def __init__(self, rules: Rules, layout: Layout, ending: Ending, hands_an_hour: int) -> None:
        self.layout = layout
        self.target = ending.target_at(rules, layout)
        self.hands = ending.hands
        self.most_hands = _most_hands(ending, hands_an_hour)
        self.cut_short = ending.can_be_cut_short
        self.gains, self.plain, self.lone = _gains(rules, layout)
        self._start = (rules.buck_start if layout.is_buck else 0,) * len(layout.sides)
        self._searches: dict[bool, Search] = {}

    def at_target(self, points: int) -> bool:
        if self.target is None:
            return False
        return points <= 0 if self.layout.is_buck else points >= self.target

    def any_length(self, totals: Totals) -> bool:
        """Whether a round that ended so may have had fewer hands than the most allowed."""
        return self.cut_short or any(map(self.at_target, totals.score.values()))

    def loners_by_side(self, totals: Totals) -> list[int]:
        loners = totals.loners or {}
        return [sum(loners.get(seat, 0) for seat in side) for side in self.layout.sides]

    def includes(self, totals: Totals) -> bool | None:
        """None if a search among three or four sides gave up, which takes a very long round."""
        score = tuple(totals.score[side] for side in self.layout.sides)
        loners = self.loners_by_side(totals)
        if max(score) > MAX_SCORE or sum(loners) > (MOST_HANDS if self.lone else 0):
            return False
        any_length = self.any_length(totals)
        if not any_length and self.hands is None:
            return False
        hands = self.most_hands
        if len(score) == 2:
            counts = self._hand_counts(score, loners if totals.loners else None)
            return bool(counts & ((2 << hands) - 2 if any_length else 1 << hands))
        if any_length not in self._searches:
            self._searches[any_length] = Search(
                self.gains, self._start, self.target, hands, or_fewer=any_length
            )
        return self._searches[any_length].reaches(score)

    # Two sides. A hand scores for one side only, so each can be worked out by itself. A set of
    # numbers of hands is an integer with those bits set.

    def _hand_counts(self, score: _Scores, loners: list[int] | None) -> int:
        if all(map(self.at_target, score)):
            return 0
        first, second = (
            self._side_counts(points, None if loners is None else loners[side])
            for side, points in enumerate(score)
        )
        counts = 0
        for hands in range(first.bit_length()):
            if first >> hands & 1:
                counts |= second << hands
        return counts

    def _side_counts(self, points: int, loners: int | None) -> int:
        plain = self.plain | self.lone if loners is None else self.plain
        loners = loners or 0
        if not self.at_target(points):
            return _counts(plain, self.lone, points, loners)
        last_hands = [(gain, 0) for gain in plain] + [(gain, 1) for gain in self.lone if loners]
        counts = 0
        for gain, lone in last_hands:
            if gain <= points and not self.at_target(points - gain):
                counts |= _counts(plain, self.lone, points - gain, loners - lone) << 1
        return counts


def _most_hands(ending: Ending, hands_an_hour: int) -> int:
    if ending.hands:
        return ending.hands
    if ending.minutes:
        return min(max(ending.minutes * hands_an_hour // 60, _ALLOWED_ON_ANY_TIMER), MOST_HANDS)
    return _MOST_HANDS_TO_A_BELL if ending.bell else MOST_HANDS


@lru_cache(maxsize=64)
def _gains(
    rules: Rules, layout: Layout
) -> tuple[frozenset[_Scores], frozenset[int], frozenset[int]]:
    """What a hand can add: to all sides; to the first, short of a lone march; and with one."""
    side = layout.sides[0]
    counted = [each for each in choices(rules, layout, side[0]) if each.outcome.counts]
    plain, lone = set(), set()
    for each in counted:
        points = each.outcome.sides[side]
        if not each.hand.is_lone_march:
            if points or not any(each.outcome.sides.values()):
                plain.add(points)
        elif each.hand.maker == side[0]:
            lone.add(points)
    gains = frozenset(tuple(each.outcome.sides.values()) for each in counted)
    return gains, frozenset(plain), frozenset(lone)


def _counts(plain: frozenset[int], lone: frozenset[int], points: int, loners: int) -> int:
    """The numbers of hands in which one side can score `points` with just so many lone marches."""
    lone_sums = {0}
    for _ in range(loners):
        lone_sums = {total + gain for total in lone_sums for gain in lone if total + gain <= points}
    table = _counts_by_score(plain, 1 << max(points.bit_length(), 6))
    counts = 0
    for total in lone_sums:
        counts |= table[points - total] << loners
    return counts


@lru_cache(maxsize=64)
def _counts_by_score(gains: frozenset[int], size: int) -> tuple[int, ...]:
    table: list[int] = []
    for points in range(size):
        counts = int(points == 0)
        for gain in gains:
            if 0 < gain <= points:
                counts |= table[points - gain] << 1
        if 0 in gains:
            # Any number of scoreless hands can be added: set every bit above the lowest.
            counts |= -counts
        table.append(counts & _EVERY_COUNT)
    return tuple(table)
