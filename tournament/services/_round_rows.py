"""Adds, reseats, resets and removes the rows of rounds and their games."""

from collections.abc import Iterable
from datetime import datetime

from engine.game import Ending
from engine.seating import Seating
from tournament.errors import ConflictError
from tournament.models.play import Game, Round
from tournament.queries.late_scores import waiting_scores
from tournament.queries.view import EventView, GameView, RoundView
from tournament.services._editing import Edit


def add_rounds(edit: Edit, stage_number: int, numbers: Iterable[int], ending: Ending) -> None:
    shared = {"stage_number": stage_number, "ending": ending.to_json()}
    edit.add_all(Round, (shared | {"number": number} for number in numbers))


def check_no_late_score(view: EventView, games: Iterable[GameView]) -> None:
    """Removing a game would take its held scores with it."""
    waiting = {late.game.id for late in waiting_scores(view)}
    if game := next((game for game in games if game.id in waiting), None):
        raise ConflictError(
            "late_score_waiting",
            f"A late score from table {game.table} in round {game.round} is waiting at the desk."
            " Count it or set it aside first.",
        )


def remove_rounds_from(edit: Edit, first: int) -> None:
    check_no_late_score(edit.view, (game for game in edit.view.games() if game.round >= first))
    edit.remove(Game, Game.round_number >= first)
    edit.remove(Round, Round.number >= first)


def store_seating(edit: Edit, round_: RoundView, seating: Seating) -> None:
    wanted = {table.number: table for table in seating.tables}
    stale = []
    for game in round_.games.values():
        if game.begun or wanted.get(game.table) == game.as_table():
            wanted.pop(game.table, None)
        else:
            stale.append(game)
    if stale:
        check_no_late_score(edit.view, stale)
        edit.remove(Game, Game.id.in_([game.id for game in stale]))
    rows = [
        {
            "round_number": round_.number,
            "table_number": table.number,
            "layout": table.layout.name,
            "players": list(table.players),
            "label": table.label,
        }
        for table in wanted.values()
    ]
    edit.add_all(Game, rows)
    edit.set_round(round_.number, sitting_out=list(seating.out), complete=seating.complete)


def reset_clock(edit: Edit, number: int, start: datetime | None = None) -> None:
    """Forget the bell, and all pauses and added minutes. With `start`, the clock runs from then."""
    edit.set_round(number, clock_at=start, paused_at=None, added_seconds=0)
    edit.set_round(number, rung_at=None, rung_by_head_table=False)
    edit.set_games(number, added_seconds=0, paused_after=None)


def mark_unstarted(edit: Edit, number: int) -> None:
    edit.set_round(number, started_at=None)
    reset_clock(edit, number)
