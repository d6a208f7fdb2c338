"""Finds events. An unchanged one costs a single indexed read."""

from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache, cached
from sqlalchemy import Engine, bindparam, select
from sqlalchemy.exc import NoResultFound

from tournament.db import db, is_writing
from tournament.errors import NotFoundError
from tournament.models.events import Change, Event
from tournament.queries._loading import load_view
from tournament.queries.view import EventView, Head

_EVENTS_CACHED = 24
NOT_DELETED = Event.deleted_at.is_(None)
"""An event in the bin is gone from everywhere else, so every list of events needs this."""
IS_REAL = ~Event.rehearsal & NOT_DELETED
_HEAD = select(Event.epoch, Event.revision, Event.setup_revision).where(
    Event.id == bindparam("id"), NOT_DELETED
)


@dataclass
class _Latest:
    """The newest view of one event. Losing it costs time, never data."""

    view: EventView | None = None
    loading: Lock = field(default_factory=Lock)


@cached(LRUCache(_EVENTS_CACHED), lock=Lock())
def _latest(_database: Engine, _event_id: str, _epoch: str) -> _Latest:
    return _Latest()


def forget_views() -> None:
    _latest.cache_clear()


def no_such_event() -> NotFoundError:
    return NotFoundError("no_such_event", "There is no such event. Check the link.")


def _head(event_id: str) -> Head:
    row = db.session.connection().execute(_HEAD, {"id": event_id}).first()
    if row is None:
        raise no_such_event()
    return Head(*row)


def event_view(event_id: str) -> EventView:
    """The event as it is now."""
    head = _head(event_id)
    latest = _latest(db.engine, event_id, head.epoch)
    if is_writing():
        # What this transaction has written may yet be rolled back, so it is not cached.
        previous = latest.view  # taken first, so that it cannot be newer than the head
        return load_view(event_id, _head(event_id), previous)
    with latest.loading:
        while latest.view is None or latest.view.revision < head.revision:
            if view := _load_whole(event_id, latest.view):
                if view.epoch != head.epoch:  # a restore came between
                    return view
                latest.view = view
        return latest.view


def _load_whole(event_id: str, previous: EventView | None) -> EventView | None:
    """None if the set-up changed meanwhile, since a reader holds no transaction."""
    before = _head(event_id)
    try:
        view = load_view(event_id, before, previous)
    except (LookupError, NoResultFound, NotFoundError):
        if _head(event_id) == before:
            raise
        return None
    return view if _head(event_id)._replace(revision=before.revision) == before else None


def locked_view(event_id: str, head: Head) -> EventView:
    """The event at `head`, for a writer who holds its lock and has changed nothing yet."""
    latest = _latest(db.engine, event_id, head.epoch)
    view = latest.view
    if view is None or view.revision < head.revision:
        view = latest.view = load_view(event_id, head, view)
    if view.deleted_at:
        raise no_such_event()
    return view


def keep_view(view: EventView) -> None:
    """Spare the next reader from loading what a writer has read whole and then committed."""
    latest = _latest(db.engine, view.id, view.epoch)
    with latest.loading:
        if latest.view is None or latest.view.revision < view.revision:
            latest.view = view


def changes(event_id: str) -> list[Change]:
    """The history of everything but scores, oldest first."""
    return list(db.session.scalars(select(Change).filter_by(event_id=event_id).order_by(Change.id)))


def listed_events(limit: int = 50) -> list[Event]:
    """What anyone may see on the front page: events in progress first, then the newest."""
    order = (Event.ended_at.is_not(None), Event.held_on.desc(), Event.created_at.desc())
    query = select(Event).where(Event.listed, IS_REAL).order_by(*order)
    return list(db.session.scalars(query.limit(limit)))
