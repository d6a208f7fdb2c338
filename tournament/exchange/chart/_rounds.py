"""A chart as it is read, and the checks that make it one that a room could follow."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.seating import Seating, Table
from tournament import limits
from tournament.exchange.tables.grid import Grid


@dataclass
class _Round:
    """One round, and the row on which it starts."""

    grid: Grid
    row: int
    number: int
    tables: dict[int, Table] = field(default_factory=dict)
    out: list[int] = field(default_factory=list)
    placed: set[int] = field(default_factory=set)

    def seat(self, table: Table, row: int) -> None:
        if table.number in self.tables:
            cause = f"Round {self.number} has table {table.number} twice."
            raise self.grid.refusal("table_twice", cause, row)
        self.tables[table.number] = table
        self._place(table.players, row)

    def sit_out(self, players: Sequence[int], row: int) -> None:
        self.out += players
        self._place(players, row)

    def _place(self, players: Sequence[int], row: int) -> None:
        for player in players:
            if not 1 <= player <= limits.PLAYERS:
                cause = f"Players are numbered from 1 to {limits.PLAYERS:,}, so not {player}."
                raise self.grid.refusal("bad_number", cause, row)
            if player in self.placed:
                cause = f"Player {player} is in round {self.number} twice. Change one of them."
                raise self.grid.refusal("seated_twice", cause, row)
            self.placed.add(player)

    def seating(self, players: int) -> Seating:
        """Whoever is not mentioned sits out, unless that looks like a slip."""
        tables = tuple(table for _, table in sorted(self.tables.items()))
        missing = [player for player in range(1, players + 1) if player not in self.placed]
        if not tables:
            raise self.grid.refusal("no_tables", f"Round {self.number} has no tables.", self.row)
        fill_a_table = len(missing) >= len(tables[0].players)
        if missing and (self.out or fill_a_table or len({table.layout for table in tables}) > 1):
            cause = f"Round {self.number} has no place for player {missing[0]}. Add them to it."
            raise self.grid.refusal("not_seated", cause, self.row)
        return Seating(tables, (*self.out, *missing))


class Chart:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.rounds: dict[int, _Round] = {}

    def round(self, number: int, row: int) -> _Round:
        if not 1 <= number <= limits.ROUNDS:
            cause = f"Rounds are numbered from 1 to {limits.ROUNDS}, so not {number}."
            raise self.grid.refusal("bad_number", cause, row)
        if number not in self.rounds:
            self.rounds[number] = _Round(self.grid, row, number)
        return self.rounds[number]

    def seatings(self) -> tuple[Seating, ...]:
        players = set().union(*(each.placed for each in self.rounds.values()))
        for what, numbers in (("round", set(self.rounds)), ("player", players)):
            if gaps := set(range(1, max(numbers, default=1) + 1)) - numbers:
                raise self.grid.refusal(
                    "numbers_skipped",
                    f"It has no {what} {min(gaps)}, but goes up to {max(numbers, default=0)}. "
                    f"Number the {what}s from 1, with no gaps.",
                )
        return tuple(each.seating(len(players)) for _, each in sorted(self.rounds.items()))
