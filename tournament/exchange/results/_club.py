"""Reads a sheet that a club has laid out in its own way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.rules import Rules
from tournament.errors import RefusedError
from tournament.exchange.results._cards import CardsReader
from tournament.exchange.results._figure_columns import find_figures, settle_points
from tournament.exchange.results._guess import SCORES, Guess
from tournament.exchange.results._name_columns import find_names, find_sides
from tournament.exchange.results._pairings import games_sheet
from tournament.exchange.results._scores import Score, ScoreReader
from tournament.exchange.results._sheet import ResultsSheet
from tournament.exchange.results._table import ClubTable, find_table
from tournament.exchange.results.columns import (
    UNCLEAR,
    Answers,
    Column,
    Columns,
    ColumnsError,
    Role,
)
from tournament.exchange.tables.grid import Grid, quoted
from tournament.names import name_key

_SAMPLES = 3


def read_club_sheet(grids: Sequence[Grid], rules: Rules, answers: Answers) -> ResultsSheet:
    """`grids` is one sheet, or a sheet for each round."""
    scores: list[Score] = []
    notes: list[str] = []
    for grid in grids:
        table = find_table(grid, answers.sideways)
        guess = _guessed(table, _said(table, answers))
        reader = ScoreReader(guess)
        try:
            _check_is_clear(table, guess)
            scores += reader.scores()
        except RefusedError as refusal:
            raise ColumnsError(refusal.code, refusal.message, _columns(guess)) from None
        notes += [*grid.notes, *table.notes, *reader.notes]
        notes += [f"{grid.where()}: {table.title(c)} is not used." for c in guess.having(None)]
    try:
        sheet = _sheet(grids[0], scores, rules, is_sure=bool(answers.roles))
    except RefusedError as refusal:
        raise ColumnsError(refusal.code, refusal.message, _columns(guess)) from None
    return replace(sheet, notes=(*sheet.notes, *notes), columns=_columns(guess))


def _guessed(table: ClubTable, said: dict[int, Role]) -> Guess:
    guess = Guess(table, said)
    for step in (find_names, find_figures, find_sides, settle_points):
        step(guess)
    return guess


def _sheet(grid: Grid, scores: Sequence[Score], rules: Rules, *, is_sure: bool) -> ResultsSheet:
    if not any(score.points or score.total or score.against for score in scores):
        raise grid.refusal("no_results", "There are no results under its header.")
    scores, filled_in = _with_blanks_filled(scores)
    sums = list(_sums(scores))
    wrong = [(score, added) for score, added in sums if score.total != added]
    if 2 * len(wrong) > len(sums) > 1 and not is_sure:
        score, added = wrong[0]
        raise score.refusal(
            UNCLEAR,
            f"Its total is {score.total}, but its points add up to {added}, and most totals are "
            "like that. Say which columns count.",
        )
    slips = (
        f"{score.where}: The total for {score.who} is {score.total}, "
        f"but the points add up to {added}, which counts."
        for score, added in wrong
    )
    sheet = games_sheet(scores, rules) or CardsReader(scores).sheet()
    if len(sheet.names) < 2:
        raise grid.refusal(UNCLEAR, "It seems to have only one player.")
    return replace(sheet, notes=(*slips, *filled_in, *sheet.notes))


def _with_blanks_filled(scores: Sequence[Score]) -> tuple[list[Score], list[str]]:
    """What a card's total has beyond its rounds belongs to a round that was left blank."""
    played = {n for score in scores for n, points in enumerate(score.parts) if points is not None}
    filled, notes = [], []
    for score in scores:
        rest = (score.total or 0) - (score.points or 0) - score.extra
        blank = [n for n, points in enumerate(score.parts) if points is None and n in played]
        if score.points is not None and not score.round and blank and rest > 0:
            parts = tuple(rest if n == blank[0] else part for n, part in enumerate(score.parts))
            score = replace(score, parts=parts)
            notes.append(
                f"{score.where}: {score.who} has a blank round, "
                f"which is taken as {rest} to make the total of {score.total}."
            )
        filled.append(score)
    return filled, notes


def _sums(scores: Sequence[Score]) -> Iterator[tuple[Score, int]]:
    """Each total that the sheet gives, with what it should be.

    Beside a single round's points, a total is the player's so far or for the whole evening.
    """
    by_side: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        if score.points is not None:
            by_side[name_key(score.side[0])].append(score)
    for own in by_side.values():
        so_far, in_all = 0, sum((score.points or 0) + score.extra for score in own)
        for score in own:
            here = (score.points or 0) + score.extra
            so_far += here
            if score.total is not None:
                right = (here, so_far, in_all, score.points, here + (score.against or 0))
                usual = here if len(score.parts) > 1 else so_far
                yield score, score.total if score.total in right else usual


def _said(table: ClubTable, answers: Answers) -> dict[int, Role]:
    keys = {table.grid.column_key(column).lower(): column for column in range(table.width)}
    said: dict[int, Role] = {}
    for key, role in answers.roles.items():
        wanted = key.lower()
        first, _, last = wanted.partition("-")
        columns = [n for n in keys.values() if table.header.cell(n).lower() == wanted]
        if first in keys and (last or first) in keys:
            columns = list(range(keys[first], keys[last or first] + 1))
        if not columns:
            message = f"{table.grid.where()}: It has no column {quoted(key)}."
            raise ColumnsError(UNCLEAR, message, _columns(_guessed(table, {})))
        said |= dict.fromkeys(columns, role)
    return said


def _columns(guess: Guess) -> Columns:
    grid, header, each = guess.table.grid, guess.table.header, []
    for n, cells in enumerate(guess.table.cells):
        if samples := tuple(filter(None, cells))[:_SAMPLES]:
            each.append(Column(grid.column_key(n), header.cell(n), samples, guess.roles[n]))
    return Columns(tuple(each), grid.sideways, grid.sheet)


def _check_is_clear(table: ClubTable, guess: Guess) -> None:
    if not table.rows and table.header.cells:
        raise table.grid.refusal("no_results", "There are no results under its header.")
    if not table.rows:
        cause = "It has no header and no points. A results sheet has players and their points."
        raise table.grid.refusal("no_results", cause, table.grid.rows[0].number)
    if Role.PLAYER not in guess.roles:
        raise table.grid.refusal(UNCLEAR, "It does not say which column has the players.")
    if guess.doubt:
        raise table.grid.refusal(UNCLEAR, guess.doubt)
    if not guess.having(*SCORES):
        raise table.grid.refusal(UNCLEAR, "It does not say which column has the points.")
