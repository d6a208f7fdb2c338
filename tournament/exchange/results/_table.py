"""Finds the table in a club's sheet: which way up it is, its header, and the rows that count."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from tournament.exchange.results._cells import (
    Holds,
    carried_down,
    holds,
    is_no_score,
    people_in,
    sides_in,
)
from tournament.exchange.results._headings import heading
from tournament.exchange.tables.cells import round_in_title, runs_from_one, whole_number
from tournament.exchange.tables.grid import (
    MAX_CELLS,
    NO_HEADER,
    Grid,
    Row,
    too_many_cells,
)
from tournament.names import name_key

_TOP = 30
_TITLES = 4
_SAMPLE = 40
_MOST_COLUMNS = 500
_TYPED_LINE = re.compile(r"(?:\d+[.)] )?(\D+?)[-–: ]+(\d[\d ]*)")
_EXTREME = re.compile(r"(?i)(?:max|min)(?:imum)?|(?:high|low)(?:est)?(?: score)?|best")


@dataclass(frozen=True)
class ClubTable:
    grid: Grid
    header: Row
    """With no cells if there is none."""
    rows: list[Row]
    rounds: dict[int, str]
    """By row, the round that a title above it or the sheet's name gives."""
    notes: tuple[str, ...]

    def title(self, column: int) -> str:
        return self.grid.column_title(self.header, column)

    @cached_property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    @cached_property
    def cells(self) -> list[tuple[str, ...]]:
        """By column."""
        return list(zip_longest(*(row.cells for row in self.rows), fillvalue=""))

    @cached_property
    def filled(self) -> list[list[str]]:
        """By column, the cells that hold anything."""
        return [[cell for cell in cells if not is_no_score(cell)] for cells in self.cells]

    @cached_property
    def people(self) -> list[list[str]]:
        """By column, the `name_key` of everyone it would name if it held players."""
        keys = {
            cell: [name_key(name) for side in sides_in(cell) for name in people_in(side)]
            for cell in set[str]().union(*self.filled)
        }
        return [[key for cell in cells for key in keys[cell]] for cells in self.filled]

    @cached_property
    def holds(self) -> list[Holds]:
        """By column, what most of its filled cells hold."""
        counts = (Counter(map(holds, filled)) for filled in self.filled)
        return [max(Holds, key=lambda kind: each[kind]) for each in counts]


def find_table(grid: Grid, sideways: bool | None) -> ClubTable:
    grid = _split_typed_lines(grid)
    turned = None if sideways is False else grid.turned()
    if turned and (sideways or _is_sideways(grid, turned)):
        grid = turned
    width = max(len(row.cells) for row in grid.rows)
    if width * len(grid.rows) > MAX_CELLS:
        raise too_many_cells(grid.filename)
    if width > _MOST_COLUMNS:
        cause = f"A results sheet can have at most {_MOST_COLUMNS} columns."
        raise grid.refusal("too_many_cells", cause)
    return _table(grid, grid.rows)


def _split_typed_lines(grid: Grid) -> Grid:
    """`Wes Oakly - 22`, as in an email."""
    if any(len(row.filled) > 1 for row in grid.rows[_TITLES:] or grid.rows):
        return grid
    rows = []
    for row in grid.rows:
        match = _TYPED_LINE.fullmatch(row.filled[0][:400])
        if match and not round_in_title(row.filled[0]):
            row = Row(row.number, (match[1], *match[2].split()))
        rows.append(row)
    return replace(grid, rows=rows)


def _is_sideways(grid: Grid, turned: Grid) -> bool:
    corners = (
        [row._replace(cells=row.cells[:_SAMPLE]) for row in each.rows[:_SAMPLE]]
        for each in (grid, turned)
    )
    upright, sideways = (_sense(_table(grid, rows)) for rows in corners)
    return sideways > upright


def _sense(table: ClubTable) -> float:
    """How much it looks like a table: headings along the top, names, and like cells below like."""
    titles = [heading(cell) for cell in table.header.filled]
    kinds = {(each.over_numbers, each.over_names) for each in titles if each.is_known}
    has_names, alike = False, []
    for cells, kind in zip(table.filled, table.holds, strict=True):
        alike += [holds(cell) is kind for cell in cells]
        names = [cell for cell in cells if holds(cell) is Holds.WORDS and not _is_label(cell)]
        if kind is Holds.WORDS and len({heading(name).stem for name in names}) > 1:
            has_names = True
    return len(kinds) + 2 * has_names + 8 * sum(alike) / (len(alike) or 1)


def _is_label(cell: str) -> bool:
    return heading(cell).is_known


def _table(grid: Grid, rows: Sequence[Row]) -> ClubTable:
    header, start = _header(rows[:_TOP])
    titles = {tuple(map(str.lower, row.filled)) for row in rows[max(start - 2, 0) : start]}
    body: list[Row] = []
    left_out: list[Row] = []
    rounds: dict[int, str] = {}
    section = round_in_title(grid.sheet)
    for index, row in enumerate(rows):
        filled = row.filled
        if number := round_in_title(*filled):
            section = number
        elif index < start or not filled or tuple(map(str.lower, filled)) in titles:
            continue
        elif _is_footer(filled) or (len(filled) == 1 and not body):
            left_out.append(row)
        else:
            body.append(row)
            rounds[row.number] = section
    for _ in range(_TOP):
        if not body or not (_is_a_remark(body[-1]) or _sums_up(body[-1], body[:-1])):
            break
        left_out.append(body.pop())
    return ClubTable(grid, header, body, rounds, tuple(map(grid.left_out, left_out)))


