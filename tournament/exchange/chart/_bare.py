"""Charts of bare numbers: a row is a round, four numbers are a table, and the rest sit out."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import NamedTuple

from engine.seating import Table
from tournament import limits
from tournament.exchange.chart._rounds import Chart
from tournament.exchange.tables.cells import (
    ROUND_WORD,
    means_blank,
    means_out,
    vocabulary,
    whole_number,
    words_of,
)
from tournament.exchange.tables.grid import NO_HEADER, Grid, Row, quoted

PARTNERS: Mapping[str, str] = {
    "neighbors": "Side by side: 1 2 3 4 is 1 and 2 against 3 and 4",
    "alternate": "Around the table: 1 2 3 4 is 1 and 3 against 2 and 4",
}

_AT_A_TABLE = 4
_TOP = 30
_NOUNS = vocabulary("round game table seat player bye out")
_PAIRED = re.compile(
    r"\d{1,3} ?(?:[-–—&+/]|and) ?\d{1,3}|vs?\.?|.*\d(?:\)? ?(?:vs?|x)\b|[-&+/]\d+\W+\d+[-&+/]\d).*",
    re.IGNORECASE,
)
_LABEL = re.compile(rf"(?:{ROUND_WORD})\.? ?#?(\d{{1,3}})\b:?|(\d{{1,3}})[:)]", re.IGNORECASE)


class _Line(NamedTuple):
    row: int
    round: int | None
    seated: list[int]
    out: list[int]
    columns: set[int]
    """Those in which it seats anyone."""
    stray: str
    """A cell that should have been a number."""


def read_bare(grid: Grid, partners: str) -> Chart | None:
    """None if it is no such chart."""
    if any(_PAIRED.fullmatch(cell[:200]) for row in grid.rows[:_TOP] for cell in row.cells):
        return None
    ways = ((each, _lines(each)) for each in filter(None, (grid, grid.turned())))
    found = [(each, lines) for each, lines in ways if lines]
    if not found:
        return None
    grid, lines = min(found, key=lambda each: _share_astray(each[1]))
    _check_is_whole(grid, lines)
    if partners not in PARTNERS:
        a, b, c, *_ = lines[0].seated
        raise grid.refusal(
            "which_partners",
            f"It does not say who are partners. At the first table, is {a} with {b} (neighbors) "
            f"or with {c} (alternate)? Add partners=neighbors or partners=alternate.",
        )
    chart = Chart(grid)
    for line in lines:
        round_ = chart.round(line.round or len(chart.rounds) + 1, line.row)
        spare = len(line.seated) % _AT_A_TABLE
        for at in range(0, len(line.seated) - spare, _AT_A_TABLE):
            table = Table(len(round_.tables) + 1, tuple(line.seated[at : at + _AT_A_TABLE]))
            round_.seat(partnered(table, partners), line.row)
        round_.sit_out([*line.seated[len(line.seated) - spare :], *line.out], line.row)
    return chart


def _check_is_whole(grid: Grid, lines: list[_Line]) -> None:
    """One number lost would move everyone after it to another seat."""
    times = Counter(column for line in lines for column in line.columns)
    usual = {column for column, count in times.items() if 2 * count >= len(lines)}
    for line in lines:
        has_a_gap = min(usual - line.columns, default=inf) < max(line.columns, default=0)
        if line.stray or has_a_gap:
            cause = f"{quoted(line.stray)} is not a number" if line.stray else "A seat is empty"
            raise grid.refusal("bad_number", f"{cause}. Give each seat a player.", line.row)


def partnered(table: Table, partners: str) -> Table:
    """A table whose players are in the chart's order, with them in their seats."""
    if partners == "alternate" or len(table.players) != _AT_A_TABLE:
        return table
    north, south, east, west = table.players
    return replace(table, players=(north, east, south, west))


def _share_astray(lines: list[_Line]) -> float:
    """Read the right way up, each round has everyone once."""
    everyone = {player for line in lines for player in (*line.seated, *line.out)}
    return sum(sorted(line.seated + line.out) != sorted(everyone) for line in lines) / len(lines)


def _lines(grid: Grid) -> list[_Line]:
    lines: list[_Line] = []
    header, section = NO_HEADER, None
    for row in grid.rows[: limits.ROUNDS * limits.PLAYERS // _AT_A_TABLE]:
        line = _line(row, header)
        if line is None:
            header = row if len(row.filled) > 1 else header
        elif not line.seated and not line.out:
            section = line.round
        elif len(line.seated) >= _AT_A_TABLE or (lines and (line.round or section)):
            lines.append(line._replace(round=line.round or section))
    firsts = [line.seated[:1] for line in lines]
    if firsts == [[n] for n in range(1, len(lines) + 1)] and all(
        line.round is None and line.seated[0] in line.seated[1:] for line in lines
    ):
        lines = [line._replace(round=line.seated[0], seated=line.seated[1:]) for line in lines]
    return lines if lines and len(lines[0].seated) >= _AT_A_TABLE else []


def _line(row: Row, header: Row) -> _Line | None:
    """None for a row with words in it."""
    number, seated, out = None, list[int](), list[int]()
    columns, stray = set[int](), ""
    in_figures = sum(map(str.isdigit, row.cells)) >= max(_AT_A_TABLE, len(row.filled) - 2)
    for column, cell in enumerate(row.cells):
        title = words_of(header.cell(column))
        if means_blank(cell) or title == ["table"]:
            continue
        if label := _LABEL.match(cell):
            if number:
                return None
            number, cell = int(label[1] or label[2]), cell[label.end() :]
        elif title in (["round"], ["game"]) and whole_number(cell):
            number, cell = whole_number(cell), ""
        players = [whole_number(part) for part in cell.split()]
        if None in players and (not in_figures or _NOUNS & {*words_of(cell)}):
            return None
        if None in players:
            stray = cell
        numbers = [player for player in players if player is not None]
        if means_out(header.cell(column)):
            out += numbers
        elif players:
            seated += numbers
            columns.add(column)
    return _Line(row.number, number, seated, out, columns, stray)
