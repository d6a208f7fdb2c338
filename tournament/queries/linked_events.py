"""The events with which one has money in common."""

from sqlalchemy import select, tuple_

from tournament.db import db
from tournament.errors import NotFoundError
from tournament.models.events import Event
from tournament.names import name_key
from tournament.queries.club.seasons import next_after
from tournament.queries.events import NOT_DELETED, event_view
from tournament.queries.view import EventView

_DAYS_APART = 7
_MOST_OFFERED = 20


def _own(view: EventView, event_id: str) -> EventView | None:
    """An archive can name an event that is not here, or that is someone else's."""
    try:
        other = event_view(event_id)
    except NotFoundError:
        return None
    return other if other.owner_id == view.owner_id and other.id != view.id else None


def other_event(view: EventView) -> EventView | None:
    """The one with which it shares a fee."""
    shared = view.cash_book.shared_fee
    other = _own(view, shared.event_id) if shared else None
    back = other.cash_book.shared_fee if other else None
    return other if back and back.event_id == view.id else None


def earlier_event(view: EventView) -> EventView | None:
    """The one that it follows, or else the last before it in the same season or in none.

    What an event keeps is for the one made from it, if there is one, and so for no other.
    """
    followed = _own(view, view.cash_book.follows)
    if followed or view.rehearsal:
        return followed
    created = select(Event.created_at).filter_by(id=view.id).correlate(None).scalar_subquery()
    found = db.session.scalar(
        select(Event.id)
        .filter_by(owner_id=view.owner_id, season_id=view.season_id, rehearsal=False)
        .where(NOT_DELETED, tuple_(Event.held_on, Event.created_at) < tuple_(view.held_on, created))
        .order_by(Event.held_on.desc(), Event.created_at.desc())
        .limit(1)
    )
    return event_view(found) if found and not next_after(found, view.owner_id) else None


def events_that_week(view: EventView) -> dict[str, str]:
    """By id, the names of the organizer's other events."""
    query = select(Event.id, Event.name, Event.held_on).where(NOT_DELETED, Event.id != view.id)
    rows = db.session.execute(query.filter_by(owner_id=view.owner_id, rehearsal=view.rehearsal))
    near = [row for row in rows if abs((row.held_on - view.held_on).days) < _DAYS_APART]
    return {row.id: row.name for row in near[:_MOST_OFFERED]}


def on_both_lists(view: EventView, other: EventView) -> list[int]:
    """Their numbers in `view`."""
    people = {player.person_id for player in other.players.values()} - {None}
    names = set(map(name_key, other.names.values()))
    return [
        number
        for number, player in view.players.items()
        if player.person_id in people or name_key(player.name) in names
    ]
