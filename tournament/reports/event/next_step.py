"""What the desk should do now."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.standings import Place
from tournament.queries.own_cards import card_rounds, from_cards, rounds_handed_in
from tournament.queries.view import EventView, GameView, RoundView, per_revision
from tournament.reports.event.card_checks import CardChecks, card_checks, prize_places
from tournament.reports.standings import results
from tournament.reports.standings.counting import games_awaited

Kind = Literal[
    "need_players",
    "sign_up",
    "print",
    "door",
    "cards",
    "start",
    "wait",
    "tie",
    "cut",
    "finish",
    "results",
]


@dataclass(frozen=True)
class Step:
    kind: Kind
    round: RoundView | None = None
    """The round to start; while waiting, the one that could be started anyway."""
    games: tuple[GameView, ...] = ()
    """Those that hold the room up."""
    checks: CardChecks | None = None
    """Where the evening is scored from the players' own cards."""


@per_revision
def open_games(view: EventView) -> tuple[GameView, ...]:
    """Games that count and are not over, the earliest first."""
    games = (game for round_ in view.rounds if round_.counts for game in round_.open_games)
    return tuple(game for game in games if (game.round, game.table) not in from_cards(view).games)


def cards_are_ahead(view: EventView) -> bool:
    """The players' own cards show that the room has finished every round that was started."""
    started = view.current_round.number if view.current_round else 1
    return runs_on_own_cards(view) and rounds_handed_in(view) >= started


def round_to_come(view: EventView) -> RoundView | None:
    if cards_are_ahead(view):
        return next(iter(view.rounds[rounds_handed_in(view) :]), None)
    return view.next_round


@per_revision
def rounds_in_play(view: EventView) -> Sequence[RoundView]:
    """Where the room is now. Where results decide the seats, that can be several rounds."""
    if cards_are_ahead(view):
        coming = None if view.ended else round_to_come(view)
        return [coming or view.round(rounds_handed_in(view))]
    current = view.current_round
    if current is None or (current.stage != view.stage and not view.ended):
        return [view.next_round or view.rounds[0]]
    if current.stage.movement.by_results and not view.ended:
        live = [r for r in view.rounds_of(current.stage) if r.counts and r.open_games]
        return live or [current]
    return [current]


def missing_games(view: EventView) -> list[GameView]:
    """Games without a whole score in rounds that the room has left behind."""
    if runs_on_own_cards(view):
        return []
    present = set() if view.ended else {round_.number for round_ in rounds_in_play(view)}
    return [game for game in games_awaited(view) if game.round not in present]


def runs_on_own_cards(view: EventView) -> bool:
    """Nothing waits on the desk until the cards come in."""
    movement = view.stage.movement
    if view.stage.number > 1 or movement.sets_own_length:
        return False
    if rounds_handed_in(view) == len(card_rounds(view)):
        return True
    # Once its tables report their winners, the desk is seating the room.
    desk_seats = movement.by_results and any(round_.begun for round_ in view.rounds)
    return view.scored_on == "own_cards" and not desk_seats


def cuts_needed(view: EventView) -> list[Place]:
    """Ties that only a cut can settle. None while there is still play, which may part them."""
    if runs_on_own_cards(view):
        playing = not view.tallies or card_checks(view).to_chase > 0
    else:
        playing = bool(view.next_round or open_games(view))
    if playing and not view.ended:
        return []
    return [place for place in results(view).places if place.needs_cut]


def next_step(view: EventView) -> Step:
    if view.ended:
        return Step("results")
    coming = view.next_round
    ready = coming if coming and coming.games else None
    if not (view.started or view.tallies) and (step := _before_the_start(view, ready)):
        return step
    if runs_on_own_cards(view):
        return _with_own_cards(view, ready)
    return _round_by_round(view, coming, ready)


def _with_own_cards(view: EventView, ready: RoundView | None) -> Step:
    checks = card_checks(view)
    if not view.tallies or checks.to_chase:
        return Step("cards", ready, checks=checks)
    return Step("cut" if _cut_decides_a_prize(view) else "finish", checks=checks)


def _round_by_round(view: EventView, coming: RoundView | None, ready: RoundView | None) -> Step:
    present = {round_.number for round_ in rounds_in_play(view)}
    playing = tuple(game for game in open_games(view) if game.round in present)
    if tied := tuple(game for game in playing if game.game.awaits_tie_break):
        return Step("tie", games=tied)
    if playing:
        return Step("wait", ready, playing)
    if ready:
        return Step("start", ready)
    if open_games(view):
        return Step("wait", games=open_games(view))
    if coming and not coming.complete:
        # A dropped round's games count for nothing, but they still decide who moves where.
        started = (round_ for round_ in view.rounds_of(view.stage) if round_.started)
        if deciding := tuple(game for round_ in started for game in round_.open_games):
            return Step("wait", games=deciding)
    if coming:
        return Step("need_players", coming)
    return Step("cut" if _cut_decides_a_prize(view) else "finish")


def _before_the_start(view: EventView, first: RoundView | None) -> Step | None:
    printed = view.printed_cards or view.printed_signs or view.rehearsal
    by_number = view.stage.format.table_range or not view.stage.movement.draws_seats
    if by_number and not view.signup_open:
        if not printed:
            return Step("print", first)
        return None if view.players else Step("door")
    if first is None and not (by_number and view.players):
        return Step("need_players")
    if view.signup_open:
        return Step("sign_up", first)
    return None if printed else Step("print", first)


def _cut_decides_a_prize(view: EventView) -> bool:
    return any(place.rank <= prize_places(view) for place in cuts_needed(view))
