"""The long form that results sheets and charts share: a round, a table and its seats in a row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.layout import LAYOUTS, Layout
from tournament import limits
from tournament.errors import RefusedError
from tournament.exchange.tables.cells import (
    means_blank,
    means_out,
    round_in_title,
    spellings,
    squeezed,
    whole_number,
)
from tournament.exchange.tables.grid import Grid, Row, quoted

SEATS = ("north", "east", "south", "west", "fifth", "sixth")

_ROWS_ABOVE_A_HEADER = 30
_COLUMNS_TO_SEARCH = 100
_FIELDS = spellings(
    round="rd rnd roundno roundnumber game",
    table="tbl tableno tablenumber",
    north="n northplayer playernorth seat1",
    east="e eastplayer playereast seat2",
    south="s southplayer playersouth seat3",
    west="w westplayer playerwest seat4",
    fifth="seat5",
    sixth="seat6",
    layout="",
    hand="handno handnumber deal",
    maker="caller calledby whocalled",
    alone="loner loners lone lonehand solo wentalone goingalone",
    result="outcome",
    trump="trumps",
    lone_defender="",
    offender="",
    **{f"{seat}_{figure}": "" for seat in SEATS for figure in ("points", "loners", "tricks")},
) | {
    spelling: side
    for name, side in {"ns": "ns", "northsouth": "ns", "ew": "ew", "eastwest": "ew"}.items()
    for figure in ("", "score", "points", "pts", "total")
    for spelling in (name + figure, figure + name)
}
_FOOTER = re.compile(r"(?i)(?:\S+ ){0,2}(?:sub-?)?(?:totals?|sum|average)\b|\w+: |#|page \d")
_LAYOUTS = {squeezed(name): each for each in LAYOUTS.values() for name in (each.name, each.label)}


@dataclass(frozen=True, slots=True)
class Fields:
    """A row's filled cells by the names of their columns."""

    grid: Grid
    row: int
    values: Mapping[str, str]

    def refusal(self, code: str, cause: str) -> RefusedError:
        return self.grid.refusal(code, cause, self.row)

    def whole(self, name: str, least: int, most: int) -> int:
        cell = self.values.get(name, "")
        number = whole_number(cell)
        if number is None or not least <= number <= most:
            raise self.refusal(
                "bad_number",
                f"The {name} column must hold a whole number from {least} to {most:,}, "
                f"but {f'it says {quoted(cell)}' if cell else 'it is empty'}.",
            )
        return number

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.values.get(seat, "") for seat in SEATS)

    def layout(self) -> Layout | None:
        if "layout" not in self.values:
            return None
        if layout := _LAYOUTS.get(squeezed(self.values["layout"])):
            return layout
        raise self.refusal(
            "unknown_layout",
            f"There is no layout called {quoted(self.values['layout'])}. "
            f"Choose from {', '.join(LAYOUTS)}.",
        )

    def seated(self, layout: Layout) -> tuple[str, ...]:
        """The cells of the layout's seats, which must be the only ones filled."""
        columns = seat_columns(layout)
        for column, cell in zip(SEATS, self.seats, strict=True):
            if bool(cell) != (column in columns):
                raise self.refusal(
                    "wrong_seats",
                    f"The {column} seat {'must be' if cell else 'cannot be'} empty at a "
                    f"{layout.label.lower()} table. Mend the row, or name its kind of table in a "
                    "layout column.",
                )
        return tuple(self.values[column] for column in columns)


def seat_columns(layout: Layout) -> tuple[str, ...]:
    return ("north", "south") if len(layout.seats) == 2 else SEATS[: len(layout.seats)]


def seat_figures(layout: Layout, figure: str) -> dict[str, str]:
    """By seat, the column for its `points`, `loners` or `tricks`."""
    columns = (f"{column}_{figure}" for column in seat_columns(layout))
    return dict(zip(layout.seats, columns, strict=True))


def side_points(layout: Layout) -> dict[str, str]:
    """By side, the column for its points."""
    if layout.has_partners:
        return dict(zip(layout.sides, ("ns", "ew"), strict=True))
    return seat_figures(layout, "points")


def header_of(grid: Grid) -> Row:
    """The row that names the most columns that we know."""
    return max(grid.rows[:_ROWS_ABOVE_A_HEADER], key=lambda row: len(_columns(row)))


