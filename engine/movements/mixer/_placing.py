"""One round's first seating: wishes are met, and everyone else stays where the hint has them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, permutations

from engine.layout import Layout
from engine.movements._room import table_numbers
from engine.movements._seeded_random import SeededRandom
from engine.movements.mixer._room import Room
from engine.movements.mixer._turns import Turns
from engine.seating import Seating, Table

_Seat = tuple[int, str]
"""A table's number and the name of a seat."""


def place(room: Room, number: int, turns: Turns, hint: Seating, rng: SeededRandom) -> Seating:
    layouts, out = room.shapes(number)
    sitting_out = tuple(sorted(turns[0])) if out else ()
    floor = _Floor(room, number, layouts, [] if out else list(filter(None, turns)), hint)
    couples = [pair for pair in room.couples(number) if not {*pair} & {*sitting_out}]
    playing = [player for player in room.present[number] if player not in sitting_out]
    floor.seat_couples(pair for pair in couples if {*pair} & floor.fixed.keys())
    floor.seat_fixed(playing)
    floor.seat_couples(couples)
    wished = set(floor.seat_of)
    floor.seat_as_hinted(playing)
    floor.seat_the_rest(rng.shuffled(playing))
    if room.second_colour is not None:
        floor.mix_colours(wished)
    return Seating(tuple(floor.tables()), sitting_out)


def seats_in(seating: Seating) -> dict[int, _Seat]:
    return {
        player: (table.number, seat)
        for table in seating.tables
        for seat, player in zip(table.layout.seats, table.players, strict=True)
    }


class _Floor:
    def __init__(
        self, room: Room, number: int, layouts: list[Layout], short: Turns, hint: Seating
    ) -> None:
        self.room = room
        self.fixed = room.fixed(number)
        self.hinted = seats_in(hint)
        numbers = table_numbers(len(layouts), sorted(self.fixed.values()))
        self.layouts = dict.fromkeys(numbers, room.request.format.layout)
        self.short_table_of: dict[int, int] = {}
        for group in sorted(short, key=lambda group: not {*group} & self.fixed.keys()):
            table = self._table_to_shorten(group)
            self.layouts[table] = next(each for each in layouts if len(each.seats) == len(group))
            self.short_table_of.update(dict.fromkeys(group, table))
        self.short = set(self.short_table_of.values())
        self.seat_of: dict[int, _Seat] = {}
        self.player_at: dict[_Seat, int] = {}
        here = set(room.present[number])
        self.claimed = {seat for player, seat in self.hinted.items() if player in here}

    def _table_to_shorten(self, group: list[int]) -> int:
        """A table that holds none but the group's own fixed players, and where most of it was."""
        own = {self.fixed[player] for player in group if player in self.fixed}
        held = set(self.fixed.values())
        were = Counter(self.hinted[player][0] for player in group if player in self.hinted)
        free = (table for table in self.layouts if table not in self.short_table_of.values())
        return max(free, key=lambda table: (table in own, table not in held, were[table], table))

    def _is_open(self, seat: _Seat, player: int) -> bool:
        table, name = seat
        if table not in self.layouts or seat in self.player_at:
            return False
        allowed = self.short_table_of.get(player) == (table if table in self.short else None)
        return allowed and name in self.layouts[table].seats

    def _sit(self, player: int, seat: _Seat) -> None:
        self.seat_of[player], self.player_at[seat] = seat, player

    def _upset(self, player: int, seat: _Seat) -> int:
        """0 for the player's own seat, 1 for a spare one and 2 for somebody else's."""
        return 0 if self.hinted.get(player) == seat else 1 + (seat in self.claimed)

    def seat_couples(self, couples: Iterable[tuple[int, int]]) -> None:
        for a, b in couples:
            if a in self.seat_of or b in self.seat_of:
                continue
            fixed = [self.fixed[player] for player in (a, b) if player in self.fixed]
            near = [self.hinted[player][0] for player in (a, b) if player in self.hinted]
            for tables in [fixed] if fixed else [near, list(self.layouts)]:
                sides = list(islice(self._open_sides(tables, a, b), 8))
                if sides:
                    best = min(
                        sides, key=lambda two: self._upset(a, two[0]) + self._upset(b, two[1])
                    )
                    self._sit(a, best[0])
                    self._sit(b, best[1])
                    break

    def _open_sides(self, tables: list[int], a: int, b: int) -> Iterator[tuple[_Seat, _Seat]]:
        for table in filter(self.layouts.__contains__, tables):
            for side in self.layouts[table].sides:
                for one, other in permutations(side, 2):
                    if self._is_open((table, one), a) and self._is_open((table, other), b):
                        yield (table, one), (table, other)

    def seat_fixed(self, playing: list[int]) -> None:
        waiting = [p for p in playing if self.fixed.get(p) in self.layouts]
        self.seat_as_hinted(p for p in waiting if self.hinted.get(p, (0,))[0] == self.fixed[p])
        for player in waiting:
            seats = [(self.fixed[player], name) for name in self.layouts[self.fixed[player]].seats]
            seats = [seat for seat in seats if self._is_open(seat, player)]
            if seats and player not in self.seat_of:
                self._sit(player, min(seats, key=self.claimed.__contains__))

    def seat_as_hinted(self, players: Iterable[int]) -> None:
        for player in players:
            seat = self.hinted.get(player)
            if seat and player not in self.seat_of and self._is_open(seat, player):
                self._sit(player, seat)

    def seat_the_rest(self, players: list[int]) -> None:
        """In the order of their hinted seats, so that a table which has to move stays together."""
        spare: dict[int | None, list[list[_Seat]]] = {}
        for table, layout in self.layouts.items():
            seats = [(table, name) for name in layout.seats if (table, name) not in self.player_at]
            spare.setdefault(table if table in self.short else None, []).append(seats)
        vacancies = {
            kind: [seat for seats in sorted(tables, key=len) for seat in seats]
            for kind, tables in spare.items()
        }
        order = {player: rank for rank, player in enumerate(self.hinted)}
        waiting = [player for player in players if player not in self.seat_of]
        for player in sorted(waiting, key=lambda player: -order.get(player, -1)):
            self._sit(player, vacancies[self.short_table_of.get(player)].pop())

    def mix_colours(self, wished: set[int]) -> None:
        """Trade between sides of one colour and sides of the other for as long as both remain."""
        alike: tuple[list[int], list[int]] = [], []
        for table in self.tables():
            for side in table.sides:
                loose = [player for player in side if player not in wished]
                if loose and len({self.room.colour(player) for player in side}) == 1:
                    moved_anyway = min(loose, key=lambda p: self.hinted.get(p) == self.seat_of[p])
                    alike[self.room.colour(moved_anyway)].append(moved_anyway)
        for a, b in zip(*alike, strict=False):
            seat_a, seat_b = self.seat_of[a], self.seat_of[b]
            self._sit(a, seat_b)
            self._sit(b, seat_a)

    def tables(self) -> Iterator[Table]:
        for table, layout in self.layouts.items():
            yield Table(table, tuple(self.player_at[table, name] for name in layout.seats), layout)