def _is_a_remark(row: Row) -> bool:
    filled = row.filled
    in_words = len(filled) == 2 and all(holds(cell) is Holds.WORDS for cell in filled)
    return len(filled) == 1 or in_words


def _is_footer(cells: Sequence[str]) -> bool:
    """It starts with a label and a colon, or its only words are such as Total."""
    if re.search(r"\D:(?: |$)", cells[0]) and not heading(cells[0]).is_numbered:
        return True
    words = [cell for cell in cells if holds(cell) is Holds.WORDS]
    return bool(words) and all(heading(cell).is_footer for cell in words)


def _sums_up(last: Row, above: Sequence[Row]) -> bool:
    """Its figures are the sums of the columns, or their highest or lowest if it says so."""
    extreme = _EXTREME.fullmatch(last.filled[0])
    agree = []
    for column, figure in enumerate(map(whole_number, last.cells)):
        if figure is not None:
            figures = [n for row in above if (n := whole_number(row.cell(column))) is not None]
            is_sum = len(figures) > 2 and figure == sum(figures) > max(figures)
            is_extreme = extreme and figures and figure in (min(figures), max(figures))
            agree.append(bool(is_sum or is_extreme))
    is_only_a_name = last.filled[0].lower() == "max" and len(agree) < 3
    return bool(agree) and all(agree) and not is_only_a_name


def _header(rows: Sequence[Row]) -> tuple[Row, int]:
    """The header, which may be two rows made one, and the index of the row below it."""
    merits = [_merit(row, rows[index + 1 : index + 4]) for index, row in enumerate(rows)]
    data = [n for n, row in enumerate(rows) if not merits[n] and _is_data(row)]
    # A title may have figures in it, such as a year.
    plain = next((n for n, merit in enumerate(merits) if merit >= 2), 0)
    titles = [n for n in data if n < plain]
    first_data = min(data[len(titles) :] if len(titles) <= _TITLES else data, default=_TOP)
    if not any(merits[:first_data]):
        return NO_HEADER, first_data if first_data < _TOP else 0
    at = max(range(len(rows))[:first_data], key=lambda index: (merits[index], index))
    for upper in (at, at - 1):
        if 0 <= upper < len(rows) - 1 and min(merits[upper : upper + 2]) >= 2:
            return _joined(rows[upper], rows[upper + 1]), upper + 2
    return rows[at], at + 1


def _is_data(row: Row) -> bool:
    figures = [cell for cell in row.filled if holds(cell) in (Holds.NUMBER, Holds.TWO_NUMBERS)]
    return bool(figures) and len(row.filled) > 1


def _merit(row: Row, below: Sequence[Row]) -> float:
    """0 for a row that cannot be a header. Headings that we know count the most."""
    cells = row.filled
    labels = [cell for cell in cells if _is_label(cell)]
    rest = [cell for cell in cells if not _is_label(cell)]
    numbers = [whole_number(cell) for cell in rest if holds(cell) is Holds.NUMBER]
    if numbers[:1] == [2] and len(numbers) == len(rest):  # Round 1, 2, 3
        numbers[:0] = [1 for cell in labels if heading(cell).names_round_one]
    counts_up = len(numbers) > 1 and runs_from_one(numbers)
    is_series = counts_up and (bool(labels) or len(numbers) > 3 or len(numbers) == len(cells))
    in_words = sum(holds(cell) is Holds.WORDS for cell in labels)
    is_a_stray = in_words and len(labels) > len(numbers) + 1
    if len(cells) < 2 or (numbers and not is_series and not is_a_stray):
        return 0
    if below and not is_series and _is_a_game_of_numbered_teams(row, below[0]):
        return 0
    if not labels and any(holds(cell) is Holds.TWO_NUMBERS for cell in cells) and len(cells) < 4:
        return 0
    over_figures = sum(
        holds(cell) is not Holds.NOTHING
        and any(holds(under.cell(column)) is Holds.NUMBER for under in below)
        for column, cell in enumerate(row.cells)
    )
    return len(labels) + len(numbers) + over_figures / (over_figures + 1)


def _is_a_game_of_numbered_teams(row: Row, below: Row) -> bool:
    """Team 1 is a heading, but not beside a score and above Team 3."""
    scored = any(cell.isdigit() or holds(cell) is Holds.TWO_NUMBERS for cell in row.cells)
    return scored and any(
        heading(cell).is_team and heading(cell).stem == heading(below.cell(column)).stem
        for column, cell in enumerate(row.cells)
    )


def _joined(upper: Row, lower: Row) -> Row:
    """A heading that is merged over several columns belongs to each."""
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    spread = carried_down([above for above, _ in pairs])
    times = Counter(lower.cells)
    cells = (
        f"{over if times[below] > 1 else above} {below}".strip() if below else above
        for over, (above, below) in zip(spread, pairs, strict=True)
    )
    return Row(lower.number, tuple(cells))
