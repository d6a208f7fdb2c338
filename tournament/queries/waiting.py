"""The waiting list, and where someone stands who signed up by the link."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from tournament.db import db
from tournament.models.events import Entrant, WaitingPlace
from tournament.queries.progress import is_under_way
from tournament.queries.view import EventView


@dataclass(frozen=True)
class Party:
    """One person who waits, or partners who wait together."""

    places: tuple[int, ...]
    names: tuple[str, ...]
    team_name: str
    token: str | None

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(self.names)


def waiting_parties(view: EventView) -> list[Party]:
    """In the order in which they came."""
    if not view.waiting:
        return []
    query = select(WaitingPlace).filter_by(event_id=view.id).order_by(WaitingPlace.id)
    together = defaultdict(list)
    for row in db.session.scalars(query):
        together[row.party if row.party and view.team_size > 1 else -row.id].append(row)
    return [
        Party(
            tuple(row.id for row in rows),
            tuple(row.name for row in rows),
            rows[0].team_name if rows[1:] else "",
            rows[0].token,
        )
        for rows in together.values()
    ]


@dataclass(frozen=True)
class SignedUp:
    token: str
    name: str
    players: tuple[int, ...] = ()
    """Their numbers in the event, if there was room."""
    place: int | None = None
    """Otherwise the id of their place on the waiting list."""
    place_in_line: int | None = None
    may_withdraw: bool = True


def signed_up(view: EventView, tokens: Collection[str]) -> list[SignedUp]:
    """Those who were given these tokens, and are still on either list. Partners share one."""
    if not any(tokens):
        return []
    entered = select(Entrant.token, Entrant.number).where(Entrant.token.in_(tokens))
    rows = db.session.execute(entered.filter_by(event_id=view.id).order_by(Entrant.number))
    holders = defaultdict(list)
    for token, number in rows:
        if token and number in view.players:
            holders[token].append(number)
    found = []
    for token, players in holders.items():
        free = not (is_under_way(view) or any(view.players[n].paid for n in players))
        found.append(SignedUp(token, view.together(players), tuple(players), may_withdraw=free))
    for position, party in enumerate(waiting_parties(view), 1):
        if party.token and party.token in tokens:
            found.append(SignedUp(party.token, party.name, (), party.places[0], position))
    return found
