"""An event and its players, as they are sent and answered."""

from datetime import date
from typing import Annotated, Self

from msgspec import Struct

from tournament.queries.view import EventView, ScoredOn
from tournament.web.api._requests import Body, Name, Names, Note, RoundNumber, told


class EventChanges(Body):
    """What is left out stays as it is."""

    name: Name | None = None
    listed: bool | None = None
    standings_hidden: bool | None = None
    announcement: Note | None = None
    cards_final: bool | None = None


class NewPlayers(Body):
    """They play from the next round to start, unless `from_round` says otherwise."""

    players: Names
    from_round: RoundNumber | None = None


class NewName(Body):
    name: Name


class Leaving(Body):
    """Without `after_round`, they finish the round that is in play."""

    after_round: Annotated[int, told(minimum=0)] | None = None


class Ending(Body):
    """Without `last_round`, a last round that fewer than half the tables finished is left out."""

    last_round: RoundNumber | None = None


class Player(Struct):
    number: int
    name: str
    left_after: int | None


class Event(Struct):
    """`warnings` are the compromises in the draw."""

    id: str
    name: str
    held_on: date
    movement: str
    rounds: int
    current_round: int | None
    ended: bool
    listed: bool
    standings_hidden: bool
    announcement: str
    scored_on: ScoredOn
    cards_final: bool
    players: list[Player]
    warnings: list[str]

    @classmethod
    def of(cls, view: EventView) -> Self:
        return cls(
            id=view.id,
            name=view.name,
            held_on=view.held_on,
            movement=view.stage.format.movement,
            rounds=len(view.rounds),
            current_round=view.current_round.number if view.current_round else None,
            ended=view.ended,
            listed=view.listed,
            standings_hidden=view.standings_hidden,
            announcement=view.announcement,
            scored_on=view.scored_on,
            cards_final=view.cards_final,
            players=[Player(p.number, p.name, p.left_after) for p in view.players.values()],
            warnings=list(view.stage.warnings),
        )


class EventSummary(Struct):
    id: str
    name: str
    held_on: date
    ended: bool


class Events(Struct):
    events: list[EventSummary]
