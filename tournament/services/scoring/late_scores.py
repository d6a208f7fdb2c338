"""Scores that could not be counted when they came. They wait until someone at the desk decides."""

from sqlalchemy import select, update

from engine.game import Totals
from engine.hand import Hand
from engine.ledger import Record
from tournament import clock
from tournament.db import db
from tournament.errors import NotFoundError
from tournament.models.play import HeldWrite
from tournament.queries.late_scores import waiting_scores
from tournament.queries.view import GameView
from tournament.services._editing import Edit, editing
from tournament.services.scoring.appending import (
    append_actions,
    check_room_for,
    follow_up,
    sign_off,
    write_columns,
)


def hold(
    event_id: str,
    round_number: int,
    table: int,
    op_id: str,
    after: str | None,
    score: Hand | Totals,
) -> None:
    """Keep a table's version for the desk. Sending the same one again keeps it once."""
    with editing(event_id, f"Table {table}") as edit:
        game = edit.view.game(round_number, table)
        kept = edit.session.scalars(select(HeldWrite.op_id).filter_by(game_id=game.id)).all()
        if op_id in kept or game.ledger.find(op_id):
            return
        check_room_for(len(kept) + 1)
        record = Record(op_id, score, after, who=edit.who, at=clock.now())
        edit.add(HeldWrite, **write_columns(game, record))
        if not game.begun:
            edit.set_game(game, pinned=True)


def forget_held(edit: Edit, game: GameView, op_id: str) -> None:
    """A held score that its phone has sent again, and that now counts, must not count twice."""
    waiting = select(HeldWrite.id).filter_by(game_id=game.id, op_id=op_id, settled=False)
    if edit.view.late_scores and (held := edit.session.scalar(waiting)):
        edit.remove(HeldWrite, HeldWrite.id == held)
        edit.changes_setup()


def withdraw(event_id: str, game: GameView, op_id: str) -> None:
    """Set aside a held score that its own table has undone. Any other `op_id` changes nothing."""
    waiting = {"game_id": game.id, "op_id": op_id, "settled": False}
    if db.session.scalar(select(HeldWrite.id).filter_by(**waiting)) is None:
        return
    with editing(event_id, f"Table {game.table}") as edit:
        edit.session.execute(update(HeldWrite).filter_by(**waiting).values(settled=True))
        edit.note(f"Took back a late score in round {game.round}.")


def settle_late_score(event_id: str, score_id: int, who: str, *, count: bool) -> None:
    """Count a held score after the game's others, or set it aside. It stays in the history."""
    with editing(event_id, who) as edit:
        late = next((h for h in waiting_scores(edit.view) if h.id == score_id), None)
        if late is None:
            raise NotFoundError("no_such_score", "That late score has already been dealt with.")
        game = late.game
        if count:
            if not edit.view.round(game.round).started:
                edit.set_round(game.round, started_at=late.at)
            counted = append_actions(edit, game, [late.action], why="Came late from the table")
            follow_up(edit, [sign_off(edit, counted) if game.ledger.confirmed else counted])
        edit.session.execute(update(HeldWrite).filter_by(id=score_id).values(settled=True))
        verb = "Counted" if count else "Set aside"
        edit.note(f"{verb} a late score from table {game.table} in round {game.round}.")
