"""What is known so far of each column of a club's sheet. What a person has said always stands."""

from collections.abc import Iterable, Mapping

from tournament.exchange.results._cells import Holds, sides_in
from tournament.exchange.results._headings import heading
from tournament.exchange.results._table import ClubTable
from tournament.exchange.results.columns import Role
from tournament.exchange.tables.cells import mostly, runs_from_one, whole_number

_SAMPLE = 50

NAMES = (Role.PLAYER, Role.OPPONENT)
SCORES = (Role.POINTS, Role.PART, Role.RUNNING, Role.TOTAL)


class Guess:
    def __init__(self, table: ClubTable, said: Mapping[int, Role]) -> None:
        self.table, self._said = table, said
        self.titles = [heading(table.header.cell(column)) for column in range(table.width)]
        self.roles: list[Role | None] = [said.get(column) for column in range(table.width)]
        self.doubt = ""
        """Why a person has to say what some columns are."""

    def having(self, *roles: Role | None) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def in_order(self, role: Role) -> list[int]:
        """By their headings where those number them from 1, as the latest round may be first."""
        columns = self.having(role)
        numbers = {column: whole_number(self.titles[column].number) or 0 for column in columns}
        if runs_from_one(sorted(numbers.values())):
            columns.sort(key=lambda column: numbers[column])
        return columns

    def unknown(self, *kinds: Holds) -> list[int]:
        return [column for column in self.having(None) if self.table.holds[column] in kinds]

    def take(self, role: Role | None, columns: Iterable[int]) -> None:
        for column in columns:
            self.roles[column] = self._said.get(column, role)

    def ask(self, doubt: str, columns: Iterable[int]) -> None:
        if unsaid := [column for column in columns if column not in self._said]:
            self.take(None, unsaid)
            self.doubt = self.doubt or doubt

    def figures(self, column: int) -> list[int]:
        return [n for cell in self.table.cells[column] if (n := whole_number(cell)) is not None]

    def people(self, columns: Iterable[int]) -> list[str]:
        """Each mention of one, as a `name_key`."""
        return [person for column in columns for person in self.table.people[column]]

    def words(self, columns: Iterable[int]) -> set[str]:
        return {word for column in columns for word in self.titles[column].words}

    def holds_pairs(self, column: int) -> bool:
        return len(self.people([column])) >= 1.5 * len(self.table.filled[column]) > 0

    def has_two_sides(self) -> bool:
        named = self.having(Role.PLAYER)
        cells = self.table.cells[named[0]][:_SAMPLE] if named else ()
        return bool(self.having(Role.OPPONENT)) or mostly([len(sides_in(c)) > 1 for c in cells])
