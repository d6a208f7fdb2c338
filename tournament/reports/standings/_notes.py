"""The sentences with which the results explain themselves."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.prizes import Payout
from engine.short_tables import explain
from engine.standings import Row
from engine.standings.results import Kind, Outcome, Points, display_points
from engine.words import counted, listed
from tournament.queries.view import EventView, RoundView
from tournament.reports.standings.counting import counted_rounds, is_legacy, progress, scored_rounds
from tournament.reports.standings.fees import pot_notes

_MOST_OF_A_KIND = 12
_Unusual = Sequence[tuple[int, int, Outcome]]
"""Each player, round and outcome that is not a game played out."""

_GAPS = (Kind.NO_CARD, Kind.PART_PLAYED, Kind.FORFEITED, Kind.NOT_PLAYED)


def notes(view: EventView, rows: Sequence[Row], payout: Payout) -> tuple[str, ...]:
    if not scored_rounds(view):
        return ()
    unusual = [
        (row.player, number, outcome)
        for row in rows
        for number, outcome in row.outcomes.items()
        if outcome.kind is not Kind.PLAYED
    ]
    return (
        *_rounds(view),
        *_method(view),
        *_sit_outs(view, unusual),
        *_zeros_for_sit_outs(view, unusual),
        *_at_most(_gaps(view, unusual), "more game has no full score", "more games have none"),
        *_without_cards(view, rows),
        *_at_most(_adjustments(view), "more adjustment is in History", "more are in History"),
        *pot_notes(view, payout),
    )


def _at_most(sentences: Iterator[str], one_more: str, more: str) -> Iterator[str]:
    yield from islice(sentences, _MOST_OF_A_KIND)
    if rest := sum(1 for _ in sentences):
        yield f"{counted(rest, one_more, more)}."


def _some(items: Sequence[object]) -> str:
    rest = len(items) - _MOST_OF_A_KIND
    return listed([*items[:_MOST_OF_A_KIND], f"{rest:,} more"] if rest > 0 else items)


def _rounds_named(numbers: Sequence[int]) -> str:
    return f"{'rounds' if len(numbers) > 1 else 'round'} {_some(numbers)}"


def _points(points: Points) -> str:
    return counted(display_points(points), "point")


def _name(view: EventView, player: int) -> str:
    """Fixed partners have one card and one score between them."""
    team = view.team_of.get(player) if view.stages[0].teams else None
    return team.name if team else view.labels[player]


def _rounds(view: EventView) -> Iterator[str]:
    counting = {round_.number for round_ in counted_rounds(view)}
    scored = scored_rounds(view)
    played = len(counting) if view.ended else sum(r.number in counting for r in scored)
    planned = len(view.rounds)
    if not view.ended:
        yield f"These are the standings so far, with scores from {counted(played, 'round')}."
    elif played == planned or view.stage.movement.sets_own_length:
        yield f"{counted(played, 'round was', 'rounds were')} played."
    else:
        yield f"The results are for {played} of the {planned} rounds planned."
    if dropped := [round_.number for round_ in view.rounds if round_.dropped]:
        yield f"The desk dropped {_rounds_named(dropped)}."
    left_out = (_left_out(view, round_) for round_ in scored if round_.number not in counting)
    yield from _at_most(left_out, "more round does not count", "more rounds do not count")


def _left_out(view: EventView, round_: RoundView) -> str:
    if view.ended and view.last_round is not None and round_.number > view.last_round:
        return f"Round {round_.number} does not count: the desk ended the event before it."
    done = progress(view, round_)
    return (
        f"Round {round_.number} does not count: {done.finished} of its"
        f" {counted(done.out_of, done.noun)} finished."
    )


def _method(view: EventView) -> Iterator[str]:
    scoring = view.scoring
    if view.stages[0].movement.sets_own_length:
        yield "Places go by the knockout."
    else:
        yield f"Ranked by {scoring.describe()}."
    if any(round_.stage.number > 1 for round_ in counted_rounds(view)):
        yield "The playoff decides the top places."
        if view.prizes.side_prizes and not is_legacy(view):
            yield "Side prizes go by the rounds before it."
    if "wins" in (scoring.rank_by, *scoring.tie_breaks) and not is_legacy(view):
        yield "For the ranking, a sit-out, a missing card or a tied game is half a win."
    uneven = (game for game in view.games() if len(game.players) != len(game.stage_layout.seats))
    if short := next(uneven, None):
        yield explain(view.rules, short.game.ending)


def _sit_outs(view: EventView, unusual: _Unusual) -> Iterator[str]:
    credits = {number: each.credit for _, number, each in unusual if each.kind is Kind.SAT_OUT}
    if not credits:
        return
    sentence = f"A sit-out scores {view.scoring.describe_sit_out()}"
    # A round has no average until one of its games is finished.
    known = {n: display_points(credits[n]) for n in sorted(credits) if credits[n] or view.ended}
    if known and view.scoring.sit_out == "round_average":
        each = [f"{points} in round {number}" for number, points in known.items()]
        alike = len(known) > 1 and len(set(known.values())) == 1
        sentence += f": {min(known.values()) if alike else _some(each)}"
    yield f"{sentence}."


def _zeros_for_sit_outs(view: EventView, unusual: _Unusual) -> Iterator[str]:
    zeros = [
        f"{_name(view, player)} in round {number}"
        for player, number, each in unusual
        if each.kind is Kind.SAT_OUT and player not in view.round(number).out
        if player in view.tallies and view.tallies[player].written(number) == 0
    ]
    if zeros:
        yield f"A 0 on the card of someone left over counts as a sit-out: {_some(zeros)}."


def _gaps(view: EventView, unusual: _Unusual) -> Iterator[str]:
    tables: dict[tuple[int, int], Outcome] = {}
    own_cards: dict[int, list[int]] = {}
    gaps = {(player, number): each for player, number, each in unusual if each.kind in _GAPS}
    for (player, number), outcome in gaps.items():
        game = view.round(number).game_by_player[player] if outcome.game else None
        # Where others at the table have handed in their own cards, the gap is not the table's.
        if game and (
            outcome.kind is not Kind.NO_CARD
            or not view.tallies
            or all((other, number) in gaps for other in game.players)
        ):
            tables[number, game.table] = outcome
        else:
            own_cards.setdefault(player, []).append(number)
    for (number, table), outcome in sorted(tables.items()):
        yield f"Round {number}, table {table} {_gap(outcome)}."
    for name, numbers in {_name(view, n): own_cards[n] for n in sorted(own_cards)}.items():
        missed = _rounds_named(numbers)
        yield f"{name} has no card for {missed}, and is credited the round’s average."


def _gap(outcome: Outcome) -> str:
    credit = _points(outcome.credit)
    if outcome.kind is Kind.NO_CARD and outcome.credit:
        return f"has a missing card. Each player is credited the round’s average, {credit}"
    if outcome.kind is Kind.NO_CARD:
        return "has a missing card, and scores nothing"
    if outcome.kind is Kind.PART_PLAYED:
        return f"was not finished. Each player is credited {credit} for the hands left"
    if outcome.kind is Kind.FORFEITED and outcome.seat:
        return f"was a forfeit, worth {_points(outcome.seat.against)} to the other side"
    return "was not played, and scores nothing"


def _without_cards(view: EventView, rows: Sequence[Row]) -> Iterator[str]:
    players = [
        row.player
        for row in rows
        if not row.played
        and row.player not in view.tallies
        and any(
            each.kind is Kind.ABSENT and view.players[row.player].attends(number)
            for number, each in row.outcomes.items()
        )
    ]
    if players:
        yield f"Counted as absent, with no card: {_some(view.named(players))}."


def _adjustments(view: EventView) -> Iterator[str]:
    for each in view.adjustments:
        if each.number in view.players:
            verb = "was given" if each.points > 0 else "lost"
            why = each.why.rstrip(".")
            yield f"{_name(view, each.number)} {verb} {_points(abs(each.points))}: {why}."
