"""North stays, and each other seat moves by its own fixed step.

Somebody coming back from a sit-out or a short table takes the seat of somebody going there.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import gcd

from engine.layout import FOUR
from engine.movements.in_advance._round_builder import RoundBuilder
from engine.seating import UNDRAWN, Draw, DrawRequest, Seating, Table
from engine.words import counted


def draw(request: DrawRequest) -> Draw:
    builder = RoundBuilder(request)
    steps = (0, *request.format.compass_steps)

    def seat(number: int) -> Seating:
        pattern = (
            moved(builder.rounds[-1], steps) if number > 1 else request.printed.get(1, UNDRAWN)
        )
        seating = _anchored(builder.fit(number, pattern), request.wishes.fixed_tables)
        return builder.grant_wishes(number, seating)

    rounds = builder.walk(seat)
    return Draw(rounds, tuple(_warnings(request, rounds, steps)))


def moved(seating: Seating, steps: Sequence[int]) -> Seating:
    """The full tables after each seat has moved by its step."""
    ring = [table for table in seating.tables if table.layout == FOUR]
    return Seating(
        tuple(
            Table(
                table.number,
                tuple(ring[(at - step) % len(ring)].players[s] for s, step in enumerate(steps)),
            )
            for at, table in enumerate(ring)
        )
    )


def _anchored(seating: Seating, fixed: Mapping[int, int]) -> Seating:
    """People who cannot move sit North, where the steps leave them alone."""
    seats = {table.number: list(table.players) for table in seating.tables}
    where = {p: (number, at) for number, ps in seats.items() for at, p in enumerate(ps)}
    for player, wanted in sorted(fixed.items()):
        if player in where and wanted in seats and fixed.get(north := seats[wanted][0]) != wanted:
            number, at = where[player]
            seats[number][at], seats[wanted][0] = north, player
            where[north], where[player] = (number, at), (wanted, 0)
    tables = (replace(table, players=tuple(seats[table.number])) for table in seating.tables)
    return replace(seating, tables=tuple(tables))


def _warnings(
    request: DrawRequest, rounds: Sequence[Seating], steps: Sequence[int]
) -> Iterator[str]:
    tables = sum(table.layout == FOUR for table in rounds[-1].tables)
    north, east, south, west = steps

    def comes_round(*gaps: int) -> int:
        return min(tables // gcd(tables, gap) for gap in gaps)

    if not tables:
        return
    room = f"With {counted(tables, 'table')}, these steps"
    advice = "Try other steps, fewer rounds or the mixer."
    partners = comes_round(south - north, west - east)
    opponents = comes_round(east - north, west - north, east - south, west - south)
    if repeats := _repeat_partners(request, rounds):
        if partners < len(rounds):
            yield f"{room} repeat partners after {counted(partners, 'round')}. {advice}"
        else:
            yield (
                f"Sit-outs and other changes of seat repeat {counted(repeats, 'partnership')}. "
                "The mixer would avoid that."
            )
    elif opponents < len(rounds):
        yield f"{room} repeat opponents after {counted(opponents, 'round')}. {advice}"


def _repeat_partners(request: DrawRequest, rounds: Sequence[Seating]) -> int:
    seen: set[tuple[int, int]] = set()
    repeats = 0
    for number, seating in enumerate(rounds, 1):
        pairs = set(seating.partnerships)
        if number not in request.kept:
            repeats += len(pairs & seen)
        seen |= pairs
    return repeats
