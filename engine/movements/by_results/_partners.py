"""Splitting a table's people into new sides."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from engine.layout import Layout
from engine.movements._teams import facing
from engine.seating import Table, Wishes

_NEVER = 1_000_000
_JUST_PARTNERED = 1_000


class Partners:
    """Remembers who has partnered whom, and who has had the first deal."""

    def __init__(self, wishes: Wishes) -> None:
        self._never = wishes.never
        self._sides: dict[int, list[tuple[int, ...]]] = defaultdict(list)
        self._first_deals: Counter[int] = Counter()

    def record(self, tables: Iterable[Table]) -> None:
        for table in tables:
            self._first_deals[table.players[0]] += 1
            for side in table.sides:
                for player in side:
                    self._sides[player].append(side)

    def split(self, number: int, players: Iterable[int], layout: Layout) -> Table:
        dealer, *others = sorted(players, key=lambda p: (self._first_deals[p], p))
        splits = (
            ((dealer, *mates), tuple(p for p in others if p not in mates))
            for mates in combinations(others, len(others) // 2)
        )
        best = min(splits, key=lambda sides: self._cost(sides[0]) + self._cost(sides[1]))
        return Table(number, facing(*best), layout)

    def _cost(self, side: tuple[int, ...]) -> int:
        cost = 0
        for a, b in combinations(side, 2):
            if (a, b) in self._never:
                cost += _NEVER
            if earlier := self._sides[a]:
                cost += _JUST_PARTNERED * (b in earlier[-1]) + sum(b in old for old in earlier)
        return cost
