"""Scores that came too late to be counted."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from engine.ledger.actions import Action
from tournament.db import db
from tournament.models.play import HeldWrite
from tournament.queries._loading import stored_action
from tournament.queries.view import EventView, GameView


@dataclass(frozen=True)
class LateScore:
    id: int
    game: GameView
    action: Action
    """A hand or totals, not yet checked: it may name a seat that the table lacks."""
    at: datetime


def waiting_scores(view: EventView, *, include_settled: bool = False) -> list[LateScore]:
    """Oldest first."""
    if not view.late_scores and not include_settled:
        return []
    games = {game.id: game for game in view.games()}
    rows = db.session.scalars(select(HeldWrite).filter_by(event_id=view.id).order_by(HeldWrite.id))
    return [
        LateScore(row.id, games[row.game_id], stored_action(row.kind, row.body), row.at)
        for row in rows
        if row.game_id in games and (include_settled or not row.settled)
    ]
