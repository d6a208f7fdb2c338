"""What an organizer has used before, to offer it again."""

from typing import cast

from sqlalchemy import select

from engine.rules import Rules
from tournament.db import db
from tournament.models.events import Event
from tournament.queries.events import IS_REAL
from tournament.queries.view import ScoredOn

_EVENTS_LOOKED_AT = 50


def earlier_rules(owner_id: int) -> dict[Rules, str]:
    """Each set of rules lately used, the newest first, with the last event that used it."""
    query = select(Event.rules, Event.name).filter_by(owner_id=owner_id).where(IS_REAL)
    rows = db.session.execute(query.order_by(Event.created_at.desc()).limit(_EVENTS_LOOKED_AT))
    found: dict[Rules, str] = {}
    for rules, name in rows:
        found.setdefault(Rules.from_json(rules), name)
    return found


def last_scored_on(owner_id: int) -> ScoredOn:
    query = select(Event.scored_on).filter_by(owner_id=owner_id, rehearsal=False)
    latest = db.session.scalar(query.order_by(Event.created_at.desc()).limit(1))
    return cast(ScoredOn, latest or "phones")
