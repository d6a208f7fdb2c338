"""What every kind of file is read into: numbered rows of tidy text."""

from dataclasses import dataclass, replace
from itertools import dropwhile, zip_longest
from typing import NamedTuple

from tournament.errors import RefusedError, TooLargeError
from tournament.exchange.tables.cells import words_of

MAX_ROWS = 250_000
MAX_CELLS = 2_000_000

_MOST_NOTES = 50


class Row(NamedTuple):
    number: int
    """As the person's own editor or spreadsheet counts."""
    cells: tuple[str, ...]
    typed: str = ""
    """The whole line, where the row came from text."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


NO_HEADER = Row(0, ())


@dataclass(frozen=True)
class Grid:
    """One sheet, without its empty rows."""

    filename: str
    rows: list[Row]
    sheet: str = ""
    """Its name, where a workbook has several."""
    separator: str = ""
    notes: tuple[str, ...] = ()
    turned_from: tuple[int, ...] = ()
    """In a sheet that was turned, the row that each column was."""

    @property
    def sideways(self) -> bool:
        return bool(self.turned_from)

    def turned(self) -> "Grid | None":
        """Its columns as rows, without titles. None if it is too small or too large to turn."""
        rows = [row for row in self.rows if len(row.filled) > 1]
        usual = max((len(row.filled) for row in rows), default=0)
        rows = list(dropwhile(lambda row: _is_a_title(row, usual), rows))
        if not rows or len(rows) * max(len(row.cells) for row in rows) > MAX_CELLS:
            return None
        columns = enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""), 1)
        turned = [Row(number, cells) for number, cells in columns if any(cells)]
        return replace(self, rows=turned, turned_from=tuple(row.number for row in rows))

    def line(self, row: int) -> str:
        """A row as the person's own spreadsheet names it."""
        return f"column {column_letter(row - 1)}" if self.sideways else f"row {row}"

    def column_key(self, column: int) -> str:
        """Its letter or, in a sheet that was turned, the number of its row."""
        return str(self.turned_from[column]) if self.sideways else column_letter(column)

    def column_title(self, header: Row, column: int) -> str:
        text, noun = header.cell(column), "Row" if self.sideways else "Column"
        return f"{noun} {quoted(text) if text else f'{self.column_key(column)} (no heading)'}"

    def where(self, row: int | None = None) -> str:
        sheet = f", sheet “{self.sheet}”" if self.sheet else ""
        return f"{self.filename}{sheet}{f', {self.line(row)}' if row else ''}"

    def left_out(self, row: Row) -> str:
        return f"{self.where(row.number)}: left out {quoted(' '.join(row.filled))}."

    def refusal(self, code: str, cause: str, row: int | None = None) -> RefusedError:
        return RefusedError(code, f"{self.where(row)}: {cause}")


def _is_a_title(row: Row, usual: int) -> bool:
    """Far fewer cells than the other rows have, and not rounds from 1 in merged cells."""
    return 2 * len(row.filled) < usual and not any(words_of(c)[-1:] == ["1"] for c in row.cells)


def too_many_cells(filename: str) -> TooLargeError:
    return TooLargeError(
        "too_many_cells",
        f"{filename}: It spans more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
        "Copy just the rows and columns that you need into a new file.",
    )


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    return f"“{text}”" if len(text) <= 60 else f"“{text[:57]}…”"


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def capped(notes: list[str]) -> tuple[str, ...]:
    """No more notes than a person would read."""
    if len(notes) <= _MOST_NOTES:
        return tuple(notes)
    return (*notes[:_MOST_NOTES], f"There are {len(notes) - _MOST_NOTES:,} more notes like these.")
