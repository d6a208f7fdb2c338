"""Charts as clubs print them, with a game such as `1-2 v 3-4` in each cell."""

import re
from typing import NamedTuple

from engine.seating import Table
from tournament import limits
from tournament.errors import RefusedError
from tournament.exchange.chart._rounds import Chart
from tournament.exchange.tables.cells import ROUND_WORD, means_out
from tournament.exchange.tables.grid import NO_HEADER, Row, quoted
from tournament.names import tidy

_MOST_COLUMNS = 2 * limits.PLAYERS
_PAIR = r"\(?(\d{1,4})(?: ?(?:[-–—&+,/]|and) ?| )(\d{1,4})\)?"
_VERSUS = r"(?:vs?\.?|versus|against|x)"
_GAME = re.compile(
    rf"(?:t(?:able)? ?\d{{1,4}} ?: ?)?{_PAIR}(?: ?(?:{_VERSUS}|[-–—/:]) ?| ){_PAIR}(?!\d)[ ,;]*",
    re.IGNORECASE,
)
_MEANT_AS_A_GAME = re.compile(r"\d|(?:\D++\d++){4}")
_COMMA_PAIR = re.compile(rf"(?<![-&+/\d])\d{{1,4}}, ?\d{{1,4}} {_VERSUS} \d", re.IGNORECASE)
_SITTERS = re.compile(r"\(?([a-z -]{3,12})?:? ?((?:\d{1,4}(?!\d)(?:[ ,&+/;-]|and)*+)++)\)?", re.I)
_ROUND = rf"(?P<round>{ROUND_WORD})"
_TABLE = r"(?P<table>table|tbl|t)"
_NUMBER = re.compile(rf"(?:{_ROUND}|{_TABLE})?\.? ?#?(?P<number>\d{{1,4}})(?:[.):]|$) ?", re.I)
_NOUN = re.compile(rf"(?:{_ROUND}|{_TABLE})\W*", re.IGNORECASE)


class _Place(NamedTuple):
    """The round and the table, as far as a label or a heading tells them."""

    round: int | None = None
    table: int | None = None

    def or_else(self, other: "_Place") -> "_Place":
        return _Place(*(b if a is None else a for a, b in zip(self, other, strict=True)))


class WideChartReader:
    """Rounds and tables may be named in the header, at the start of a row, or above it."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._header = NO_HEADER
        self._places: dict[int, _Place] = {}
        self._rounds_across = False
        self._section: int | None = None

    def take(self, row: Row) -> None:
        if len(row.cells) > _MOST_COLUMNS:
            cause = f"A chart can have at most {_MOST_COLUMNS:,} columns."
            raise self._chart.grid.refusal("too_many_cells", cause, row.number)
        place, cells = self._labelled(self._cells(row))
        has_games = any(_GAME.match(cell) for _, cell in cells)
        numbers = [cell for _, cell in cells if _MEANT_AS_A_GAME.match(cell)]
        sits_out = bool(cells and self._chart.rounds and _names_sitters(cells[0][1]))
        if has_games or sits_out:
            self._take_games(row, place, cells)
        elif place != _Place() and numbers and (self._places or self._chart.rounds):
            raise self._not_a_game(numbers[0], row)
        elif place.round is not None and not cells and not row.filled[0].isdigit():
            self._section = place.round
        elif len(row.filled) > 1:
            self._take_header(row)

    def _take_header(self, row: Row) -> None:
        matches = ((column, _NUMBER.fullmatch(cell)) for column, cell in enumerate(row.cells))
        self._header = row
        self._places = {
            column: _place(match, is_round=bool(match["round"]))
            for column, match in matches
            if match and (match["round"] or match["table"])
        }
        self._rounds_across = any(place.round is not None for place in self._places.values())

    def _cells(self, row: Row) -> list[tuple[int, str]]:
        """The filled cells with their columns, and with games that were split put together."""
        is_prose = self._chart.grid.separator == "," and not self._places and '"' not in row.typed
        if is_prose and _COMMA_PAIR.search(row.typed[:200]):
            return [(0, tidy(row.typed))]
        cells: list[tuple[int, str]] = []
        for column, cell in enumerate(row.cells):
            if not cell.strip("-–—") or re.fullmatch(_VERSUS, cell, re.IGNORECASE):
                continue
            if cells and re.fullmatch(_PAIR, cells[-1][1]) and re.fullmatch(_PAIR, cell):
                cells[-1] = (cells[-1][0], f"{cells[-1][1]} v {cell}")
            else:
                cells.append((column, re.sub(r"^(\d+)[.,]0+$", r"\1", cell)))
        return cells

    def _labelled(self, cells: list[tuple[int, str]]) -> tuple[_Place, list[tuple[int, str]]]:
        """What the row says of its own round and table, and the rest of its cells."""
        place, rest = _Place(), []
        for index, (column, cell) in enumerate(cells):
            heading = self._header.cell(column)
            noun, match = _NOUN.fullmatch(heading), _NUMBER.match(cell)
            if match and not means_out(heading) and (noun or index == 0):
                said = match if match["round"] or match["table"] else noun
                bare_is_round = not self._rounds_across and self._section is None
                told = _place(match, is_round=bool(said["round"]) if said else bare_is_round)
                place, cell = place.or_else(told), cell[match.end() :]
            if cell:
                rest.append((column, cell))
        return place, rest

    def _take_games(self, row: Row, labelled: _Place, cells: list[tuple[int, str]]) -> None:
        chart = self._chart
        follows = labelled.table not in (None, 1) or _names_sitters(cells[0][1])
        latest = next(reversed(chart.rounds), 0)
        default = _Place(self._section or (latest if follows and latest else latest + 1))
        for column, cell in cells:
            heading, headed = self._header.cell(column), self._places.get(column)
            games, rest = ([], cell) if means_out(heading) else _games(cell)
            is_remark = heading and not (games or headed or means_out(heading))
            if not games and (is_remark or not re.search(r"\d", rest)):
                continue
            if headed and not games and not _names_sitters(cells[0][1]):
                raise self._not_a_game(cell, row)
            place = (headed or _Place()).or_else(labelled).or_else(default)
            current = chart.round(place.round or 0, row.number)
            for index, players in enumerate(games):
                number = place.table + index if place.table else len(current.tables) + 1
                current.seat(Table(number, players), row.number)
            if re.search(r"\d", rest):
                current.sit_out(self._sitters(rest, row), row.number)

    def _sitters(self, cell: str, row: Row) -> list[int]:
        match = _SITTERS.fullmatch(cell)
        if match is None or (match[1] and not means_out(match[1])):
            raise self._not_a_game(cell, row)
        return [int(number) for number in re.findall(r"\d+", match[2])]

    def _not_a_game(self, cell: str, row: Row) -> RefusedError:
        cause = f"{quoted(cell)} is not a game. Write partners together, like 1-2 v 3-4."
        return self._chart.grid.refusal("bad_game", cause, row.number)


def _place(match: re.Match[str], *, is_round: bool) -> _Place:
    number = int(match["number"])
    return _Place(round=number) if is_round else _Place(table=number)


def _names_sitters(cell: str) -> bool:
    """Whether it starts with a word such as Out or Bye."""
    return means_out(re.split(r"\d", cell[:40], maxsplit=1)[0])


def _games(cell: str) -> tuple[list[tuple[int, ...]], str]:
    """The games that a cell starts with, in seat order, and the rest of it."""
    games: list[tuple[int, ...]] = []
    at = 0
    while match := _GAME.match(cell, at):
        north, south, east, west = map(int, match.groups())
        games.append((north, east, south, west))
        at = match.end()
    return games, cell[at:]
