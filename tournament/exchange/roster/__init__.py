"""Names from a sign-up list, in whatever shape it was kept. No line is dropped unseen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tournament import limits
from tournament.errors import RefusedError, TooLargeError
from tournament.exchange.roster._columns import Reading, readings
from tournament.exchange.roster._entries import Entry
from tournament.exchange.roster._headings import is_name_heading
from tournament.exchange.tables import read_grids
from tournament.exchange.tables.grid import Grid, capped, quoted
from tournament.names import clean_name, name_key

__all__ = ["Choice", "Entry", "Roster", "WhichColumnError", "read_roster"]

_MOST_ROWS = 5 * limits.PLAYERS
_LONGEST_ROW = limits.PLAYERS * limits.NAME_LENGTH
_MOST_SHEETS = 60
_MOST_CHOICES = 12
_SAMPLES = 3


@dataclass(frozen=True)
class Choice:
    """A place where the names may be. Pass `key` to `read_roster` as its `column`."""

    key: str
    label: str
    samples: tuple[str, ...]


@dataclass(frozen=True)
class Roster:
    entries: tuple[Entry, ...] = ()
    remarks: tuple[str, ...] = ()
    """About the list as a whole."""
    alternatives: tuple[Choice, ...] = ()
    """Other places where the names might have been."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for entry in self.entries if entry.ticked for name in entry.people)

    @property
    def notes(self) -> tuple[str, ...]:
        """The remarks and every doubt, as sentences."""
        doubts = (
            f"Row {e.row}: {'check' if e.ticked else 'left out'} {quoted(e.text)}, as {e.doubt}."
            for e in self.entries
            if e.doubt
        )
        return capped([*self.remarks, *doubts])


class WhichColumnError(RefusedError):
    """The names could be in more than one place, so a person has to choose."""

    def __init__(self, message: str, choices: Sequence[Choice]) -> None:
        super().__init__("which_column", message)
        self.choices = tuple(choices)


def read_roster(
    data: bytes | str, filename: str, column: str | None = None, *, teams: bool = False
) -> Roster:
    """`column` is a choice's key, or a heading. With `teams`, a line's people stay together."""
    grids = read_grids(data, filename)[:_MOST_SHEETS]
    short = [grid for grid in grids if _is_short(grid)]
    if not short:
        raise _too_many(grids[0])
    found = [reading for grid in short for reading in readings(grid)]
    chosen = _named(found, column) if column else _likeliest(found)
    if not chosen.people and sum(len(row.filled) for row in chosen.grid.rows) > _MOST_ROWS:
        raise _too_many(chosen.grid)
    entries = chosen.entries()
    if not teams:
        entries = [each for entry in entries for each in entry.each_person()]
    others = _choices([reading for reading in found if reading is not chosen])
    remarks = chosen.grid.notes
    if others or chosen.grid.sheet:
        remarks = (f"The names were taken from {chosen.label}.", *remarks)
    roster = Roster(tuple(_checked(chosen.grid, entries)), remarks, others)
    if len(roster.names) > limits.PLAYERS:
        raise _too_many(chosen.grid)
    if not roster.names and others:
        cause = f"There are no names under {chosen.label}. Choose where they are."
        raise WhichColumnError(f"{chosen.grid.filename}: {cause}", others)
    if not roster.names:
        raise chosen.grid.refusal("no_names", "There are no names in it. Put one on each line.")
    return roster


def _is_short(grid: Grid) -> bool:
    rows = grid.rows
    return len(rows) <= _MOST_ROWS and all(
        len(row.typed) <= _LONGEST_ROW and len(row.filled) <= _MOST_ROWS for row in rows
    )


def _too_many(grid: Grid) -> TooLargeError:
    cause = f"An event can have at most {limits.PLAYERS:,} players. Shorten the list."
    return TooLargeError("too_many_players", f"{grid.filename}: {cause}")


def _checked(grid: Grid, entries: Sequence[Entry]) -> Iterator[Entry]:
    """Each is short enough, and a name that comes twice is asked about."""
    rows: dict[str, int] = {}
    for entry in entries:
        for name in entry.people if entry.ticked else ():
            try:
                key = name_key(clean_name(name))
            except RefusedError as refusal:
                raise grid.refusal(refusal.code, refusal.message, entry.row) from None
            if key in rows:
                entry = replace(entry, doubt=f"the same name is in row {rows[key]}")
            rows.setdefault(key, entry.row)
        yield entry


def _likeliest(found: Sequence[Reading]) -> Reading:
    def merit(reading: Reading) -> tuple[bool, bool, bool]:
        headed = any(is_name_heading(row.filled[0]) for row in reading.grid.rows[:_SAMPLES])
        headed = headed or bool(reading.header.cells)
        return reading.likely, headed, is_name_heading(reading.grid.sheet)

    top = max(map(merit, found))
    best = [reading for reading in found if merit(reading) == top]
    if len(best) == 1 or len({choice.samples for choice in _choices(best)}) <= 1:
        return next((reading for reading in best if _choices([reading])), best[0])
    cause = "The names could be in more than one place. Choose which to use."
    choices = _choices([*best, *(reading for reading in found if merit(reading) != top)])
    raise WhichColumnError(f"{found[0].grid.filename}: {cause}", choices)


def _named(found: Sequence[Reading], column: str) -> Reading:
    wanted = column.strip().casefold()
    for reading in found:
        if wanted == reading.key.casefold():
            return reading
    for reading in found:
        if wanted == reading.grid.sheet.casefold():
            return reading
        for index, cell in enumerate(reading.header.cells):
            if wanted == cell.casefold():
                return replace(reading, people=((index,),))
    cause = f"It has no column of names called {quoted(column)}. Choose which to use."
    raise WhichColumnError(f"{found[0].grid.filename}: {cause}", _choices(found))


def _choices(found: Sequence[Reading]) -> tuple[Choice, ...]:
    choices = []
    for reading in found[:_MOST_CHOICES]:
        top = replace(reading, grid=replace(reading.grid, rows=reading.grid.rows[:50]))
        if samples := Roster(tuple(top.entries())).names[:_SAMPLES]:
            choices.append(Choice(reading.key, reading.label, samples))
    return tuple(choices)
