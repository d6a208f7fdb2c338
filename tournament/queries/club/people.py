"""A club's people, and the events that each was entered in."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import exists, or_, select, union_all

from tournament.db import db
from tournament.errors import NotFoundError
from tournament.models.events import Entrant, Event, FormerPlayer
from tournament.models.people import Person
from tournament.queries.events import NOT_DELETED

HOLDERS: tuple[type[Entrant | FormerPlayer], ...] = (Entrant, FormerPlayer)
"""The tables that say who has held a number in an event."""
ENTRIES = union_all(
    *(select(each.event_id, each.number, each.name, each.person_id) for each in HOLDERS)
).subquery()
HAS_PLAYED = or_(*(exists().where(each.person_id == Person.id) for each in HOLDERS))
"""Of a person: they have held a number, if only in an event that is in the bin."""


class Entry(NamedTuple):
    event_id: str
    number: int
    name: str


def person_numbered(person_id: int, owner_id: int) -> Person:
    person = db.session.get(Person, person_id)
    if person is None or person.owner_id != owner_id:
        raise NotFoundError(
            "no_such_person", "There is no such person. The record may have been merged."
        )
    return person


def has_played_before(person_id: int | None) -> bool:
    return (
        db.session.scalar(select(Person.id).where(Person.id == person_id, HAS_PLAYED)) is not None
    )


def names_of_people(owner_id: int) -> dict[int, str]:
    """By id, in the order of the alphabet."""
    outside_the_bin = (
        exists().where(each.person_id == Person.id, Event.id == each.event_id, NOT_DELETED)
        for each in HOLDERS
    )
    query = select(Person.id, Person.name).filter_by(owner_id=owner_id)
    query = query.where(or_(*outside_the_bin, ~HAS_PLAYED))
    rows = db.session.execute(query.order_by(Person.name_key, Person.id))
    return {row.id: row.name for row in rows}


def entries_of(person_id: int) -> list[Entry]:
    query = select(*ENTRIES.c["event_id", "number", "name"]).filter_by(person_id=person_id)
    query = query.join(Event, Event.id == ENTRIES.c.event_id).where(NOT_DELETED)
    return [Entry(*row) for row in db.session.execute(query)]


def events_by_person(person_ids: Collection[int]) -> dict[int, set[str]]:
    query = select(*ENTRIES.c["person_id", "event_id"]).join(Event, Event.id == ENTRIES.c.event_id)
    query = query.where(ENTRIES.c.person_id.in_(person_ids), NOT_DELETED)
    entered: dict[int, set[str]] = {}
    for person_id, event_id in db.session.execute(query):
        entered.setdefault(person_id, set()).add(event_id)
    return entered
