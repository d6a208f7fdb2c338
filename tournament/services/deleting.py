"""The bin, where a deleted event waits before it goes for good."""

from sqlalchemy import delete, select, union, update

from tournament import clock
from tournament.db import writing
from tournament.models.events import Change, Event
from tournament.queries.bin import overdue_events
from tournament.queries.club.people import HOLDERS
from tournament.queries.events import no_such_event
from tournament.services._editing import touch_events
from tournament.services._entrants import forget_if_unused


def bin_event(event_id: str, who: str) -> None:
    """Harmless to repeat, like `restore_event`."""
    empty_overdue()
    _move(event_id, who, into_bin=True)


def restore_event(event_id: str, who: str) -> None:
    empty_overdue()
    _move(event_id, who, into_bin=False)


def delete_event(event_id: str) -> None:
    """For good, with the people who played in no other."""
    with writing() as session:
        entered = union(*(select(t.person_id).filter_by(event_id=event_id) for t in HOLDERS))
        people = session.scalars(entered).all()
        session.execute(delete(Event).filter_by(id=event_id))
        forget_if_unused(*people)


def empty_overdue() -> None:
    for event_id in overdue_events():
        delete_event(event_id)


def _move(event_id: str, who: str, *, into_bin: bool) -> None:
    now = clock.now()
    with writing() as session:
        touch_events(session, Event.id == event_id)
        row = session.execute(select(Event.deleted_at).filter_by(id=event_id)).first()
        if row is None:
            raise no_such_event()
        if into_bin != bool(row.deleted_at):
            moved = update(Event).filter_by(id=event_id)
            session.execute(moved.values(deleted_at=now if into_bin else None))
            text = "Deleted the event." if into_bin else "Brought the deleted event back."
            session.add(Change(event_id=event_id, at=now, who=who, text=text))
