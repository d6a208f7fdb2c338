"""A large event part of the way through, made straight in the database."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import Flask

from engine.hand import Hand
from engine.ledger.actions import Action, Confirm
from engine.seating import Format
from tournament.app import create_app
from tournament.config import Config
from tournament.queries.events import event_view
from tournament.services._editing import editing
from tournament.services.access.accounts import first_account
from tournament.services.events import EventPlan, create_event
from tournament.services.rounds import start_round
from tournament.services.scoring.appending import append_actions, follow_up
from tournament.services.stages import StagePlan
from tournament.storage.opening import close_database

ROUNDS = 12
HANDS = 8
WHO = "Desk"
_RESULTS = {"made": 6, "march": 2, "euchred": 2}


@dataclass
class Table:
    """As its captain knows it."""

    code: str
    round: int
    last: str | None
    hands: int

    @property
    def hands_path(self) -> str:
        return f"/api/v1/tables/{self.code}/rounds/{self.round}/hands"

    def next_hand(self, rng: random.Random) -> dict[str, str | None]:
        hand, after = any_hand(rng), self.last
        self.hands += 1
        self.last = f"hand-{self.hands}"
        return {"op_id": self.last, "after": after, "maker": hand.maker, "result": hand.result}


@contextmanager
def installation(folder: Path) -> Iterator[Flask]:
    app = create_app(Config.for_folder(folder))
    try:
        with app.app_context():
            yield app
    finally:
        close_database(app)


def any_hand(rng: random.Random) -> Hand:
    (result,) = rng.choices(list(_RESULTS), list(_RESULTS.values()))
    return Hand(result, rng.choice("NESW"))


def new_event(players: int, movement: str = "random") -> str:
    names = [f"Łucja Bower {number}" for number in range(1, players + 1)]
    stage = StagePlan(ROUNDS, Format(movement), seed=1)
    plan = EventPlan("Benchmark", names, stage)
    return create_event(first_account().id, plan, WHO)


def play_until(event_id: str, last_round: int, most_hands: int = 0, done: int = 0) -> None:
    """Play the earlier rounds hand by hand, and up to `most_hands` at each table of this one.

    Its first `done` tables finish their game.
    """
    rng = random.Random(1)
    for number in range(1, last_round + 1):
        start_round(event_id, number, WHO)
        with editing(event_id, WHO, scores_only=True) as edit:
            games = []
            for game in edit.view.round(number).games.values():
                playing = number == last_round and game.table > done
                hands = rng.randint(0, most_hands) if playing else HANDS
                actions: list[Action] = [any_hand(rng) for _ in range(hands)]
                game = append_actions(edit, game, actions)
                while game.game.awaits_tie_break:
                    game = append_actions(edit, game, [any_hand(rng)])
                games.append(append_actions(edit, game, [Confirm()] if game.done else []))
            follow_up(edit, games)


def tables_of(event_id: str, number: int) -> list[Table]:
    view = event_view(event_id)
    return [
        Table(view.codes[table], number, game.ledger.last, game.game.hands_played)
        for table, game in view.round(number).games.items()
    ]
