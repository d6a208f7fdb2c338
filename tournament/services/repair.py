"""Mends events in which format 1 left a seat to someone who had been removed, or had left."""

from flask import current_app
from sqlalchemy import select, update

from engine.errors import HeadtableError
from tournament.db import db, writing
from tournament.models.events import Entrant, Event
from tournament.queries.events import event_view
from tournament.queries.late_scores import waiting_scores
from tournament.queries.soundness import misplaced, unknown_players
from tournament.queries.view import EventView
from tournament.services._editing import Edit
from tournament.services._entrants import unnamed
from tournament.services._seating import change_and_redraw

_WHO = "Headtable"


def repair_old_events() -> None:
    """Each is looked at once: only an event of format 1 has players and no last number."""
    has_players = select(Entrant).where(Entrant.event_id == Event.id).exists()
    query = select(Event.id).where(Event.last_number == 0, Event.deleted_at.is_(None), has_players)
    for event_id in db.session.scalars(query).all():
        try:
            with writing():
                repair_event(event_id)
        except HeadtableError as refusal:  # a full disk, say, must not keep the rest shut
            current_app.logger.warning("Event %s was not mended: %s", event_id, refusal.message)


def repair_event(event_id: str) -> None:
    """Call it inside a write."""
    view = event_view(event_id)
    highest = max([view.last_number, *view.players, *unknown_players(view)])
    db.session.execute(update(Event).filter_by(id=event_id).values(last_number=highest))
    to_come = (round_ for round_ in view.rounds if not (round_.started or view.ended))
    if unknown_players(view) or any(misplaced(view, round_) for round_ in to_come):
        change_and_redraw(event_id, _WHO, _mend, may_wait=True)


def _mend(edit: Edit) -> None:
    """The redraw takes them out of the rounds to come. What they played stays, under a number."""
    view = edit.view
    teamed = {player for stage in view.stages for team in stage.teams for player in team}
    for number in sorted(unknown_players(view)):
        played = _rounds_played(view, number)
        if played or number in teamed:
            last = max(played, default=0)
            absent = sorted(set(range(1, last)) - played)
            edit.add(Entrant, number=number, name=unnamed(number), absent=absent, left_after=last)
    edit.note("Mended seats that were kept for someone who had gone.")


def _rounds_played(view: EventView, number: int) -> set[int]:
    scored_late = {late.game.round for late in waiting_scores(view)}
    return {
        round_.number
        for round_ in view.rounds
        if round_.started or round_.number in scored_late
        if number in round_.placed
    }
