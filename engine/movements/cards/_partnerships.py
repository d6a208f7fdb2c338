"""Who partners whom over a whole stage, and changes of side that avoid a repeat."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from engine.seating import Seating, Table

Pair = tuple[int, int]
Game = tuple[int, int]
"""A round and a table."""

REPEAT = 10
_NEVER = 100
_SAME_COLOR = 1
_LONGEST_CHAIN = 4


class Partnerships:
    """The tables of every round. Those of `open_rounds` may have their sides changed."""

    def __init__(
        self,
        rounds: Mapping[int, Seating],
        open_rounds: Collection[int],
        never: Collection[Pair],
        second_color: Collection[int] | None,
    ) -> None:
        self._open = open_rounds
        self._never = never
        self._second_color = second_color
        self._games: dict[Pair, set[Game]] = defaultdict(set)
        self.tables: dict[int, dict[int, Table]] = {number: {} for number in rounds}
        for number, seating in rounds.items():
            self.set_round(number, seating.tables)
        self._printed = {pair: set(games) for pair, games in self._games.items()}
        self.had_repeats = any(len(games) > 1 for games in self._printed.values())

    def set_round(self, number: int, tables: Iterable[Table]) -> None:
        old, new = set(self.tables[number].values()), set(tables)
        for table in old - new:
            self._remove(number, table)
        for table in sorted(new - old, key=lambda table: table.number):
            self._add(number, table)

    def cost(self, number: int, table: Table) -> int:
        """What is wrong with a table's partnerships. Repeats that were printed do not count."""
        cost, game = 0, (number, table.number)
        for pair in table.partnerships:
            cost += _NEVER * (pair in self._never)
            others = self._games.get(pair, set())
            if game in (printed := self._printed.get(pair, set())):
                others = others - printed
            elif (second := self._second_color) is not None:
                cost += _SAME_COLOR * ((pair[0] in second) == (pair[1] in second))
            cost += REPEAT * sum(other != number for other, _ in others)
        return cost

    def best_sides(self, number: int, table: Table) -> Table:
        if not self.cost(number, table):
            return table
        return min(_ways_to_sit(table), key=lambda way: self.cost(number, way))

    def avoid_repeats(self, number: int) -> int:
        """Change sides in this round and others as needed. Returns how many tables still repeat."""
        return sum(
            self.cost(number, self.tables[number][table]) >= REPEAT
            and not self._change_sides((number, table), None, [], _LONGEST_CHAIN)
            for table in sorted(self.tables[number])
        )

    def _change_sides(
        self, game: Game, part: Pair | None, changed: list[tuple[int, Table]], depth: int
    ) -> bool:
        """Seat a table without the pair `part`, parting its new partners wherever else they meet.

        `changed` lists the tables as they were before this chain, for undoing it.
        """
        number, old = game[0], self.tables[game[0]][game[1]]
        in_chain = any((n, table.number) == game for n, table in changed)
        if not depth or in_chain or number not in self._open:
            return False
        start = len(changed)
        for way in sorted(_ways_to_sit(old), key=lambda way: self.cost(number, way)):
            if part in way.partnerships or self.cost(number, way) >= _NEVER:
                continue
            changed.append((number, old))
            self._replace(number, way)
            if all(
                other not in self._games[pair]
                or self._change_sides(other, pair, changed, depth - 1)
                for pair in way.partnerships
                for other in sorted(self._games[pair] - {game})
            ):
                return True
            while len(changed) > start:
                self._replace(*changed.pop())
        return False

    def _replace(self, number: int, table: Table) -> None:
        self._remove(number, self.tables[number][table.number])
        self._add(number, table)

    def _add(self, number: int, table: Table) -> None:
        self.tables[number][table.number] = table
        for pair in table.partnerships:
            self._games[pair].add((number, table.number))

    def _remove(self, number: int, table: Table) -> None:
        del self.tables[number][table.number]
        for pair in table.partnerships:
            self._games[pair].remove((number, table.number))


def _ways_to_sit(table: Table) -> Iterator[Table]:
    """The table as it is, and with each two opponents exchanged. The first dealer stays put."""
    yield table
    if table.layout.has_partners:
        for one, other in combinations(range(1, len(table.players)), 2):
            if (other - one) % len(table.layout.sides):
                players = list(table.players)
                players[one], players[other] = players[other], players[one]
                yield replace(table, players=tuple(players))
