"""Stores each evening's summary, so that seasons and people open without loading any event."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import delete, insert, select

from tournament.db import writing
from tournament.errors import NotFoundError, StorageError
from tournament.models.events import Event
from tournament.models.people import EveningSummary
from tournament.queries.club.seasons import Evening
from tournament.queries.events import event_view
from tournament.reports.club.summaries import encoded, summarize


def keep_summary(event_id: str) -> None:
    """Best called after a write has committed, so that no table waits for it."""
    # With a full disk, the pages still open: they load the event instead.
    with suppress(NotFoundError, StorageError):
        view = event_view(event_id)
        if view.rehearsal:
            return
        row = {"event_id": event_id, "revision": view.revision, "body": encoded(summarize(view))}
        head = {"id": event_id, "epoch": view.epoch, "revision": view.revision}
        with writing() as session:
            if session.scalar(select(Event.id).filter_by(**head).with_for_update()):
                session.execute(delete(EveningSummary).filter_by(event_id=event_id))
                session.execute(insert(EveningSummary).values(row))


def catch_up(evenings: Sequence[Evening]) -> None:
    for evening in evenings:
        if not evening.summarized:
            keep_summary(evening.id)
