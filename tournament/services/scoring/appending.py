"""Appends score records, and does what a changed result sets in motion."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from engine.game import Basis
from engine.ledger import Record
from engine.ledger.actions import Action, Confirm, Resume
from tournament import clock, limits
from tournament.errors import RefusedError
from tournament.models.play import ScoreRecord
from tournament.queries.view import EventView, GameView, RoundView
from tournament.services._editing import Edit
from tournament.services._seating import follow_results
from tournament.services.codes import new_id


def action_columns(action: Action) -> dict[str, str]:
    body = json.dumps(action.to_json(), sort_keys=True, separators=(",", ":"))
    return {"kind": action.kind, "body": body}


def write_columns(game: GameView, record: Record) -> dict[str, Any]:
    return {
        "game_id": game.id,
        "op_id": record.op_id,
        "after": record.after,
        **action_columns(record.action),
        "who": record.who,
        "at": record.at,
    }


def check_room_for(records: int) -> None:
    if records > limits.RECORDS_PER_GAME:
        raise RefusedError(
            "too_many_records",
            f"One game can hold at most {limits.RECORDS_PER_GAME:,} entries, and this one is full.",
        )


def append(edit: Edit, game: GameView, records: Sequence[Record]) -> GameView:
    """Store records that the engine accepts, and answer the game that they make."""
    check_room_for(len(game.ledger.records) + len(records))
    ledger = game.ledger
    for record in records:
        ledger = ledger.append(record)
    for record in ledger.records[len(game.ledger.records) :]:
        marks = {"why": record.why, "at_bell": record.at_bell, "tie_break": record.tie_break}
        row = write_columns(game, record) | marks
        edit.add(ScoreRecord, **row, phone=record.phone, revision=edit.revision)
    return replace(game, ledger=ledger)


def append_actions(
    edit: Edit, game: GameView, actions: Iterable[Action], why: str = ""
) -> GameView:
    """For writes that start on the server, and so have no `op_id` of their own."""
    records, after, now = [], game.ledger.last, clock.now()
    for action in actions:
        records.append(Record(new_id(), action, after, who=edit.who, why=why, at=now))
        after = records[-1].op_id
    return append(edit, game, records)


def sign_off(edit: Edit, game: GameView) -> GameView:
    """Confirm the game, if it is over and nobody has."""
    if game.done and not game.ledger.confirmed:
        return append_actions(edit, game, [Confirm()])
    return game


def follow_up(edit: Edit, games: Sequence[GameView]) -> None:
    """Move the head table's bell and seat the next tables, if these new scores call for it."""
    view, changed = edit.view, list(games)
    for game in games:
        round_ = view.round(game.round)
        if round_.ending.bell and game.table == round_.head_table:
            changed += _follow_head_table(edit, view.with_games(games), round_, game)
    if any(_moves_people(view, game) for game in changed):
        follow_results(edit, view.with_games(changed))


def resume_games(edit: Edit, round_: RoundView, games: Iterable[GameView]) -> list[GameView]:
    """Reopen those of `games` that the bell ended, and that have time left in `round_`."""
    now = clock.now()
    return [
        append_actions(edit, game, [Resume()])
        for game in games
        if not round_.bell_has_rung(now, game) and game.ledger.ended_by_bell
    ]


def _moves_people(view: EventView, game: GameView) -> bool:
    round_ = view.round(game.round)
    by_results = round_.stage.movement.by_results and round_.stage == view.stage
    return by_results and game.on_top != round_.games[game.table].on_top


def _follow_head_table(
    edit: Edit, after: EventView, round_: RoundView, head: GameView
) -> list[GameView]:
    """Ring the bell when its game is played out, and take that back with the hand that did it.

    Answers the games that are open again.
    """
    was_done = round_.games[head.table].done
    if head.done and not was_done and not round_.rung_at:
        if head.game.basis in (Basis.HANDS, Basis.TOTALS) and not head.ledger.ended_by_bell:
            edit.set_round(round_.number, rung_at=clock.now(), rung_by_head_table=True)
            edit.changes_setup()
    elif was_done and not head.done and round_.rung_by_head_table and not after.ended:
        edit.set_round(round_.number, rung_at=None, rung_by_head_table=False)
        edit.changes_setup()
        edit.note(f"Took back the bell in round {round_.number}: the head table is playing on.")
        games = after.round(round_.number).games.values()
        still_seated = (game for game in games if not _has_moved_on(after, game))
        return resume_games(edit, replace(round_, rung_at=None), still_seated)
    return []


def _has_moved_on(view: EventView, game: GameView) -> bool:
    """Mending an old round's head table must not reopen games whose players have left them."""
    return any(
        round_.is_settled(player)
        for round_ in view.rounds[game.round :]
        for player in game.players
        if player in round_.game_by_player
    )
