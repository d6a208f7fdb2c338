"""What each table's sign tells people to do when a round ends.

`tables` is the number of full tables, or None on signs that are printed before it is known.
"""

from collections.abc import Mapping
from functools import partial

from engine.layout import FOUR
from engine.movements._movement import Sign
from engine.seating import Format, Signs
from engine.words import counted


def winners_move(format: Format, table: int, tables: int | None) -> str:
    return _one_side_moves(format, table, tables, step=1, losers=format.losers_move)


def ladder(format: Format, table: int, tables: int | None) -> str:
    return _one_side_moves(format, table, tables, step=-1, losers=table == 1)


def winners_split(format: Format, table: int, tables: int | None) -> str:
    if tables is not None and tables <= 1:
        return _everyone_stays(format)
    up, down = _goal(table, 1, tables), _goal(table, -1, tables)
    return (
        f"The winner in the North or East seat goes {up}. The other winner goes {down}. "
        f"Losers stay.{_change(format)}"
    )


def opposite_ways(format: Format, table: int, tables: int | None) -> str:
    if tables is not None and tables <= 1:
        return _everyone_stays(format)
    up, down = _goal(table, 1, tables), _goal(table, -1, tables)
    return f"Red cards go {up}. White cards go {down}. Red partners white."


def compass(format: Format, table: int, tables: int | None) -> str:
    moves = ["North stays."]
    for seat, step in zip(("East", "South", "West"), format.compass_steps, strict=True):
        stays = not (step if tables is None else step % max(tables, 1))
        moves.append(f"{seat} stays." if stays else f"{seat} goes {_goal(table, step, tables)}.")
    return " ".join(moves)


def free(format: Format, table: int, tables: int | None) -> str:
    return _FREE[format.signs][1](format, table, tables)


def name_colors(format: Format) -> bool:
    """Whether the signs of a room that seats itself speak of red and white cards."""
    return format.signs is Signs.OPPOSITE_WAYS or (
        format.signs is Signs.WINNERS_SPLIT and format.layout == FOUR
    )


def _split_by_color(format: Format, table: int, tables: int | None) -> str:
    if format.layout != FOUR or (tables is not None and tables <= 1):
        return _one_side_moves(format, table, tables, step=1, losers=False)
    up, down = _goal(table, 1, tables), _goal(table, -1, tables)
    return (
        f"The winner with the red card goes {up}. The winner with the white card goes {down}. "
        "Losers stay. Everyone changes partner, and red partners white."
    )


def _anywhere(format: Format, table: int, tables: int | None) -> str:
    return "Sit at any table" + (", with a new partner." if format.layout.has_partners else ".")


def _one_side_moves(
    format: Format, table: int, tables: int | None, *, step: int, losers: bool
) -> str:
    if tables is not None and tables <= 1:
        return _everyone_stays(format)
    go, stay = ("Losers", "Winners") if losers else ("Winners", "Losers")
    return f"{go} go {_goal(table, step, tables)}. {stay} stay.{_change(format)}"


def _everyone_stays(format: Format) -> str:
    return f"Everyone stays at this table.{_change(format)}"


def _change(format: Format) -> str:
    return " Everyone changes partner." if format.layout.has_partners else ""


def _goal(table: int, step: int, tables: int | None) -> str:
    if tables is not None:
        return f"to table {(table - 1 + step) % max(tables, 1) + 1}"
    goal = table + step
    if step == 1:
        return f"to table {goal} (or table 1, if this is the last)"
    if step > 1:
        return f"up {counted(step, 'table')} (table 1 follows the last)"
    if goal < 0:
        return f"down {counted(-step, 'table')} (the last table comes before table 1)"
    return f"to table {goal}" if goal else "to the last table"


_FREE: Mapping[Signs, tuple[str, Sign]] = {
    Signs.WINNERS_MOVE: ("Winners move on a table", partial(_one_side_moves, step=1, losers=False)),
    Signs.LOSERS_MOVE: ("Losers move on a table", partial(_one_side_moves, step=1, losers=True)),
    Signs.LADDER: ("Winners climb toward the head table", ladder),
    Signs.WINNERS_SPLIT: ("Winners split: red goes up a table, white down", _split_by_color),
    Signs.OPPOSITE_WAYS: ("Everyone moves: red cards up a table, white down", opposite_ways),
    Signs.COMPASS: ("North stays, and the other seats move by set steps", compass),
    Signs.ANYWHERE: ("Sit anywhere", _anywhere),
}

SIGN_LABELS: Mapping[Signs, str] = {signs: _FREE[signs][0] for signs in Signs}
