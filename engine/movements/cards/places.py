"""Where a card sends its holder, and what the desk must say when that changes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.layout import FOUR, TWO, seat_label
from engine.seating import Seating, Table
from engine.words import listed


@dataclass(frozen=True)
class Place:
    """One round on one card."""

    table: int | None = None
    """None for a sit-out."""
    seat: str = ""
    bumps: int | None = None
    """On a bump card, the number of the player whose seat this is, and who sits out."""
    out_with: tuple[int, ...] = ()
    """The head counts at which somebody with a bump card takes this seat."""


@dataclass(frozen=True)
class SeatChange:
    round: int
    player: int
    was: Place | None
    """None for a newcomer."""
    now: Place

    @property
    def other_table(self) -> bool:
        """Whether it is more than a change of seat at the same table."""
        return self.was is None or self.was.table != self.now.table


def places(seating: Seating) -> dict[int, Place]:
    seated = {
        player: Place(table.number, seat)
        for table in seating.tables
        for player, seat in zip(table.players, table.layout.seats, strict=True)
    }
    return seated | dict.fromkeys(seating.out, Place())


def seat_changes(
    before: Mapping[int, Seating], after: Mapping[int, Seating]
) -> tuple[SeatChange, ...]:
    """Everyone whose place differs, in the rounds that both have. Leavers are not listed."""
    changes = []
    for number in sorted(before.keys() & after.keys()):
        if before[number] != after[number]:
            was = places(before[number])
            changes += [
                SeatChange(number, player, was.get(player), now)
                for player, now in places(after[number]).items()
                if was.get(player) != now
            ]
    return tuple(changes)


def change_lines(
    before: Mapping[int, Seating], after: Mapping[int, Seating], name: Callable[[int], str]
) -> tuple[str, ...]:
    """A line to read out for each round that differs."""
    changes = {n: list(each) for n, each in groupby(seat_changes(before, after), lambda c: c.round)}
    lines = []
    for number in sorted(before.keys() & after.keys()):
        said = list(_sentences(before[number], after[number], changes.get(number, []), name))
        if said:
            lines.append(f"Round {number}: {' '.join(said)}")
    return tuple(lines)


def _sentences(
    before: Seating, after: Seating, changes: Sequence[SeatChange], name: Callable[[int], str]
) -> Iterator[str]:
    by_table = defaultdict(list)
    for change in changes:
        by_table[change.now.table].append(change)
    old = {table.number: table for table in before.tables}
    for table in after.tables:
        yield from _at_table(old.get(table.number), table, by_table[table.number], name)
    if out := [name(change.player) for change in by_table[None]]:
        yield f"{listed(out)} {'sits' if len(out) == 1 else 'sit'} out."


def _at_table(
    old: Table | None, table: Table, changes: Sequence[SeatChange], name: Callable[[int], str]
) -> Iterator[str]:
    if coming := [change for change in changes if change.other_table]:
        who = listed(f"{name(change.player)} ({seat_label(change.now.seat)})" for change in coming)
        yield f"{who} {'goes' if len(coming) == 1 else 'go'} to table {table.number}."
    had = len(old.players if old else FOUR.seats)
    if len(table.players) < had and not table.layout.has_partners:
        if coming or old:
            yield f"Table {table.number} plays {'two' if table.layout == TWO else 'three'}-handed."
    elif shifted := [change for change in changes if not change.other_table]:
        seats = (f"{name(change.player)} sits {seat_label(change.now.seat)}" for change in shifted)
        yield f"At table {table.number}, {listed(seats)}."
