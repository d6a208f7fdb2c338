"""Seats, signs and cards that are known without any names."""

import zlib
from collections.abc import Collection, Sequence

from engine.movements import MOVEMENTS
from engine.seating import Format, Seating, Table
from tournament.reports.paper import Color, Evening, Player, Round, Station


def waiting_tables(seating: Seating, expected: Sequence[Table]) -> tuple[Table, ...]:
    """Those of the `expected` tables that an unfinished seating has yet to fill."""
    if seating.complete:
        return ()
    known = {table.number for table in seating.tables}
    return tuple(Table(t.number, (), t.layout) for t in expected if t.number not in known)


def next_move(format: Format, table: int, tables: int) -> str:
    """`tables` counts the full ones. Empty if cards tell."""
    movement = MOVEMENTS[format.movement]
    if movement.in_advance:
        ranged = movement.own_options(format).table_range or format.spares_bump
        return "" if ranged else movement.next_move(format, table, tables) or ""
    if movement.sets_own_length:
        return "The bracket shows who plays next, and the desk gives the table."
    known = tables if movement.draws_seats else None
    return movement.next_move(format, table, known) or "The desk gives each player’s next table."


def card_color(format: Format, number: int, white: Collection[int] = ()) -> Color | None:
    """With no `white` group chosen, it is the even numbers."""
    if not MOVEMENTS[format.movement].colored_cards(format):
        return None
    return Color.WHITE if (number in white if white else number % 2 == 0) else Color.RED


def numbered_evening(rounds: Sequence[Seating], format: Format | None = None) -> Evening:
    """An evening with no computer."""
    format, first = format or Format(), rounds[0].tables
    numbers = {n for each in rounds for n in (*each.seated, *each.out)}
    full = sum(table.layout == format.layout for table in first)
    shown = tuple(Round(n, each, waiting_tables(each, first)) for n, each in enumerate(rounds, 1))
    return Evening(
        title="Euchre night",
        players=tuple(Player(n, color=card_color(format, n)) for n in sorted(numbers)),
        rounds=shown,
        stations=tuple(
            Station(number, moving=next_move(format, number, full))
            for number in sorted({number for round_ in shown for number in round_.tables})
        ),
        draw=f"Draw {zlib.crc32(repr(rounds).encode()) & 0xFFFF:04X}",
    )