def fields_of(grid: Grid) -> set[str]:
    """Its columns, with `round` too where a title or the sheet's name gives that."""
    header = header_of(grid)
    titled = _titled_round(grid, grid.rows[: grid.rows.index(header) + 2])
    return {*_columns(header), "round"} if titled else {*_columns(header)}


def _titled_round(grid: Grid, rows: Sequence[Row]) -> str:
    """From the last title among the rows, or else from the sheet's name."""
    for row in reversed(rows):
        if number := round_in_title(*row.filled):
            return number
    return round_in_title(grid.sheet)


def unused_columns(grid: Grid) -> Iterator[str]:
    """A heading that we do not know may be the sheet's own word for one that counts."""
    header = header_of(grid)
    columns = _columns(header)
    used = set(columns.values())
    for row in grid.rows[grid.rows.index(header) + 1 :]:
        for column, cell in enumerate(row.cells[:_COLUMNS_TO_SEARCH]):
            if column not in used and not means_blank(cell):
                used.add(column)
                yield f"{grid.where(row.number)}: {grid.column_title(header, column)} is not used."
    if "result" in columns and "alone" not in columns:
        yield f"{grid.where()}: There is no column called alone, so no hand counts as a loner."


def _names(row: Row) -> list[tuple[str, int]]:
    cells = enumerate(row.cells[:_COLUMNS_TO_SEARCH])
    names = ((_FIELDS.get(squeezed(cell.split("(")[0])), column) for column, cell in cells)
    return [(name, column) for name, column in names if name]


def _columns(row: Row) -> dict[str, int]:
    """Where two headings could mean one thing, as Game and Round could, the exact one wins."""
    names = _names(row)[::-1]
    exact = {name: column for name, column in names if row.cells[column].lower() == name}
    return dict(names) | exact


def table_rows(grid: Grid, notes: list[str]) -> Iterator[tuple[int, int | None, Fields]]:
    """Each row with its round and table, or None for the table of those who sit out.

    A blank round or table is the one above, as under merged cells. Skipped rows go in `notes`.
    """
    header = header_of(grid)
    _refuse_doubled_columns(grid, header)
    start, columns = grid.rows.index(header), _columns(header)
    above = {"round": _titled_round(grid, grid.rows[:start])}
    for row in grid.rows[start + 1 :]:
        titled = round_in_title(*row.filled)
        values = {"round": titled} if titled else _values(row, columns)
        numbered = any(whole_number(values.get(name, "")) for name in ("round", "table"))
        if not numbered and len(again := _columns(row)) > 3:
            header, columns = row, again
            continue
        is_bare = values.keys() <= {"round", "table"} and all(map(whole_number, values.values()))
        if values and is_bare:
            # The heading of a section, or a numbered line that was never filled in.
            above = {"round": above["round"]} | values
            if "table" not in values:
                continue
        if _is_furniture(row, values):
            notes.append(grid.left_out(row))
            continue
        fields = Fields(grid, row.number, above | values)
        if grid.separator == "," and any(row.cells[len(header.cells) :]) and ", " in row.typed:
            raise fields.refusal(
                "extra_cells",
                "It has more cells than the header. Put quotes round any with commas.",
            )
        above = {name: fields.values.get(name, "") for name in ("round", "table")}
        table = None if means_out(above["table"]) else fields.whole("table", 1, limits.PLAYERS)
        yield fields.whole("round", 1, limits.ROUNDS), table, fields


def _values(row: Row, columns: Mapping[str, int]) -> dict[str, str]:
    cells = {name: row.cell(column) for name, column in columns.items()}
    return {name: cell for name, cell in cells.items() if not means_blank(cell)}


def _is_furniture(row: Row, values: Mapping[str, str]) -> bool:
    """A total, a remark or the heading of a section, which names no game and no hand."""
    if whole_number(values.get("table", "")) is not None and values.keys() - {"round", "table"}:
        return False
    if means_out(values.get("table", "")):
        return False
    is_footer = bool(_FOOTER.match(row.filled[0][:200]))
    return is_footer or values.keys() <= {"round", "table"} or values.keys() <= {"ns", "ew"}


def _refuse_doubled_columns(grid: Grid, header: Row) -> None:
    seen = set()
    for _, column in _names(header):
        heading = header.cells[column]
        if heading.lower() in seen:
            raise grid.refusal(
                "doubled_column",
                f"Two columns are called {quoted(heading)}. Rename or remove one.",
                header.number,
            )
        seen.add(heading.lower())
