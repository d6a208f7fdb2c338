"""Whose turn it is to sit out, or to play at a short table.

Nobody has another turn until everyone present has had as many. A late arrival is credited with the
turns that everyone else has had, and joins the back of the queue.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from engine.movements._seeded_random import SeededRandom
from engine.movements.mixer._room import Room, Rounds
from engine.seating import UNDRAWN, Seating

Turns = list[list[int]]
"""The players at each short table, or else one list of those who sit out."""

_SHORTLIST = 40


def allot(room: Room, settled: Rounds, hints: Rounds, rng: SeededRandom) -> dict[int, Turns]:
    """The turns of every round. Those of `settled` rounds stand, and `hints` break ties."""
    queue = _Queue(room, settled, hints, rng)
    return {number: queue.serve(number) for number in room.present}


def turns_in(room: Room, seating: Seating) -> Turns:
    short = [list(table.players) for table in seating.tables if len(table.players) < room.full_size]
    return sorted(short, key=len)[::-1] or [list(seating.out)]


def unevenness(room: Room, turns: dict[int, Turns]) -> int:
    """By how much more than one somebody has more turns than another who was there as much."""
    counts = Counter(player for groups in turns.values() for player in _flat(groups))
    attended: dict[int, int] = defaultdict(int)
    for number, people in room.present.items() if counts else ():
        for player in people:
            attended[player] += 1 << number
    levels = {(rounds, counts[player]) for player, rounds in attended.items()}
    gaps = (
        more - fewer - 1
        for some, more in levels
        if more > 1
        for others, fewer in levels
        if not some & ~others
    )
    return max(0, max(gaps, default=0))


def back_to_back(room: Room, turns: dict[int, Turns]) -> int:
    if room.everyone_plays:
        return 0
    outs = [set(_flat(turns[number])) for number in room.present]
    return sum(len(earlier & later) for earlier, later in pairwise(outs))


def _flat(groups: Iterable[Iterable[int]]) -> list[int]:
    return [player for group in groups for player in group]


class _Queue:
    def __init__(self, room: Room, settled: Rounds, hints: Rounds, rng: SeededRandom) -> None:
        self.room, self.hints, self.rng = room, hints, rng
        self.turns = {number: turns_in(room, seating) for number, seating in settled.items()}
        self.had: dict[int, int] = {}
        self.latest: dict[int, int] = {}
        self.late: set[int] = set()
        self.credit = 0
        self.promised = Counter(_flat(map(_flat, self.turns.values())))
        self.hinted = {number: _flat(turns_in(room, hint)) for number, hint in hints.items()}
        self.at_two: Counter[int] = Counter()
        self.company: dict[int, list[tuple[int, ...]]] = defaultdict(list)
        for seating in settled.values() if room.everyone_plays else ():
            self._note_company(table.players for table in seating.tables)

    def serve(self, number: int) -> Turns:
        self._welcome(number)
        if number in self.turns:
            self.promised.subtract(_flat(self.turns[number]))
        else:
            self.turns[number] = self._choose(number)
        for group in self.turns[number]:
            for player in group:
                self.had[player] += 1
                self.latest[player] = number
                self.at_two[player] += len(group) == 2
        return self.turns[number]

    def _welcome(self, number: int) -> None:
        people = self.room.present[number]
        fewest = min((self.had[player] for player in people if player in self.had), default=0)
        self.credit = max(self.credit, fewest)
        for player in people:
            if player not in self.had:
                self.had[player] = self.credit
                if number > 1:
                    self.late.add(player)

    def _choose(self, number: int) -> Turns:
        layouts, out = self.room.shapes(number)
        sizes = [len(layout.seats) for layout in layouts if len(layout.seats) < self.room.full_size]
        if sizes:
            return self._short_tables(number, sizes)
        if not out:
            return [[]]
        standing = self._standing(number, out)
        resting = _flat(self.turns.get(number - 1, ())) + _flat(self.turns.get(number + 1, ()))
        line = sorted(standing, key=lambda player: (player in resting, standing[player]))
        return [self._next_in(line, out)]

    def _next_in(self, line: list[int], count: int) -> list[int]:
        """With two colours, as many of each as leave the full tables evenly matched."""
        if self.room.second_colour is None:
            return line[:count]
        first = [player for player in line if not self.room.colour(player)]
        second = [player for player in line if self.room.colour(player)]
        from_first = min(count, max(0, (len(first) - len(second) + count) // 2))
        return first[:from_first] + second[: count - from_first]

    def _standing(self, number: int, turns: int) -> dict[int, tuple[int, ...]]:
        """Everyone's place in the queue, the lowest first. Equals are in random order."""
        people = self.room.present[number]
        before = set(self.room.present.get(number - 1, people))
        couples = self.rng.shuffled(self.room.couples(number))
        couple = {player: rank for rank, pair in enumerate(couples, 1) for player in pair}
        keenness = self._keenness(number)
        lately = max(0, number - 1 - len(people) // (2 * turns))
        return {
            player: (
                couple.get(player, 0),
                player not in before,
                self.had[player] + self.promised[player],
                player in self.late,
                keenness.get(player, 1),
                self.latest.get(player, 0) > lately,
            )
            for player in self.rng.shuffled(people)
        }

    def _keenness(self, number: int) -> dict[int, int]:
        """Lower for those whose turn now would disturb the hinted seats least."""
        here = set(self.room.present[number])
        keenness = {}
        for table in self.hints.get(number, UNDRAWN).tables:
            keenness.update(dict.fromkeys(table.players, 3 if here >= {*table.players} else 2))
        for later, players in self.hinted.items():
            if later > number:
                keenness.update(dict.fromkeys(players, 4))
        keenness.update(dict.fromkeys(self.hinted.get(number, ()), 0))
        return keenness

    def _short_tables(self, number: int, sizes: list[int]) -> Turns:
        standing = self._standing(number, sum(sizes))
        fixed = self.room.fixed(number)
        if self.room.second_colour is not None:
            line = sorted(standing, key=lambda player: (player in fixed, standing[player]))
            standing = {player: standing[player] for player in self._next_in(line, sum(sizes))}
        groups: Turns = []
        for size in reversed(sizes):
            group: list[int] = []
            while len(group) < size:
                for player in self._next_party(standing, fixed, group, size):
                    group.append(player)
                    del standing[player]
            groups.insert(0, group)
        self._note_company(map(tuple, groups))
        return groups

    def _next_party(
        self,
        standing: dict[int, tuple[int, ...]],
        fixed: dict[int, int],
        group: list[int],
        size: int,
    ) -> list[int]:
        """Who joins a short table next. People who share a fixed table can only come together."""

        def place(player: int) -> tuple[object, ...]:
            met = sum(other in table for table in self.company[player] for other in group)
            *due, keenness, _ = standing[player]
            return due, self.at_two[player] * (1 if size == 2 else -1), keenness, met

        line = sorted(standing, key=standing.__getitem__)
        line[:_SHORTLIST] = sorted(line[:_SHORTLIST], key=place)
        anchored = any(player in fixed for player in group)
        for player in line:
            if player not in fixed:
                return [player]
            party = [other for other in standing if fixed.get(other) == fixed[player]]
            if not anchored and len(group) + len(party) <= size:
                return party
        return line[:1]

    def _note_company(self, tables: Iterable[tuple[int, ...]]) -> None:
        for players in tables:
            for player in players:
                self.company[player].append(players)
