"""A whole schedule as counts of who has met whom, kept up to date as seats are swapped."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

from engine.layout import Layout
from engine.movements.mixer import _costs
from engine.movements.mixer._costs import Costs, Goal
from engine.movements.mixer._placing import seats_in
from engine.movements.mixer._room import Room, Rounds
from engine.seating import Seating

Mate = tuple[int, int, list[int], list[int]]
"""Another seat at the table, its step in a record, and the energies of joining and leaving it."""


@dataclass(frozen=True)
class Seats:
    """A round's seats, numbered straight through its tables. Each list is by seat."""

    table: list[range]
    side: list[range]
    mates: list[tuple[Mate, ...]]


@dataclass
class Round:
    """A round that may change. Players are their places in `Room.everyone`."""

    seats: Seats
    player: list[int]
    seat: list[int]
    """By player; -1 for one who is not playing."""
    home: list[int]
    """By player, the printed seat; -1 for one who has none to lose."""
    tied: dict[int, range]
    """The only seats open to players who have a wish."""


class Board:
    def __init__(self, room: Room, rounds: Rounds, free: Collection[int], printed: Rounds) -> None:
        self.room = room
        self._given = rounds
        self._index = {player: index for index, player in enumerate(room.everyone)}
        marked = list(self._marked_pairs())
        most_marks = 0 if room.second_colour is None else _costs.SAME_COLOUR
        for _, _, mark in marked:
            most_marks |= mark
        self.costs = Costs(len(rounds), most_marks)
        self.records = self._blank_records()
        for a, b, mark in marked:
            self._count(a, b, mark * self.costs.mark_step)
        self._shapes: dict[tuple[str, ...], Seats] = {}
        self._totals = dict.fromkeys(self.costs.joining, 0)
        self._met: set[tuple[int, int]] = set()
        for number, seating in rounds.items():
            if number not in free:
                self._count_round(seating)
        self._opposed_already = self.most_opposed()
        for number in free:
            self._count_round(rounds[number])
        self.rounds = {number: self._round(number, printed.get(number)) for number in free}

    def _marked_pairs(self) -> Iterator[tuple[int, int, int]]:
        index, wishes = self._index, self.room.request.wishes
        for a, b in wishes.never:
            if a < b and a in index and b in index:
                yield index[a], index[b], _costs.NEVER_PARTNERS
        tables: dict[int, list[int]] = {}
        for player in wishes.fixed_tables.keys() & index.keys():
            tables.setdefault(wishes.fixed_tables[player], []).append(index[player])
        for players in tables.values():
            yield from ((a, b, _costs.SAME_TABLE) for a, b in combinations(players, 2))

    def _blank_records(self) -> list[list[int]]:
        colours = [self.room.colour(player) for player in self.room.everyone]
        mark = 0 if self.room.second_colour is None else _costs.SAME_COLOUR * self.costs.mark_step
        rows = [[mark if colour == own else 0 for colour in colours] for own in (False, True)]
        return [rows[own].copy() for own in colours]

    def _count(self, a: int, b: int, step: int) -> None:
        self.records[a][b] = self.records[b][a] = self.records[a][b] + step

    def _count_round(self, seating: Seating) -> None:
        players = [self._index[player] for player in seating.seated]
        for seat, mates in enumerate(self._seats(seating).mates):
            for other, step, _, _ in mates:
                a, b = players[seat], players[other]
                if a < b:
                    self._count(a, b, step)
                    self._totals[step] += 1
                    self._met.add((a, b))

    def _seats(self, seating: Seating) -> Seats:
        shape = tuple(table.layout.name for table in seating.tables)
        if shape not in self._shapes:
            self._shapes[shape] = seats = Seats([], [], [])
            for table in seating.tables:
                self._add_table(seats, table.layout)
        return self._shapes[shape]

    def _add_table(self, seats: Seats, layout: Layout) -> None:
        costs, sides = self.costs, len(layout.sides)
        table = range(len(seats.table), len(seats.table) + len(layout.seats))
        for place, seat in enumerate(table):
            side = table[place % sides :: sides]
            steps = {o: costs.partner_step if o in side else costs.opponent_step for o in table}
            del steps[seat]
            seats.table.append(table)
            seats.side.append(side)
            seats.mates.append(
                tuple(
                    (o, step, costs.joining[step], costs.leaving[step]) for o, step in steps.items()
                )
            )

    def _round(self, number: int, printed: Seating | None) -> Round:
        seating, index = self._given[number], self._index
        players = [index[player] for player in seating.seated]
        made = Round(self._seats(seating), players, [-1] * len(index), [-1] * len(index), {})
        for seat, player in enumerate(players):
            made.seat[player] = seat
        places = seats_in(seating)
        if printed:
            numbered = {place: seat for seat, place in enumerate(places.values())}
            for player, place in seats_in(printed).items():
                if player in places:
                    made.home[index[player]] = numbered.get(place, -1)
        for player, table in self.room.fixed(number).items():
            if player in places and places[player][0] == table:
                made.tied[index[player]] = made.seats.table[made.seat[index[player]]]
        for couple in self.room.couples(number):
            for player in (index[player] for player in couple if player in places):
                made.tied[player] = made.seats.side[made.seat[player]]
        return made

    def goal(self) -> Goal:
        people = len(self.records)
        pairs = possible_partners = max(1, comb(people, 2))
        if self.room.second_colour is not None:
            second = sum(map(self.room.colour, self.room.everyone))
            possible_partners = second * (people - second) or pairs
        partnered, opposed = self._totals.values()
        return Goal(
            fewest_partnered=partnered // possible_partners,
            most_partnered=-(-partnered // possible_partners),
            most_opposed=max(self._opposed_already, -(-opposed // pairs)),
            crowded=partnered + opposed > pairs,
        )

    def pairs(self, goal: Goal) -> list[tuple[int, int]]:
        """Every pair that may be at fault."""
        if goal.crowded or goal.fewest_partnered:
            return list(combinations(range(len(self.records)), 2))
        records, once = self.records, self.costs.opponent_step
        return sorted(pair for pair in self._met if records[pair[0]][pair[1]] != once)

    def most_opposed(self) -> int:
        """The most times that any two are opposed, unless they asked to share a table."""
        records = map(self.costs.read, {self.records[a][b] for a, b in self._met})
        return max(
            (times for marks, _, times in records if not marks & _costs.SAME_TABLE), default=0
        )

    def swap(self, round: Round, one: int, other: int) -> tuple[int, list[tuple[int, int]]]:
        """Swap two seats. Returns the change in rank, and the pairs whose records changed."""
        records, rank = self.records, self.costs.rank
        player, mates = round.player, round.seats.mates
        x, y = player[one], player[other]
        change = _costs.MOVE * moves_added(round, one, other)
        changed = []
        for seat, leaver, joiner in (one, x, y), (other, y, x):
            for mate, step, _, _ in mates[seat]:
                stayer = player[mate]
                if stayer != joiner:
                    row = records[stayer]
                    left, joined = row[leaver], row[joiner]
                    change += rank[left - step] - rank[left] + rank[joined + step] - rank[joined]
                    row[leaver] = records[leaver][stayer] = left - step
                    row[joiner] = records[joiner][stayer] = joined + step
                    changed.append((stayer, leaver) if stayer < leaver else (leaver, stayer))
                    changed.append((stayer, joiner) if stayer < joiner else (joiner, stayer))
        player[one], player[other] = y, x
        round.seat[x], round.seat[y] = other, one
        self._met.update(changed)
        return change, changed

    def seatings(self) -> Rounds:
        rounds = dict(self._given)
        for number, round in self.rounds.items():
            players = (self.room.everyone[index] for index in round.player)
            tables = tuple(
                replace(table, players=tuple(next(players) for _ in table.players))
                for table in rounds[number].tables
            )
            rounds[number] = replace(rounds[number], tables=tables)
        return rounds


def moves_added(round: Round, one: int, other: int) -> int:
    """How many more players would be away from their printed seats after a swap."""
    x, y = round.home[round.player[one]], round.home[round.player[other]]
    return (x == one) + (y == other) - (x == other) - (y == one)
