"""Events that the engine's own player plays: the demo, and a copy to practise on."""

from dataclasses import replace
from itertools import cycle
from random import Random

from engine.game import Game
from engine.ledger.actions import Action, Confirm, Settle, Stop
from engine.player import play_hand
from engine.prizes import PrizePlan
from engine.standings import Scoring
from tournament.errors import ConflictError
from tournament.names import with_suffix
from tournament.queries.events import event_view
from tournament.queries.view import EventView, GameView
from tournament.services._editing import editing
from tournament.services.club.repeating import plan_like
from tournament.services.ending import end_event
from tournament.services.events import EventPlan, create_event
from tournament.services.money.cash import follow_on
from tournament.services.rehearsal._cards import fill_in_a_round
from tournament.services.rounds import start_round
from tournament.services.scoring.appending import append_actions, follow_up
from tournament.services.stages import StagePlan

_WHO = "Rehearsal"
_HANDS_BEFORE_A_BELL = 40

_DEMO_FIRST_NAMES = (
    "Ada Bert Cora Dale Edna Floyd Greta Hal Inés Jasper Kit Łukasz Mabel Ned Opal Percy Queenie"
    " Ray Sunita Theo Una Vic Wanda Xavier Yolanda Zeke Alma Burt Cleo Dot Earl Fern Gus Hazel"
    " Ivan June Kenji"
)
_DEMO_LAST_NAMES = (
    "Bower Trumpington Kitty Marchbanks Loner Upcard Nextsuit Dealwell Fivetrick Barnby Jackley"
    " Passmore"
)


def rehearse(event_id: str, who: str, owner_id: int | None = None) -> str:
    """A copy of an event, ready to start, that touches neither the club's people nor a season.

    It belongs to `owner_id`, or else to the event's owner.
    """
    view = event_view(event_id)
    name = with_suffix(view.name, " (rehearsal)")
    plan = replace(plan_like(view), name=name, listed=False, rehearsal=True)
    copy = create_event(owner_id or view.owner_id, plan, who)
    follow_on(copy, event_id, who)
    return copy


def play_round(event_id: str) -> bool:
    """In a rehearsal, finish the earliest round still to be played. False if there is none."""
    view = event_view(event_id)
    if not view.rehearsal:
        raise ConflictError("not_a_rehearsal", "Only a rehearsal can be played by the computer.")
    if not view.players:
        raise ConflictError("no_players", "First say who came, under Players.")
    on_cards = view.scored_on == "own_cards" and view.stage.number == 1
    if on_cards and not view.stage.movement.sets_own_length:
        return fill_in_a_round(view, _WHO)
    by_table = view.rounds_of(view.stage) if view.tallies else view.rounds
    round_ = next((round_ for round_ in by_table if round_.open_games), None)
    if round_ is None:
        return False
    start_round(event_id, round_.number, _WHO)
    _play(event_id, round_.number, Random(view.stage.seed + round_.number))
    return True


def play_to_the_end(event_id: str) -> None:
    while play_round(event_id):
        pass
    end_event(event_id, _WHO)


def create_demo(owner_id: int) -> str:
    """A made-up evening of 37, part of the way through its fourth round."""
    pairs = zip(_DEMO_FIRST_NAMES.split(), cycle(_DEMO_LAST_NAMES.split()))
    names = [" ".join(pair) for pair in pairs]
    plan = EventPlan(
        "Friday Euchre at Bower Hall",
        names,
        StagePlan(rounds=8, seed=1),
        scoring=Scoring(tie_breaks=("wins",), whole_points=True),
        prizes=PrizePlan(entry_fee=500, places=(50, 30, 20), places_in="percent"),
    )
    event_id = create_event(owner_id, plan, "Demo")
    rng = Random(1)
    for number in range(1, 5):
        start_round(event_id, number, "Demo")
        _play(event_id, number, rng, part_way=number == 4)
    return event_id


def _play(event_id: str, number: int, rng: Random, *, part_way: bool = False) -> None:
    """The cards are played first, with no lock held; a table that scored meanwhile is left."""
    view = event_view(event_id)
    played = []
    for game in view.round(number).open_games:
        actions = _rest_of(game.game, rng)
        played.append((game, actions[: 3 + game.table * 5 % 8] if part_way else actions))
    with editing(event_id, _WHO, scores_only=True) as edit:
        saved = []
        for game, actions in played:
            if _unchanged(edit.view, game):
                edit.who = f"Table {game.table}"
                saved.append(append_actions(edit, game, actions))
        follow_up(edit, saved)


def _unchanged(view: EventView, game: GameView) -> bool:
    now = view.round(game.round).games.get(game.table)
    return now is not None and (now.id, now.ledger.last) == (game.id, game.ledger.last)


def _rest_of(game: Game, rng: Random) -> list[Action]:
    actions: list[Action] = []
    while not game.finished and len(actions) < (game.ending.hands or _HANDS_BEFORE_A_BELL) * 2:
        hand = play_hand(game.rules, game.layout, game.dealer, rng)
        game = game.play(hand)
        actions.append(hand)
    if not game.finished:
        game = game.stop()
        actions.append(Stop())
    if game.awaits_tie_break:
        actions.append(Settle(rng.choice(game.layout.sides)))
    return [*actions, Confirm()]
