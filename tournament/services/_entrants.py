"""Gives names their numbers in an event, and finds the club's people behind them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import delete, select

from tournament import limits
from tournament.db import db
from tournament.errors import RefusedError
from tournament.models.events import Entrant
from tournament.models.people import Person
from tournament.names import clean_name, name_key
from tournament.queries.club.people import HAS_PLAYED
from tournament.queries.progress import is_under_way
from tournament.queries.view import EventView
from tournament.services._editing import Edit


def unnamed(number: int) -> str:
    """What a number is called until it is given a name. It has no person."""
    return f"Player {number}"


def checked_names(names: Sequence[str], already: int = 0) -> list[str]:
    if already + len(names) > limits.PLAYERS:
        raise RefusedError(
            "too_many_players",
            f"That makes {already + len(names):,} players, and an event holds at most"
            f" {limits.PLAYERS:,}. Split it into several events.",
        )
    cleaned = []
    for position, name in enumerate(names, 1):
        try:
            cleaned.append(clean_name(name))
        except RefusedError as refusal:
            where = f"Player {position}: " if len(names) > 1 else ""
            raise RefusedError(refusal.code, where + refusal.message) from None
    return cleaned


def people_for(edit: Edit, names: Sequence[str]) -> list[int | None]:
    """A person for each name: one the club knows who is not yet in this event, or a new one."""
    view = edit.view
    if view.rehearsal:
        return [None] * len(names)
    keys = [name_key(name) for name in names]
    wanted = set(keys)
    entered = {player.person_id for player in view.players.values()}
    known = defaultdict(list)
    query = select(Person).where(Person.owner_id == view.owner_id, Person.name_key.in_(wanted))
    for person in edit.session.scalars(query.order_by(Person.id.desc())):
        if person.id not in entered:
            known[person.name_key].append(person)
    for key, person in _former_names(edit, wanted):
        if person.id not in entered and person.name_key not in wanted:
            known[key].insert(0, person)
    people = [
        known[key].pop() if known[key] else Person(owner_id=view.owner_id, name=name, name_key=key)
        for name, key in zip(names, keys, strict=True)
    ]
    edit.session.add_all(people)
    edit.session.flush()
    return [person.id for person in people]


def _former_names(edit: Edit, keys: Collection[str]) -> list[tuple[str, Person]]:
    """People once entered under one of these names, and since renamed or merged. Each once."""
    query = (
        select(Entrant.name, Person)
        .join(Person)
        .where(Person.owner_id == edit.view.owner_id, Entrant.name != Person.name)
        .order_by(Person.id, Entrant.name)
    )
    found = ((name_key(name), person) for name, person in edit.session.execute(query.distinct()))
    return list({person.id: (key, person) for key, person in found if key in keys}.values())


def next_number(view: EventView) -> int:
    """No number is given twice, except that of a card printed at home and handed back unused."""
    cards_in_order = view.stages and view.stages[0].format.table_range and not is_under_way(view)
    return max([0 if cards_in_order else view.last_number, *view.players]) + 1


def enter(
    edit: Edit,
    names: Sequence[str],
    first_round: int = 1,
    people: Sequence[int | None] | None = None,
    *,
    checked_in: bool = False,
) -> list[int]:
    first = next_number(edit.view)
    numbers = list(range(first, first + len(names)))
    if people is None:
        people = people_for(edit, names)
    shared: dict[str, object] = {"absent": list(range(1, first_round)), "checked_in": checked_in}
    rows = (
        shared | {"number": number, "name": name, "person_id": person}
        for number, name, person in zip(numbers, names, people, strict=True)
    )
    edit.add_all(Entrant, rows)
    if numbers:
        edit.set_event(last_number=numbers[-1])
    return numbers


def forget_if_unused(*person_ids: int | None) -> None:
    """A mistyped name should not stay in the club's list."""
    db.session.execute(delete(Person).where(Person.id.in_(person_ids), ~HAS_PLAYED))
