"""Adds one spare player to a chart: each round they take the seat of somebody who sits out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.movements._seeded_random import SeededRandom
from engine.seating import Seating, Table

_STEPS_A_ROUND = 12


def choose_bumped(
    rounds: Sequence[Seating], spare: int, most_partnered: int, rng: SeededRandom
) -> list[int] | None:
    """Who makes way in each round for player `spare`, the highest number. It may be that player.

    Sit-outs stay within one after every round and are never back to back, and nobody partners
    the spare more than `most_partnered` times. None if a short search finds no such choice.
    """
    search = _Search(rounds, spare, most_partnered, rng)
    return search.chosen if search.extend() else None


def with_bump(seating: Seating, spare: int, bumped: int) -> Seating:
    seated = seating.with_stand_ins({bumped: spare})
    return Seating(seated.tables, tuple(sorted((*seating.out, bumped))))


class _Search:
    def __init__(
        self, rounds: Sequence[Seating], spare: int, most_partnered: int, rng: SeededRandom
    ) -> None:
        self._rounds = rounds
        self._spare = spare
        self._most_partnered = most_partnered
        self._order = rng.shuffled(range(1, spare + 1))
        self._out_each_round = len(rounds[0].out) + 1
        self._sit_outs: dict[int, list[int]] = defaultdict(list)
        for number, seating in enumerate(rounds, 1):
            for player in seating.out:
                self._sit_outs[player].append(number)
        self._partnered: Counter[int] = Counter()
        self._met: Counter[int] = Counter()
        self._steps = _STEPS_A_ROUND * len(rounds)
        self.chosen: list[int] = []

    def extend(self) -> bool:
        number = len(self.chosen) + 1
        if number > len(self._rounds):
            return True
        tables = {p: table for table in self._rounds[number - 1].tables for p in table.players}
        for player in self._candidates(number, tables):
            self._steps -= 1
            if self._steps < 0:
                break
            self.chosen.append(player)
            self._sit_outs[player].append(number)
            self._count(player, tables.get(player), 1)
            if self.extend():
                return True
            self._count(player, tables.get(player), -1)
            self._sit_outs[player].pop()
            self.chosen.pop()
        return False

    def _candidates(self, number: int, tables: dict[int, Table]) -> list[int]:
        """Those who may make way. First come those who leave room for a further spare player."""
        least = number * self._out_each_round // self._spare
        owing = [p for p in self._order if sum(n <= number for n in self._sit_outs[p]) < least]
        if len(owing) > 1:
            return []
        apart = (self._spare + 1) // (self._out_each_round + 1)

        def rank(player: int) -> tuple[int, bool, int]:
            gap = min((abs(number - n) for n in self._sit_outs[player]), default=apart)
            company = tables[player].players if player in tables else ()
            met = sum(self._met[other] for other in company if other != player)
            return -min(gap, apart), player == self._spare, met

        allowed = (
            player
            for player in owing or self._order
            if self._may_sit_out(player, number)
            and self._partnered[_partner(player, tables.get(player))] < self._most_partnered
        )
        return sorted(allowed, key=rank)

    def _may_sit_out(self, player: int, number: int) -> bool:
        others = self._sit_outs[player]
        if any(abs(number - other) <= 1 for other in others):
            return False
        # Nobody starts another turn before the round in which everyone has had the last one.
        return all(
            earlier * self._spare < each * self._out_each_round
            for earlier, each in enumerate(sorted((*others, number)))
        )

    def _count(self, player: int, table: Table | None, step: int) -> None:
        if table:
            self._partnered[_partner(player, table)] += step
            self._met.update({other: step for other in table.players if other != player})


def _partner(player: int, table: Table | None) -> int:
    return table.players[table.players.index(player) - 2] if table else 0
