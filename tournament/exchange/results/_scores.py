"""The rows of a club's sheet as scores: who made how many points in which round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.game import MAX_SCORE
from tournament.errors import RefusedError
from tournament.exchange.results._cells import (
    as_said,
    carried_down,
    is_no_score,
    name_keys,
    people_in,
    sides_in,
    two_numbers,
)
from tournament.exchange.results._guess import NAMES, SCORES, Guess
from tournament.exchange.results._headings import heading
from tournament.exchange.results.columns import Role
from tournament.exchange.tables.cells import means_blank, means_out, whole_number, words_of
from tournament.exchange.tables.grid import Grid, Row, quoted
from tournament.names import name_key


@dataclass(frozen=True, slots=True)
class Score:
    """What a row says of one side."""

    grid: Grid
    row: int
    side: tuple[str, ...]
    parts: tuple[int | None, ...] = ()
    """Of each round where a row is a whole card, and otherwise of the one round."""
    total: int | None = None
    round: int = 0
    """0 where a row is a whole card."""
    table: int | None = None
    opponents: tuple[str, ...] = ()
    against: int | None = None
    loners: int | None = None
    extra: int = 0
    """Bonuses less penalties."""
    out: bool = False

    @property
    def points(self) -> int | None:
        known = [part for part in self.parts if part is not None]
        return sum(known) if known else None

    @property
    def who(self) -> str:
        return " & ".join(self.side)

    @property
    def where(self) -> str:
        return self.grid.where(self.row)

    def refusal(self, code: str, cause: str) -> RefusedError:
        return self.grid.refusal(code, cause, self.row)


class ScoreReader:
    def __init__(self, guess: Guess) -> None:
        table = self._table = guess.table
        self._grid = table.grid
        self._columns = {role: guess.having(role) for role in Role}
        self._columns |= {role: guess.in_order(role) for role in (Role.PART, Role.RUNNING)}
        self._columns[Role.PLAYER].sort(key=lambda column: guess.titles[column].is_partner)
        self._scored = guess.having(*SCORES)
        self.notes: list[str] = []
        names = guess.having(*NAMES)
        # Among single names, one with a slash or a comma in it is a single name too.
        cells = [cell for column in names for cell in table.cells[column] if cell]
        self._in_pairs = 3 * sum(len(people_in(cell)) > 1 for cell in cells) >= len(cells)
        self._last_names = dict(zip(names, self._columns[Role.LAST_NAME], strict=False))
        self._rounds = {
            column: carried_down(map(_round_key, table.cells[column]))
            for column in self._columns[Role.ROUND]
        }

    def scores(self) -> list[Score]:
        found = [(n, s) for n, row in enumerate(self._rows()) for s in self._in_row(row)]
        return _with_rounds(self._by_winner([s for _, s in found]), self._round_keys(found))

    def _rows(self) -> Iterator[Row]:
        """A name that stands once beside all of its rounds, in a merged cell, is in each row."""
        column, name = self._columns[Role.PLAYER][0], ""
        names = self._table.cells[column]
        is_merged = self._rounds and 2 * names.count("") >= len(names)
        for row in self._table.rows:
            name = row.cell(column) or name
            if is_merged and any(row.cell(each) for each in self._rounds):
                row = row._replace(cells=(*row.cells[:column], name, *row.cells[column + 1 :]))
            yield row

    def _by_winner(self, scores: list[Score]) -> list[Score]:
        """Where the higher score always comes first, the column of winners says whose it is."""
        columns = self._columns[Role.WINNER]
        if not columns or any((score.points or 0) < (score.against or 0) for score in scores):
            return scores
        winners = {row.number: row.cell(columns[0]) for row in self._table.rows}
        return [
            replace(score, parts=(score.against,), against=score.points)
            if score.points != score.against and self._lost(score, winners[score.row])
            else score
            for score in scores
        ]

    def _lost(self, score: Score, winner: str) -> bool:
        """`winner` may have the names, some of their words, or a side's heading, such as Them."""
        said, header = set(words_of(winner)), self._table.header
        names = [score.side, score.opponents]
        titles = [list(map(header.cell, self._columns[role])) for role in NAMES]
        for sides in (names, titles):
            ours, theirs = (_likeness(said, set(words_of(" ".join(side)))) for side in sides)
            if ours != theirs:
                return theirs > ours
        title = heading(winner)
        if score.opponents and not (title.is_first_side or title.is_second_side):
            cause = f"The winner is unclear, so the higher score goes to {score.who}."
            self.notes.append(f"{score.where}: {cause}")
        return title.is_second_side

    def _round_keys(self, found: Sequence[tuple[int, Score]]) -> list[list[str]]:
        """For each column or title that may give it, each score's round."""
        keys = [[cells[index] for index, _ in found] for cells in self._rounds.values()]
        for column, each in zip(self._rounds, keys, strict=True):
            odd = [score for (_, score), key in zip(found, each, strict=True) if not key.isdigit()]
            if 0 < 2 * len(odd) < len(each):
                cause = f"{self._table.title(column)} must hold the number of the round."
                raise odd[0].refusal("bad_number", cause)
        titled = [self._table.rounds[score.row] for _, score in found]
        return [titled, *keys] if any(titled) else keys

    def _in_row(self, row: Row) -> Iterator[Score]:
        for column in self._columns[Role.OUT]:
            if names := people_in(row.cell(column), commas=True):
                yield Score(self._grid, row.number, names, out=True)
        players, points = self._columns[Role.PLAYER], self._columns[Role.POINTS]
        if len(players) == len(points) > 1:
            for player, own in zip(players, points, strict=True):
                if side := self._people(self._name(row, player)):
                    yield Score(self._grid, row.number, side, (self._figure(row, own),))
        elif score := self._score(row):
            yield score

    def _score(self, row: Row) -> Score | None:
        side, opponents = self._sides(row)
        if not side and opponents:
            raise self._grid.refusal("no_player", "One side has no names.", row.number)
        if not side:
            self._pass_over(row)
            return None
        parts, against = self._points(row)
        totals = self._figures(row, Role.TOTAL)
        tables = [whole_number(row.cell(column)) for column in self._columns[Role.TABLE]]
        bonus, penalty = (self._sum(row, role) or 0 for role in (Role.BONUS, Role.PENALTY))
        roles = (Role.TABLE, Role.OPPONENT, Role.PLAYER, Role.POINTS, Role.AGAINST)
        out = any(means_out(row.cell(column)) for role in roles for column in self._columns[role])
        return Score(
            self._grid,
            row.number,
            side,
            parts,
            total=totals[-1] if totals else None,
            table=tables[0] if tables else None,
            opponents=opponents,
            against=against,
            loners=self._loners(row),
            extra=bonus - penalty,
            out=out and not opponents,
        )

    def _pass_over(self, row: Row) -> None:
        """A row with no name may be a line of sums, but not if it has a round or a number."""
        if not any(whole_number(row.cell(column)) for column in self._scored):
            return
        if any(row.cells[: self._scored[0]]):
            raise self._grid.refusal("no_player", "It has points, but no name.", row.number)
        self.notes.append(f"{self._grid.where(row.number)}: left out figures that have no name.")

    def _name(self, row: Row, column: int) -> str:
        last = row.cell(self._last_names[column]) if column in self._last_names else ""
        return " ".join(part for part in (row.cell(column), last) if not means_blank(part))

    def _sides(self, row: Row) -> tuple[tuple[str, ...], ...]:
        sides = [
            [self._name(row, column) for column in self._columns[role]]
            for role in (Role.PLAYER, Role.OPPONENT)
        ]
        if len(sides[0]) == 1 and len(both := sides_in(sides[0][0])) > 1:
            sides = [[each] for each in both]
        commas = all(len(cells) == 1 for cells in sides)
        return tuple(
            tuple(name for cell in cells for name in self._people(cell, commas=commas))
            for cells in sides
        )

    def _people(self, cell: str, *, commas: bool = False) -> tuple[str, ...]:
        people = people_in(cell, commas=commas)
        return people if self._in_pairs or commas or len(people) < 2 else (as_said(cell),)

    def _points(self, row: Row) -> tuple[tuple[int | None, ...], int | None]:
        for column in self._columns[Role.POINTS]:
            if both := two_numbers(row.cell(column)):
                return (int(both[0]),), int(both[1])
        parts = self._figures(row, Role.PART) or self._steps(row) or self._figures(row, Role.POINTS)
        return tuple(parts), self._sum(row, Role.AGAINST)

    def _steps(self, row: Row) -> list[int | None]:
        running = self._figures(row, Role.RUNNING)
        steps = [b - a for a, b in pairwise([0, *(n for n in running if n is not None)])][::-1]
        if min(steps, default=0) < 0:
            raise self._grid.refusal("bad_number", "Its running total goes down.", row.number)
        return [None if figure is None else steps.pop() for figure in running]

    def _loners(self, row: Row) -> int | None:
        """Beside loners for each round there may be their total."""
        columns, titles = self._columns[Role.LONERS], self._table.header
        whole = [c for c in columns if not any(map(str.isdigit, titles.cell(c)))]
        if 0 < len(whole) < len(columns) or len({titles.cell(c) for c in whole}) > 1:
            return self._figure(row, whole[-1])
        return self._sum(row, Role.LONERS)

    def _sum(self, row: Row, role: Role) -> int | None:
        figures = [figure for figure in self._figures(row, role) if figure is not None]
        return sum(figures) if figures else None

    def _figures(self, row: Row, role: Role) -> list[int | None]:
        sign = "-−" if role is Role.PENALTY else ""
        return [self._figure(row, column, sign) for column in self._columns[role]]

    def _figure(self, row: Row, column: int, sign: str = "") -> int | None:
        cell = row.cell(column)
        if is_no_score(cell):
            return None
        number = whole_number(cell.lstrip(sign))
        if number is None or number > MAX_SCORE:
            raise self._grid.refusal(
                "bad_number",
                f"{self._table.title(column)} must hold a whole number from 0 to {MAX_SCORE:,}, "
                f"but it says {quoted(cell)}.",
                row.number,
            )
        return number


