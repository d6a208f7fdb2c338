"""Where the names are in a table: by its headings, or else by what its cells look like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tournament.exchange.roster import _name_shape as shape
from tournament.exchange.roster._entries import A_HEADING, Entry
from tournament.exchange.roster._headings import Heading, Part, heading
from tournament.exchange.roster._lines import is_unlike, read_cells, read_lines
from tournament.exchange.tables.cells import mostly, vocabulary, whole_number, words_of
from tournament.exchange.tables.grid import NO_HEADER, Grid, Row, column_letter, quoted

_ROWS_TO_SAMPLE = 40
_COLUMNS_TO_SEARCH = 100
_ANSWERS = vocabulary("coming attending playing rsvp")
_AMOUNTS = vocabulary("qty quantity tickets")
_NO = ("no", "n", "false")

Person = tuple[int, ...]
"""The columns that make up one name, in the order in which it is said."""


@dataclass(frozen=True)
class Reading:
    """One way of taking names from a sheet."""

    grid: Grid
    people: tuple[Person, ...] = ()
    """For each person in a row. Empty for whole lines."""
    header: Row = NO_HEADER
    likely: bool = True

    @property
    def key(self) -> str:
        people = ",".join("+".join(map(column_letter, person)) for person in self.people)
        return (f"{self.grid.sheet}!" if self.grid.sheet else "") + (people or "lines")

    @property
    def label(self) -> str:
        people = " and ".join(" + ".join(map(self._title, person)) for person in self.people)
        sheet = f" of sheet {quoted(self.grid.sheet)}" if self.grid.sheet else ""
        return (people or "whole lines") + sheet

    def _title(self, column: int) -> str:
        title = self.header.cell(column)
        return quoted(title) if title else f"column {column_letter(column)}"

    def entries(self) -> list[Entry]:
        if not self.people:
            lines, why = read_lines(self.grid.rows), "no column looks like names"
            return lines if self.likely else [replace(e, doubt=e.doubt or why) for e in lines]
        rows = {row.number: row for row in self.grid.rows if row.number > self.header.number}
        cells = [(number, self._text(row)) for number, row in rows.items()]
        entries = [self._with_status(each, rows[each.row]) for each in read_cells(cells)]
        if entries and not self.header.cells and is_unlike(entries[0], entries):
            entries[0] = entries[0].left_out(A_HEADING)
        return entries

    def _text(self, row: Row) -> str:
        names = (" ".join(filter(None, map(row.cell, person))) for person in self.people)
        text = "; ".join(filter(None, names))
        titles = self.header.cells
        if titles and len(row.cells) > len(titles) and len(self.people[0]) == 1:
            both = ", ".join(row.cells[self.people[0][0] :][:2])  # "Oakly, Wes", with no quotes
            text = both if both in row.typed else text
        teams = (row.cell(n) for n, title in enumerate(titles) if "team" in words_of(title))
        team = next(teams, "")
        return f"{team}: {text}" if team and text and len(self.people) > 1 else text

    def _with_status(self, entry: Entry, row: Row) -> Entry:
        named = {column for person in self.people for column in person}
        for column, cell in enumerate(row.cells):
            if not cell or column in named or not entry.ticked:
                continue
            title = self.header.cell(column)
            words, is_no = set(words_of(title)), cell.lower() in _NO
            if len(cell.split()) <= 2 and shape.says_not_coming(cell) and "paid" not in words:
                return entry.left_out(f"the row says {quoted(cell)}")
            if (words & _ANSWERS) if is_no else len(words) == 1 and shape.says_not_coming(title):
                return entry.left_out(f"the row says {quoted(cell)} under {quoted(title)}")
            if words & _AMOUNTS and whole_number(cell) not in (None, 1):
                entry = replace(entry, doubt=f"the row books {cell} places, and names one")
        return entry


def readings(grid: Grid) -> list[Reading]:
    """The likeliest first."""
    header = _header(grid.rows[:_ROWS_TO_SAMPLE])
    if len(grid.rows) == 1 and all(cell[-1].isdigit() for cell in header.filled):
        header = NO_HEADER  # Player 1, Player 2, Player 3
    if header.cells and _runs_across(header, grid):
        return [Reading(replace(grid, rows=[Row(header.number, header.cells[1:])]))]
    if not header.cells and _is_typed(grid):
        return [Reading(grid)]
    rows = [row for row in grid.rows if row.number > header.number]
    width = min(max((len(row.cells) for row in rows), default=0), _COLUMNS_TO_SEARCH)
    samples = [_sample(rows, column) for column in range(width)]
    named = [n for n, cells in enumerate(samples) if _holds_names(cells)]
    likely = _by_heading(header, samples) if header.cells else _by_look(named, samples)
    found = [Reading(grid, people, header) for people in likely]
    taken = likely[0] if likely else ()
    for column in named:
        if not any(column in person for person in taken):
            beside = [((column,),), (*taken, (column,))]
            found += (Reading(grid, people, header, likely=False) for people in beside)
    if not header.cells and len(taken) == 1 and len(taken[0]) == 2:
        found.append(Reading(grid, (taken[0][::-1],), likely=False))
    by_key: dict[str, Reading] = {}
    for reading in found:
        by_key.setdefault(reading.key, reading)
    return list(by_key.values()) or [Reading(grid, likely=False)]


def _header(rows: Sequence[Row]) -> Row:
    """A row with a single cell heads a typed list, or is a title. "Name" may have two under it."""
    titled = [
        (row, sum(bool(heading(cell)) for cell in row.cells[:_COLUMNS_TO_SEARCH])) for row in rows
    ]
    for (row, titles), (below, more) in pairwise([*titled, (NO_HEADER, 0)]):
        if titles and len(row.filled) > 1:
            return below if more > titles else row
    return NO_HEADER


def _runs_across(header: Row, grid: Grid) -> bool:
    """A sheet turned on its side: "Name", and then the names."""
    first, *others = header.cells
    full = [c for c in others if shape.is_name(c) and not shape.is_one_word(c) and not heading(c)]
    below = [row.cell(0) for row in grid.rows if row.number > header.number]
    down = [cell for cell in below if cell and not shape.is_one_word(cell)]
    return bool(heading(first)) and len(full) > max(2, len(down), len(others) * 2 // 3)


def _is_typed(grid: Grid) -> bool:
    rows = grid.rows[:_ROWS_TO_SAMPLE]
    if len(rows) == 1 or not mostly([len(row.filled) > 1 for row in rows]):
        return not mostly([row.typed.endswith(",,") for row in rows])
    spaced = mostly([", " in row.typed for row in rows if len(row.cells) > 1])
    return grid.separator == "," and spaced


def _sample(rows: Sequence[Row], column: int) -> list[str]:
    cells = (row.cell(column)[:300] for row in rows[:_ROWS_TO_SAMPLE])
    return [shape.without_marker(cell) for cell in cells if cell]


def _holds_names(cells: Sequence[str]) -> bool:
    """A column of answers or towns repeats itself, and one of marks has single letters."""
    names = [cell for cell in cells if len(cell) > 1 and shape.find_people(cell).people]
    capitals = not mostly([name.islower() and shape.is_one_word(name) for name in names])
    varied = 4 * len(set(names)) >= 3 * len(names)
    return mostly([cell in names for cell in cells]) and varied and capitals


def _single_words(cells: Sequence[str]) -> bool:
    return mostly([shape.is_one_word(cell) for cell in cells])


def _by_heading(header: Row, samples: Sequence[Sequence[str]]) -> list[tuple[Person, ...]]:
    titles = {n: title for n, cell in enumerate(header.cells) if (title := heading(cell))}
    filled = {
        n: t for n, t in titles.items() if n < len(samples) and any(map(shape.is_name, samples[n]))
    }
    titles = {n: t for n, t in titles.items() if n in filled or t.part is not Part.WHOLE} or titles
    least = min(title.others for title in titles.values())
    people = tuple(_people({n: t for n, t in titles.items() if t.others == least}, header, samples))
    return [(person,) for person in people] if least else [people]


def _people(
    titles: dict[int, Heading], header: Row, samples: Sequence[Sequence[str]]
) -> Iterator[Person]:
    columns = {part: [n for n, title in titles.items() if title.part is part] for part in Part}
    whole, firsts, lasts = columns[Part.WHOLE], columns[Part.FIRST], columns[Part.LAST]
    # Beside "Surname", a "Name" of one word is the rest of it.
    if whole and bool(firsts) != bool(lasts) and _single_words(samples[whole[0]]):
        firsts, lasts = firsts or whole, lasts or whole
    if len(firsts) == len(lasts) == 1:
        yield (*firsts, *columns[Part.MIDDLE], *lasts, *columns[Part.SUFFIX])
    elif firsts and lasts:
        yield from zip(firsts, lasts, strict=False)
    else:
        for column in whole or firsts or lasts:
            pair = samples[column : column + 2]
            merged = len(pair) == 2 and not header.cell(column + 1) and _holds_names(pair[1])
            yield (column, column + 1) if merged and all(map(_single_words, pair)) else (column,)


def _by_look(named: list[int], samples: Sequence[Sequence[str]]) -> list[tuple[Person, ...]]:
    if full := [column for column in named if not _single_words(samples[column])]:
        return [((column,),) for column in full]
    pairs: list[Person] = [(column, column + 1) for column in named if column + 1 in named]
    return [(person,) for person in pairs[:1] or [(column,) for column in named[:1]]]
