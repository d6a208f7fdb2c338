"""Spreadsheets out. Text stays text: no cell becomes a formula, a link or a number."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from engine.standings.results import display_points

Cell = str | int | float | Fraction | Decimal | None
"""A `Decimal` is an amount of money."""

# A leading apostrophe makes a spreadsheet take a cell as text. Text that looks guarded already is
# guarded again, so that a reader can always take exactly one apostrophe off.
_NEEDS_GUARD = re.compile(r"'*[=+\-@\t\r]")
_BARRED_FROM_TABS = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
_TAB_LENGTH = 31
_WIDEST_COLUMN = 50


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def to_csv(sheet: Sheet, *, for_excel: bool = True) -> bytes:
    """UTF-8. Excel needs a byte-order mark and CRLF; a pipe is better off with neither."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\r\n" if for_excel else "\n")
    for row in (sheet.header, *sheet.rows):
        writer.writerow(map(_csv_value, row))
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8", "replace")


def to_xlsx(sheet: Sheet) -> bytes:
    """A workbook of one tab, its header bold and held in view."""
    import xlsxwriter  # Slow to load, and the commands that write CSV never need it.

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        _fill(workbook, sheet)
    return output.getvalue()


def _csv_value(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return f"'{cell}" if _NEEDS_GUARD.match(cell) else cell
    return display_points(cell) if isinstance(cell, Fraction) else cell


def _fill(workbook: Any, sheet: Sheet) -> None:
    worksheet = workbook.add_worksheet(_tab_name(sheet.title))
    bold = workbook.add_format({"bold": True, "bottom": 1})
    as_text = workbook.add_format({"num_format": "@"})
    as_money = workbook.add_format({"num_format": "#,##0.00"})
    widths: dict[int, int] = {}
    for row, cells in enumerate((sheet.header, *sheet.rows)):
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            value = display_points(cell) if isinstance(cell, Fraction) else cell
            style = as_text if row else bold
            if isinstance(value, Decimal):
                worksheet.write_number(row, column, value, as_money)
            elif not isinstance(value, str):
                worksheet.write_number(row, column, value)
            elif value.startswith("<r>") and value.endswith("</r>"):
                # XlsxWriter would take this for its own rich-text markup, and not escape it.
                worksheet.write_rich_string(row, column, value[0], value[1], value[2:], style)
            else:
                worksheet.write_string(row, column, value, style)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        worksheet.set_column(column, column, min(width + 2, _WIDEST_COLUMN))
    worksheet.freeze_panes(1, 0)
    worksheet.repeat_rows(0)


def _tab_name(title: str) -> str:
    """Short and plain enough for Excel, which keeps the name History for itself."""
    plain = " ".join(_BARRED_FROM_TABS.sub(" ", title).split())
    name = plain[:_TAB_LENGTH].strip("' ") or "Sheet"
    return f"{name} 2" if name.lower() == "history" else name
