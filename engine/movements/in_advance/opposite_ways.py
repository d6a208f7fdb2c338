"""Red cards go up a table each round and white cards down, and red partners white.

Red sits North and East. Somebody back from a sit-out takes the place of somebody going out, so
when those two differ in color, one round is played in the other color's seat.
"""

from collections.abc import Collection
from dataclasses import replace

from engine.layout import FOUR
from engine.movements._teams import second_color
from engine.movements._words import in_rounds
from engine.movements.in_advance._round_builder import RoundBuilder
from engine.movements.in_advance.compass import moved
from engine.seating import UNDRAWN, Draw, DrawRequest, Seating

_STEPS = (1, 1, -1, -1)
_WHITE_SEATS = (2, 3)


def draw(request: DrawRequest) -> Draw:
    builder, white = RoundBuilder(request), second_color(request)
    partnered: set[tuple[int, int]] = set()
    repeating: list[int] = []

    def seat(number: int) -> Seating:
        # Kept rounds do not pass through here, so after one, go over them all.
        for earlier in builder.rounds if number - 1 in request.kept else builder.rounds[-1:]:
            partnered.update(earlier.partnerships)
        pattern = request.printed.get(1, UNDRAWN)
        if number > 1:
            pattern = moved(builder.rounds[-1], _STEPS)
        seating = _by_color(builder.fit(number, pattern), white)
        seating = builder.grant_wishes(number, _with_new_partners(seating, partnered))
        if partnered.intersection(seating.partnerships):
            repeating.append(number)
        return seating

    rounds = builder.walk(seat)
    warning = f"Some partners repeat {in_rounds(repeating)}. The mixer would avoid that."
    return Draw(rounds, (warning,) if repeating else ())


def _by_color(seating: Seating, white: Collection[int]) -> Seating:
    """Exchange red players in white seats with white players in red ones."""
    misplaced: dict[bool, list[int]] = {True: [], False: []}
    for table in seating.tables:
        for at, player in enumerate(table.players if table.layout == FOUR else ()):
            if (player in white) != (at in _WHITE_SEATS):
                misplaced[player in white].append(player)
    swaps = dict(zip(misplaced[True], misplaced[False], strict=False))
    return seating.with_stand_ins(swaps | {other: one for one, other in swaps.items()})


def _with_new_partners(seating: Seating, partnered: set[tuple[int, int]]) -> Seating:
    """The two white cards at a table change seats if that repeats fewer partners."""
    tables = []
    for table in seating.tables:
        ways = [table]
        if table.layout == FOUR:
            north, east, south, west = table.players
            ways.append(replace(table, players=(north, east, west, south)))
        tables.append(min(ways, key=lambda way: len(partnered.intersection(way.partnerships))))
    return replace(seating, tables=tuple(tables))
