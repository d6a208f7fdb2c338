"""Fitting people to tables while moving as few of them as possible."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from engine.layout import Layout
from engine.seating import Table, Wishes

_Seat = tuple[int, int]
"""A table's number and a position at it."""

# A wheelchair matters more than a feud, and a feud more than a first partner.
_WRONG_TABLE = 1000
_WRONG_PARTNER = 10
_APART = 1
_CLAIM = 5
_APART_AT_FIRST = 50
"""Couples are seated before feuds are settled, since a feud is settled by almost any swap."""


def table_numbers(count: int, wanted: Iterable[int], taken: Collection[int] = ()) -> list[int]:
    """`count` free numbers in order: those wanted as far as they go, then the lowest."""
    numbers = dict.fromkeys(chain(wanted, range(1, count + len(taken) + 1)))
    return sorted([number for number in numbers if number not in taken][:count])


def tables_wanted(wishes: Wishes, players: Iterable[int]) -> list[int]:
    fixed = wishes.fixed_tables
    return sorted({fixed[player] for player in fixed.keys() & players})


def refit(
    before: Iterable[Table], plan: Mapping[int, Layout], players: Sequence[int]
) -> list[Table]:
    """Seat `players` at the planned tables: where they were if they can be, else in the gaps."""
    playing = set(players)
    was = {
        table.number: table.players for table in before if plan.get(table.number) == table.layout
    }
    staying = playing.intersection(chain.from_iterable(was.values()))
    others = (player for player in players if player not in staying)
    return [
        Table(
            number,
            tuple(
                player if player in staying else next(others)
                for player in was.get(number, (0,) * len(layout.seats))
            ),
            layout,
        )
        for number, layout in plan.items()
    ]


def grant_wishes(tables: list[Table], wishes: Wishes, *, first_round: bool) -> list[Table]:
    """Swap seats until no further swap would grant another wish."""
    if wishes == Wishes():
        return tables
    room = _Room(tables, wishes, first_round)
    before = room.total_cost()
    room.settle(_APART_AT_FIRST)
    room.settle(_APART)
    return room.tables() if room.total_cost() < before else tables


class _Room:
    def __init__(self, tables: list[Table], wishes: Wishes, first_round: bool) -> None:
        self._layouts = {table.number: table.layout for table in tables}
        self._players = {table.number: list(table.players) for table in tables}
        self._seat = {p: (t.number, at) for t in tables for at, p in enumerate(t.players)}
        self._fixed = {p: t for p, t in wishes.fixed_tables.items() if t in self._players}
        self._never = wishes.never
        self._apart = _APART
        self._mate: dict[int, int] = {}
        for a, b in wishes.partners_first if first_round else ():
            if a in self._seat and b in self._seat and not {a, b} & self._mate.keys():
                self._mate[a], self._mate[b] = b, a
        wishing = {*self._fixed, *self._mate, *chain(*wishes.never_partners)}
        self._wishing = sorted(self._seat.keys() & wishing)

    def tables(self) -> list[Table]:
        return [Table(n, tuple(ps), self._layouts[n]) for n, ps in self._players.items()]

    def total_cost(self) -> int:
        return sum(map(self._cost, self._wishing))

    def settle(self, apart: int) -> None:
        self._apart = apart
        improved = True
        while improved:
            improved = False
            for player in filter(self._cost, self._wishing):
                here = self._seat[player]
                improved |= any(self._try(here, there) for there in self._seats_for(player))

    def _seats_for(self, player: int) -> Iterator[_Seat]:
        table = self._seat[player][0]
        likely = [self._fixed.get(player, table), self._seat[self._mate.get(player, player)][0]]
        for number in chain(likely, self._players):
            for at in range(len(self._players[number])):
                yield number, at

    def _try(self, here: _Seat, there: _Seat) -> bool:
        touched = [p for number in {here[0], there[0]} for p in self._players[number]]
        before = sum(map(self._cost, touched))
        self._swap(here, there)
        if sum(map(self._cost, touched)) < before:
            return True
        self._swap(here, there)
        return False

    def _swap(self, here: _Seat, there: _Seat) -> None:
        one, other = self._players[here[0]][here[1]], self._players[there[0]][there[1]]
        self._players[here[0]][here[1]], self._players[there[0]][there[1]] = other, one
        self._seat[one], self._seat[other] = there, here

    def _cost(self, player: int) -> int:
        number, at = self._seat[player]
        sides = len(self._layouts[number].sides)
        side = self._players[number][at % sides :: sides]
        cost = _WRONG_TABLE * (self._fixed.get(player, number) != number)
        cost += _WRONG_PARTNER * sum((player, other) in self._never for other in side)
        mate = self._mate.get(player, player)
        if mate not in side:
            # Somebody whose partner cannot move has the better claim to that table.
            cost += self._apart * (self._fixed.get(mate, number) != number) * _CLAIM
            # Reaching the same table is half way there.
            cost += self._apart * (1 if self._seat[mate][0] == number and len(side) > 1 else 2)
        return cost