def _likeness(words: set[str], others: set[str]) -> float:
    return len(words & others) / (len(words | others) or 1)


def _round_key(cell: str) -> str:
    number = whole_number(cell)
    return cell.lower() if number is None else str(number)


def _with_rounds(scores: Sequence[Score], keys: Sequence[Sequence[str]]) -> list[Score]:
    """Rounds are numbered by the sheet or else, where people come again, by their coming again."""
    firsts = [name_key(score.side[0]) for score in scores]
    again = len(set(firsts)) < 0.7 * len(firsts) or any(score.opponents for score in scores)
    # A column that numbers a room's games from first to last is no round.
    if len(scores) > 1 and _people(scores[0]).isdisjoint(_people(scores[1])):
        keys = [each for each in keys if len(set(each)) < len(each)]
    if not keys and not again:
        return list(scores)
    once = (each for each in keys if len(set(zip(each, firsts, strict=True))) == len(firsts))
    if single := next(once, keys[0] if len(keys) == 1 else None):
        numbers = _numbered([(key,) for key in single])
    else:
        numbers = _numbered(list(zip(*keys, strict=True))) if keys else _by_coming_again(scores)
    return [_of_one_round(score, number) for score, number in zip(scores, numbers, strict=True)]


def _numbered(keys: Sequence[tuple[str, ...]]) -> list[int]:
    numbers = [whole_number(" ".join(key)) or 0 for key in keys]
    if all(numbers):
        return numbers
    order = {key: number for number, key in enumerate(dict.fromkeys(keys), 1)}
    return [order[key] for key in keys]


def _people(score: Score) -> frozenset[str]:
    return name_keys((*score.side, *score.opponents))


def _by_coming_again(scores: Sequence[Score]) -> list[int]:
    """Where most games stand again from another player's view, such rows are one game."""
    told = [(_people(score), frozenset({score.points, score.against})) for score in scores]
    is_mirrored = len(set(told)) < 0.7 * len(told)
    latest: dict[str, int] = {}
    games: dict[frozenset[str], tuple[int, set[str]]] = {}
    numbers = []
    for score in scores:
        people, first = _people(score), name_key(score.side[0])
        number, told_by = games.get(people, (0, {first}))
        if not is_mirrored or first in told_by or any(latest[each] != number for each in people):
            number, told_by = 1 + max(latest.get(person, 0) for person in people), set()
            latest |= dict.fromkeys(people, number)
        games[people] = number, told_by | {first}
        numbers.append(number)
    return numbers


def _of_one_round(score: Score, number: int) -> Score:
    """A total beside nothing else is the round's points."""
    if score.parts or score.total is None:
        return replace(score, round=number)
    return replace(score, round=number, parts=(score.total,), total=None)
