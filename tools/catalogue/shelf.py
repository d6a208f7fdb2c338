"""The best chart found so far for each size, and the catalogue file that they make."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from pathlib import Path
from typing import NamedTuple

from engine.fairness import grade
from engine.movements.mixer import _catalogue
from engine.seating import Seating, Table
from tools.catalogue.plans import Chart, out_of, tables_of

MOST_PLAYERS = 128
_ORDERING_STEPS = 3_000
Size = tuple[int, int]
"""Players and rounds."""


class Gap(NamedTuple):
    """How far a chart is from the counting bounds, the gravest measure first."""

    partner_repeats: int
    max_partnered: int
    sit_outs: int
    uneven_starts: int
    """The rounds after which sit-outs would be uneven if the evening ended there."""
    max_opposed: int
    repeat_meetings: int


def gap(chart: Chart) -> Gap:
    return _gap(tuple(chart))


@lru_cache(maxsize=20_000)
def _gap(chart: tuple[bytes, ...]) -> Gap:
    fairness = grade(as_seatings(chart))
    return Gap(
        fairness.partner_repeats - fairness.partner_repeats_lower_bound,
        fairness.max_partnered - fairness.max_partnered_lower_bound,
        max(0, fairness.sit_out_spread - 1) + fairness.back_to_back_sit_outs,
        _uneven_starts(chart),
        fairness.max_opposed - fairness.max_opposed_lower_bound,
        fairness.repeat_meetings - fairness.repeat_meetings_lower_bound,
    )


def _uneven_starts(chart: Sequence[bytes]) -> int:
    outs, uneven = [0] * len(chart[0]), 0
    for order in chart:
        for player in out_of(order):
            outs[player] += 1
        uneven += max(outs) - min(outs) > 1
    return uneven


def wanted(players: int) -> list[int]:
    """Up to 20 rounds, and for the smaller rooms on to where everyone has partnered everyone."""
    full_cycle = _catalogue.cycle(players)
    if players <= 33:
        return list(range(1, max(20, full_cycle) + 1))
    return [*range(1, 21), *([full_cycle] if players <= 49 and players % 4 < 2 else [])]


def is_roomy(size: Size) -> bool:
    """Whether counting allows a chart on which nobody meets twice."""
    players, rounds = size
    return 6 * rounds * (players // 4) <= comb(players, 2)


def as_seatings(chart: Sequence[bytes]) -> list[Seating]:
    return [
        Seating(
            tuple(Table(number, tuple(seats)) for number, seats in enumerate(tables_of(order), 1)),
            tuple(out_of(order)),
        )
        for order in chart
    ]


def spaced(chart: Chart) -> Chart:
    """The rounds in an order that keeps sit-outs even and apart, if a short search finds one."""
    turns = [0] * len(chart[0])
    steps = iter(range(_ORDERING_STEPS))

    def order_from(waiting: Chart, resting: bytes) -> Chart | None:
        if not waiting:
            return []
        for at, order in enumerate(waiting):
            for player in out_of(order):
                turns[player] += 1
            fits = max(turns) - min(turns) <= 1 and set(resting).isdisjoint(out_of(order))
            if fits and next(steps, None) is not None:
                rest = order_from(waiting[:at] + waiting[at + 1 :], out_of(order))
                if rest is not None:
                    return [order, *rest]
            for player in out_of(order):
                turns[player] -= 1
        return None

    return order_from(chart, b"") or chart


def spare_rounds(chart: Chart) -> list[int]:
    """The rounds, starting with the one whose loss would leave the fairest chart."""
    pairs = [[p for table in tables_of(r) for p in combinations(sorted(table), 2)] for r in chart]
    met = Counter(pair for found in pairs for pair in found)
    outs = Counter(player for order in chart for player in out_of(order))

    def worth(index: int) -> tuple[int, int, int]:
        sat_out = sum(outs[player] for player in out_of(chart[index]))
        return -sat_out, sum(met[pair] == 1 for pair in pairs[index]), -index

    return sorted(range(len(chart)), key=worth)


class Shelf:
    def __init__(self) -> None:
        self.charts: dict[Size, Chart] = {}
        self.gaps: dict[Size, Gap] = {}

    def load(self) -> None:
        for players in range(4, MOST_PLAYERS + 1):
            for chart in reversed(list(_catalogue.charts(players).values())):
                self.offer(list(chart))

    def solved(self, size: Size) -> bool:
        return size in self.gaps and not any(self.gaps[size])

    def offer(self, chart: Chart) -> None:
        """Keep the chart if it is the best of its size so far, and likewise its first rounds."""
        size = len(chart[0]), len(chart)
        if self.solved(size):
            return
        found = gap(chart)
        if size in self.gaps and self.gaps[size] <= found:
            return
        self.charts[size], self.gaps[size] = chart, found
        if not any(found) and is_roomy(size):
            for rounds in range(1, len(chart)):
                self.charts[size[0], rounds], self.gaps[size[0], rounds] = chart[:rounds], found
        elif len(chart) > 1:
            self.offer(chart[:-1])

    def save(self, path: Path) -> None:
        lines = [line for players in range(4, MOST_PLAYERS + 1) for line in self._lines(players)]
        draft = path.with_suffix(".tmp")
        draft.write_text("".join(f"{line}\n" for line in lines), "ascii", newline="\n")
        draft.replace(path)

    def _lines(self, players: int) -> Iterator[str]:
        """One line serves several sizes wherever the start of a chart is as good as any."""
        waiting = [rounds for rounds in wanted(players) if (players, rounds) in self.charts]
        while waiting:
            chart = self.charts[players, waiting[-1]]
            served = [rounds for rounds in waiting if self._is_best(chart[:rounds])]
            waiting = [rounds for rounds in waiting if rounds not in served]
            yield _catalogue.as_line(chart, served)

    def _is_best(self, chart: Chart) -> bool:
        size = len(chart[0]), len(chart)
        return chart == self.charts[size] or gap(chart) <= self.gaps[size]
