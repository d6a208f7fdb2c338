"""A results sheet as plain data: with Headtable's own headings, or laid out as a club likes."""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import EngineError
from engine.rules import Rules
from engine.standings import Scoring
from tournament.exchange.results._club import read_club_sheet
from tournament.exchange.results._games import GamesReader
from tournament.exchange.results._hands import HAND_FIELDS
from tournament.exchange.results._sheet import ResultsSheet, SheetGame
from tournament.exchange.results._standings import sheet_standings
from tournament.exchange.results.columns import UNCLEAR, WHICH_SHEET, Answers, Columns, ColumnsError
from tournament.exchange.tables import read_grids
from tournament.exchange.tables.cells import round_in_title
from tournament.exchange.tables.grid import Grid, capped, quoted
from tournament.exchange.tables.seat_rows import fields_of, header_of, table_rows, unused_columns
from tournament.names import name_key

__all__ = ["ResultsSheet", "SheetGame", "read_results", "sheet_standings"]

_SEATING_COLUMNS = ("round", "table", "north", "south")
_MOST_SHEETS_TO_TRY = 60


def read_results(
    data: bytes | str, filename: str, rules: Rules, answers: Answers | None = None
) -> ResultsSheet:
    """Every hand is checked against `rules`. A refusal names the file, the row and the cause."""
    grids, answers = read_grids(data, filename), answers or Answers()
    sheets = tuple(grid.sheet for grid in grids) if len(grids) > 1 else ()
    offered = _chosen(grids, answers.sheet, sheets)
    used = [] if answers.roles else _with_our_headings(offered)
    if used:
        sheet = _read_our_own(used, rules)
    else:
        used, sheet = _read_the_clubs(offered, rules, answers, sheets)
    names = {grid.sheet for grid in used}
    unused = [f"{grid.where()} is not used." for grid in grids if grid.sheet not in names]
    return replace(sheet, notes=capped([*unused, *sheet.notes]))


def _chosen(grids: list[Grid], name: str, sheets: tuple[str, ...]) -> list[Grid]:
    """One round's sheet brings the other rounds' with it."""
    found = [grid for grid in grids if not name or name_key(grid.sheet) == name_key(name)]
    if found and round_in_title(name):
        return [grid for grid in grids if round_in_title(grid.sheet)]
    if found:
        return found
    message = f"{grids[0].filename}: It has no sheet called {quoted(name)}."
    raise ColumnsError(WHICH_SHEET, message, Columns((), sheets=sheets))


def _with_our_headings(grids: Sequence[Grid]) -> list[Grid]:
    """All the sheets of hands or, failing any, of totals: a workbook may have one for a round."""
    headers = [(grid, fields_of(grid)) for grid in grids]
    if not any(columns.issuperset(_SEATING_COLUMNS) for _, columns in headers):
        headers += [(each, fields_of(each)) for each in filter(None, map(Grid.turned, grids))]
    for wanted in ({"maker", "result"}, {"ns", "ew"}, {"north_points"}):
        needed = {*_SEATING_COLUMNS, *wanted}
        if found := [grid for grid, columns in headers if columns >= needed]:
            return found
    grid, columns = max(headers, key=lambda each: len(each[1]))
    if "north" in columns and columns & HAND_FIELDS and columns & {"hand", "maker", "alone"}:
        missing = [name for name in (*_SEATING_COLUMNS, "maker", "result") if name not in columns]
        raise grid.refusal(
            "missing_column",
            f"There is no column called {' or '.join(missing)}. A sheet of hands has round, table, "
            "north, east, south, west, hand, maker, alone and result.",
            header_of(grid).number,
        )
    return []


def _read_our_own(grids: Sequence[Grid], rules: Rules) -> ResultsSheet:
    reader = GamesReader(rules)
    for grid in grids:
        reader.notes += [*grid.notes, *unused_columns(grid)]
        for number, table, fields in table_rows(grid, reader.notes):
            try:
                reader.take(number, table, fields)
            except EngineError as refusal:
                raise fields.refusal(refusal.code, refusal.message) from None
    sheet = reader.sheet()
    if not any(game.is_settled for game in sheet.games):
        raise grids[0].refusal("no_results", "There are no results under its header.")
    return sheet


def _read_the_clubs(
    grids: list[Grid], rules: Rules, answers: Answers, sheets: tuple[str, ...]
) -> tuple[list[Grid], ResultsSheet]:
    """Of a workbook's sheets that give the same points, the fullest. If they differ, it asks."""
    rounds = [grid for grid in grids if round_in_title(grid.sheet)]
    others = [[grid] for grid in grids if not round_in_title(grid.sheet)]
    found: list[tuple[list[Grid], ResultsSheet]] = []
    refusals: list[ColumnsError] = []
    for used in filter(None, [rounds, *others[:_MOST_SHEETS_TO_TRY]]):
        try:
            found.append((used, read_club_sheet(used, rules, answers)))
        except ColumnsError as refusal:
            refusals.append(refusal)
    # A sheet with a slip in it may be the one that counts, so another must not stand in for it.
    slips = [refusal for refusal in refusals if refusal.code not in (UNCLEAR, "no_results")]
    if slips or not found:
        first = min(slips or refusals, key=lambda refusal: refusal.code == "no_results")
        raise ColumnsError(first.code, first.message, replace(first.columns, sheets=sheets))
    if found[1:] and len({_points(sheet, rules) for _, sheet in found}) > 1:
        names = " and ".join(quoted(used[0].sheet) for used, _ in found[:2])
        message = f"{grids[0].filename}: Sheets {names} have different results. Choose one."
        raise ColumnsError(WHICH_SHEET, message, Columns((), sheets=sheets))
    used, sheet = max(found, key=lambda each: (len(each[1].games), len(each[1].rounds)))
    columns = sheet.columns and replace(sheet.columns, sheets=sheets)
    return used, replace(sheet, columns=columns)


def _points(sheet: ResultsSheet, rules: Rules) -> frozenset[object]:
    rows = sheet_standings(sheet, rules, Scoring(sit_out="nothing"))
    return frozenset((name_key(sheet.names[row.player - 1]), row.points) for row in rows)
