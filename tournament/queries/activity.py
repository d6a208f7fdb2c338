"""What has happened in the whole installation, rehearsals aside."""

from datetime import timedelta
from hashlib import sha256

from sqlalchemy import or_, select

from tournament import clock
from tournament.db import Base, db
from tournament.models.accounts import Invitation, WrongGuess
from tournament.models.events import Event, HandedOut
from tournament.models.play import Round
from tournament.queries.events import IS_REAL, NOT_DELETED, event_view

_RUNNING = Event.ended_at.is_(None) & NOT_DELETED
_LONGEST_ROUND = timedelta(hours=4)


def revisions() -> dict[str, tuple[str, int]]:
    """By event, a value that every write changes."""
    rows = db.session.execute(select(Event.id, Event.epoch, Event.revision).where(IS_REAL))
    return {event_id: (epoch, revision) for event_id, epoch, revision in rows}


def club_digest() -> bytes:
    """Changes with whatever belongs to no event: accounts, tokens, seasons, people, settings."""
    digest = sha256()
    for table in Base.metadata.sorted_tables:
        in_an_event = table is Event.__table__ or "event_id" in table.c
        if table is Invitation.__table__ or not (in_an_event or table is WrongGuess.__table__):
            rows = db.session.execute(select(table).order_by(*table.primary_key))
            digest.update(repr([tuple(row) for row in rows]).encode())
    return digest.digest()


def rounds_played(event_id: str) -> set[int]:
    """Those that are finished, and those that the room has left with a card missing."""
    view = event_view(event_id)
    started = [round_ for round_ in view.rounds if round_.started]
    return {r.number for r in started if r.finished or view.ended or r is not started[-1]}


def event_under_way() -> bool:
    """One that was never ended does not count for ever."""
    in_play = select(Round.event_id).where(Round.started_at > clock.now() - _LONGEST_ROUND)
    tonight = or_(Event.held_on == clock.today(), Event.id.in_(in_play))
    return (
        db.session.scalar(select(Event.id).where(IS_REAL, _RUNNING, tonight).limit(1)) is not None
    )


def printed_with_other_address(address: str) -> list[tuple[Event, str]]:
    """Events not yet ended whose QR codes lead elsewhere, each with the address printed."""
    stale = select(Event, HandedOut.address).join(HandedOut).where(HandedOut.address != address)
    return [(event, str(old)) for event, old in db.session.execute(stale.where(_RUNNING))]
