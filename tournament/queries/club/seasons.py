"""An organizer's seasons and evenings. A rehearsal is never one, nor is what is in the bin."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, exists, func, select

from tournament import clock
from tournament.db import db
from tournament.errors import NotFoundError
from tournament.models.events import Event
from tournament.models.people import EveningSummary, Season
from tournament.queries.events import IS_REAL, NOT_DELETED

_SUMMARY_IS_CURRENT = and_(
    EveningSummary.event_id == Event.id, EveningSummary.revision == Event.revision
)


class Evening(NamedTuple):
    """As much of an event as a list needs, without loading it."""

    id: str
    name: str
    held_on: date
    season_id: str | None
    follows_id: str | None
    ended: bool
    listed: bool
    standings_hidden: bool
    created_at: datetime
    summarized: bool
    """Its stored summary is of the event as it is now."""


class SeasonLine(NamedTuple):
    season: Season
    evenings: int
    first: date | None
    last: date | None


def season_with_id(season_id: str, owner_id: int | None = None) -> Season:
    """Given an owner, someone else's season is as unknown as one that never was."""
    season = db.session.get(Season, season_id)
    if season is None or owner_id not in (None, season.owner_id):
        raise NotFoundError("no_such_season", "There is no such season. Check the link.")
    return season


def seasons_of(owner_id: int) -> list[SeasonLine]:
    """Those not yet begun first, then the latest."""
    query = (
        select(Season, func.count(Event.id), func.min(Event.held_on), func.max(Event.held_on))
        .outerjoin(Event, and_(Event.season_id == Season.id, IS_REAL))
        .where(Season.owner_id == owner_id)
        .group_by(Season.id)
        .order_by(Season.name)
    )
    lines = [SeasonLine(*row) for row in db.session.execute(query)]
    return sorted(lines, key=lambda line: line.last or date.max, reverse=True)


def evenings_in(season: Season) -> list[Evening]:
    """Oldest first."""
    return _evenings(Event.season_id == season.id)


def evenings_of(owner_id: int) -> list[Evening]:
    """Oldest first."""
    return _evenings(Event.owner_id == owner_id)


def evenings_up_to(event_id: str) -> list[Evening]:
    """The event and those that "Same as last week" led to it from, oldest first."""
    line = select(Event.id, Event.follows_id, Event.owner_id).filter_by(id=event_id)
    chain = line.cte(recursive=True)
    earlier = and_(Event.id == chain.c.follows_id, Event.owner_id == chain.c.owner_id)
    chain = chain.union(select(Event.id, Event.follows_id, Event.owner_id).where(earlier))
    return _evenings(Event.id.in_(select(chain.c.id)))


def stored_summaries(evenings: Sequence[Evening]) -> dict[str, str]:
    """By event, those that are current."""
    query = select(Event.id, EveningSummary.body).join(EveningSummary, _SUMMARY_IS_CURRENT)
    rows = db.session.execute(query.where(Event.id.in_([evening.id for evening in evenings])))
    return {row.id: row.body for row in rows}


def past_without_summary(limit: int) -> list[str]:
    """Of any organizer, newest first."""
    past = Event.ended_at.is_not(None) | (Event.held_on < clock.today())
    query = select(Event.id).where(IS_REAL, past, ~exists().where(_SUMMARY_IS_CURRENT))
    return list(db.session.scalars(query.order_by(Event.held_on.desc()).limit(limit)))


def next_after(event_id: str, owner_id: int) -> str | None:
    """The event that "Same as last week" has made from this one."""
    made = select(Event.id).filter_by(follows_id=event_id, owner_id=owner_id).where(NOT_DELETED)
    return db.session.scalar(made.order_by(Event.created_at).limit(1))


def _evenings(which: ColumnElement[bool]) -> list[Evening]:
    flags = {
        "ended": Event.ended_at.is_not(None),
        "summarized": exists().where(_SUMMARY_IS_CURRENT),
    }
    columns = (flags[name] if name in flags else getattr(Event, name) for name in Evening._fields)
    query = select(*columns).where(which, IS_REAL)
    rows = db.session.execute(query.order_by(Event.held_on, Event.created_at, Event.id))
    return [Evening(*row) for row in rows]
