"""Fits one printed round to the people who are there, moving as few of the others as it can."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from engine.layout import FOUR, THREE, TWO
from engine.movements._room import table_numbers
from engine.movements._table_shapes import shapes
from engine.movements.cards._partnerships import Partnerships
from engine.seating import DrawRequest, Seating, Table

_SHORT = {len(layout.seats): layout for layout in (THREE, TWO)}
_SEATS_TRIED = 24
_WRONG_TABLE = 1000
_EMPTY = 0


@dataclass(frozen=True)
class Claims:
    """Who should make way in one round."""

    turn: Callable[[int], tuple[float, ...]]
    """Lowest for whoever should be next to sit out."""
    bumps: Mapping[int, int]
    """By newcomer, the player whose seat their own printed bump card gives them."""


class RoundMender:
    def __init__(
        self, request: DrawRequest, number: int, partnerships: Partnerships, claims: Claims
    ) -> None:
        self._format = request.format
        self._fixed = request.wishes.fixed_tables
        self._number = number
        self._partnerships = partnerships
        self._claims = claims
        self._size = len(request.format.layout.seats)
        printed, present = request.printed[number], set(request.attendance[number - 1])
        told = printed.present
        self._moves_allowed = len(told ^ present)
        self._newcomers = sorted(present - told, key=claims.turn)
        self._idle = sorted(present.intersection(printed.out), key=claims.turn, reverse=True)
        self._seats = {
            table.number: [p if p in present else _EMPTY for p in table.players]
            + [_EMPTY] * (self._size - len(table.players))
            for table in printed.tables
        }

    def mend(self, *, more_bumps: bool) -> Seating:
        """With `more_bumps`, giving a table to someone who was to sit out counts as no move."""
        self._close_tables()
        self._fill_gaps()
        layouts, out = shapes(len(self._idle) + len(self._newcomers), self._format)
        if not more_bumps:
            self._moves_allowed -= max(0, len(self._idle) - out)
        bumped = self._bump()
        # Those who were told to sit out still do. Any others are first in line for a table.
        waiting = [*self._newcomers, *sorted(bumped, key=self._claims.turn, reverse=True)]
        line = iter([*waiting, *self._idle])
        wanted = (self._fixed[player] for player in waiting if player in self._fixed)
        numbers = table_numbers(len(layouts), wanted, taken=self._seats)
        for number, layout in zip(numbers, layouts, strict=True):
            self._seats[number] = list(islice(line, len(layout.seats)))
        tables = (self._table(number, seats) for number, seats in sorted(self._seats.items()))
        return Seating(tuple(tables), tuple(sorted(line)))

    def _close_tables(self) -> None:
        """Close the emptiest tables if they cannot play, or their people can fill the others."""
        gaps = sum(seats.count(_EMPTY) for seats in self._seats.values())
        for number in sorted(self._seats, key=self._emptiest_first):
            people = list(filter(None, self._seats[number]))
            unfilled = gaps - len(self._idle) - len(self._newcomers)
            if unfilled <= 0:
                break
            plays_short = self._format.layout == FOUR and len(people) > 1
            too_many = unfilled < self._size or len(people) > self._moves_allowed
            if plays_short and (too_many or self._has_fixed_player(number)):
                continue
            gaps -= self._seats.pop(number).count(_EMPTY)
            self._idle = [*people, *self._idle]
            self._moves_allowed -= len(people)

    def _emptiest_first(self, number: int) -> tuple[int, int]:
        return -self._seats[number].count(_EMPTY), -number

    def _has_fixed_player(self, number: int) -> bool:
        return any(player in self._fixed for player in self._seats[number])

    def _fill_gaps(self) -> None:
        for gaps in range(self._size, 0, -1):
            for number, seats in self._seats.items():
                if seats.count(_EMPTY) == gaps and (self._newcomers or self._idle):
                    self._fill_seat(number, seats)
        self._seats = {number: seats for number, seats in self._seats.items() if any(seats)}

    def _fill_seat(self, number: int, seats: list[int]) -> None:
        at = seats.index(_EMPTY)
        line = self._newcomers or self._idle
        player = _first_best(line, lambda p: self._cost(number, at, p)) or line[0]
        line.remove(player)
        stays_short = self._format.short_tables and seats.count(_EMPTY) > 1
        if stays_short and line is self._newcomers and self._moves_allowed > 0:
            # Else a newcomer would be at a short table every round.
            player = self._take_seat(player)
        seats[at] = player

    def _bump(self) -> list[int]:
        bumping = self._newcomers[: max(0, self._moves_allowed)]
        del self._newcomers[: len(bumping)]
        return [self._take_seat(newcomer) for newcomer in sorted(bumping)]

    def _take_seat(self, newcomer: int) -> int:
        """Returns who makes way, which is the newcomer when it is their turn."""
        turn, wanted = self._claims.turn, self._claims.bumps.get(newcomer)
        if wanted == newcomer:
            return newcomer
        seats = self._seats_to_take
        home = self._fixed.get(newcomer) if self._fixed.get(newcomer) in self._seats else None
        line = chain([wanted] if wanted in seats else [], seats)
        open_ = (player for player in line if home in (None, seats[player][0]))
        player = _first_best(open_, lambda player: self._cost(*seats[player], newcomer))
        if player is None or (player != wanted and turn(newcomer)[0] < turn(player)[0]):
            return newcomer
        number, at = seats.pop(player)
        self._seats[number][at] = newcomer
        self._moves_allowed -= 1
        return player

    @cached_property
    def _seats_to_take(self) -> dict[int, tuple[int, int]]:
        """The table and seat of each who could make way, in turn."""
        seats = {
            player: (number, at)
            for number, players in self._seats.items()
            if all(players)
            for at, player in enumerate(players)
            if player not in self._fixed
        }
        return {player: seats[player] for player in sorted(seats, key=self._claims.turn)}

    def _cost(self, number: int, at: int, player: int) -> int:
        seats = self._seats[number].copy()
        seats[at] = player
        cost = _WRONG_TABLE * (self._fixed.get(player, number) != number)
        if all(seats):
            cost += self._partnerships.cost(self._number, self._table(number, seats))
        return cost

    def _table(self, number: int, seats: Sequence[int]) -> Table:
        players = tuple(filter(None, seats))
        layout = self._format.layout
        if len(players) < self._size:
            return Table(number, players, _SHORT.get(len(players), layout))
        return self._partnerships.best_sides(self._number, Table(number, players, layout))


def _first_best(players: Iterable[int], cost: Callable[[int], int]) -> int | None:
    """The first who costs nothing, or else the cheapest of the first few."""
    costs = {}
    for player in islice(players, _SEATS_TRIED):
        costs[player] = cost(player)
        if not costs[player]:
            break
    return min(costs, key=costs.__getitem__, default=None)
