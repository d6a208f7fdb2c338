"""Puts a stage in the terms that the standings understand."""

from collections import Counter
from dataclasses import replace

from engine.short_tables import factor
from engine.standings.outcomes import RoundPlay, StagePlay
from engine.standings.results import Points, exact
from tournament.queries.own_cards import FromCards, from_cards
from tournament.queries.seating.draws import present
from tournament.queries.view import EventView, RoundView, StageView
from tournament.reports.standings.counting import counted_rounds, is_legacy, is_over, last_on_cards


def stage_play(view: EventView, stage: StageView) -> StagePlay:
    """Own cards and adjustments belong to the first stage, which everyone plays."""
    first, over = stage.number == 1, is_over(view, stage)
    cards = from_cards(view) if first else FromCards()
    adjustments = Counter(cards.bonus)
    for adjustment in view.adjustments if first else ():
        adjustments[adjustment.number] += adjustment.points
    room_at = _latest_called(view, stage)
    rounds = [
        _round_play(view, round_, cards, in_play=not over and round_.number >= room_at)
        for round_ in counted_rounds(view)
        if round_.stage.number == stage.number
    ]
    return StagePlay(
        players=stage.qualifiers or list(view.players),
        rounds=rounds,
        over=over,
        teams=stage.teams,
        cuts=dict(stage.cuts),
        totals=cards.totals,
        loners=cards.loners,
        adjustments=adjustments,
        fills_gaps=not is_legacy(view),
    )


def _latest_called(view: EventView, stage: StageView) -> int:
    """The room has moved on from every round before this one.

    Where results decide the seats, a round opens while the one before is still being played.
    """
    if is_legacy(view):
        return 0
    rounds = () if stage.movement.by_results else view.rounds_of(stage)
    started = max((round_.number for round_ in rounds if round_.started), default=0)
    on_cards = last_on_cards(view)
    handed_in = on_cards and not view.round(on_cards).started
    return max(started, on_cards + 1 if handed_in else on_cards)


def _round_play(
    view: EventView, round_: RoundView, cards: FromCards, *, in_play: bool
) -> RoundPlay:
    number = round_.number
    games = [
        cards.games.get((number, table)) or game.result for table, game in round_.games.items()
    ]
    if is_legacy(view):  # a game whose winner was named part-way counted as played out
        games = [replace(game, left=0) for game in games]
    play = RoundPlay(number, games, points=_from_one_side(round_, cards), in_play=in_play)
    if round_.stage.movement.sets_own_length or (in_play and _only_opened(round_)):
        return replace(play, excused=set(present(view, round_)))
    due = () if round_.games and round_.complete else present(view, round_)
    return replace(
        play,
        sat_out={*_credited(view, round_), *cards.sat_out.get(number, ())},
        unseated=set(due).difference(cards.away.get(number, ())),
    )


def _from_one_side(round_: RoundView, cards: FromCards) -> dict[int, Points]:
    """A card counts as the table's would: scaled at a short table, and less any penalty."""
    found: dict[int, Points] = dict(cards.points.get(round_.number, {}))
    for player in found.keys() & round_.game_by_player.keys():
        at = round_.game_by_player[player]
        game, seat = at.game, at.seat_of(player)
        worth = factor(game.rules, at.layout, game.ending, at.stage_layout)
        found[player] = exact(found[player] * worth + min(game.personal[seat], 0))
    return found


def _credited(view: EventView, round_: RoundView) -> set[int]:
    """Those who sit out. Someone whose team is not whole had no game to miss."""
    out = set(round_.out)
    if not out or not round_.stage.teams or is_legacy(view):
        return out
    return {player for team in round_.stage.teams if out.issuperset(team) for player in team}


def _only_opened(round_: RoundView) -> bool:
    return round_.started and not round_.is_settled()
