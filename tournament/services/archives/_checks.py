"""Whether an archive's parts agree with each other, as those of a real event always do."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime

from msgspec import ValidationError

from engine.game import Ending, Totals
from engine.hand import Hand
from engine.layout import Layout, fits_beside, layout_named
from engine.ledger.actions import Action, Correction, Penalty, action_from_json
from engine.movements import draw, movement_named
from engine.prizes import CashBook, PrizePlan
from engine.rules import Rules, check_rules_for
from engine.seating import Format, Seating, Table
from engine.standings import Scoring
from engine.standings.season import SeasonScoring
from tournament import limits
from tournament.errors import RefusedError
from tournament.names import tidy
from tournament.queries import archived
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView
from tournament.reports.standings import knockout_bracket, results
from tournament.services._replaced_rounds import replaced_seatings

# Far enough from the ends of the calendar for any clock's arithmetic, on Windows too.
_YEARS = range(1971, 3000)


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise RefusedError("archive_damaged", fault)


def _distinct(values: Sequence[object]) -> bool:
    return len(set(values)) == len(values)


def check_contents(event: archived.Event) -> None:
    """Raises the engine's refusal, or our own, for the first fault."""
    most = limits.ARCHIVE_ROUNDS
    _require(len(event.rounds) <= most, f"It has more than {most} rounds in all.")
    rules = Rules.from_json(event.rules)
    Scoring.from_json(event.scoring)
    PrizePlan.from_json(event.prizes)
    CashBook.from_json(event.cash_book)
    if event.season:
        SeasonScoring.from_json(event.season.scoring)
    for name in _names(event):
        _require(tidy(name) == name, f"The name {name!r} is blank or has stray characters.")
    _require(all(at.year in _YEARS for at in _times(event) if at), "A time is out of range.")
    players = {player.number for player in event.players}
    _require(len(players) == len(event.players), "Two players have the same number.")
    for pair in (*event.partners_first, *event.never_partners):
        _check_players(pair, players, "A seating wish")
    _require(_distinct([code.code for code in event.codes]), "Two tables have the same code.")
    _require(_distinct([code.table_number for code in event.codes]), "A table has two codes.")
    first_round = 1
    for stage in event.stages:
        _check_stage(stage, rules, players, first_round)
        first_round += len(stage.rounds)


def check_playable(view: EventView) -> None:
    """Work out, from the rows just stored, what the pages and the next score will need."""
    try:
        results(view)
        knockout_bracket(view)
        if view.stage.movement.by_results and view.rounds_of(view.stage)[0].started:
            draw(draw_request(view, view.stage))
    except (LookupError, ValueError, StopIteration):
        # The movements trust that seats which they are told to keep are seats that they drew.
        raise RefusedError("archive_damaged", "Its seats do not follow from its results.") from None


def _names(event: archived.Event) -> Iterator[str]:
    yield event.name
    yield from (place.name for place in event.waiting)
    for player in event.players:
        yield from filter(None, (player.name, player.person))
    if event.season:
        yield event.season.name


def _times(event: archived.Event) -> Iterator[datetime | None]:
    yield from (event.created_at, event.ended_at)
    yield from (change.at for change in event.history)
    for round_ in event.rounds:
        yield from (round_.started_at, round_.clock_at, round_.rung_at, round_.paused_at)
        for game in round_.games:
            yield from (write.at for write in (*game.records, *game.held))


def _check_players(numbers: Iterable[int], players: Collection[int], where: str) -> None:
    named = list(numbers)
    _require(all(number in players for number in named), f"{where} has an unknown player.")
    _require(_distinct(named), f"{where} has a player twice.")


def _check_stage(
    stage: archived.Stage, rules: Rules, players: Collection[int], first_round: int
) -> None:
    format_ = Format.from_json(stage.format)
    movement, layout = movement_named(format_.movement), format_.layout
    _require(layout in movement.layouts, f"“{movement.label}” cannot seat this game.")
    check_rules_for(rules, layout)
    _require(stage.first_dealer in (None, *layout.seats), "The first dealer has no seat.")
    _require(format_.best_of in (1, 3), "A match is the best of 1 or of 3.")
    is_playoff = first_round > 1
    has_qualifiers = stage.qualifiers is not None
    _require(has_qualifiers == is_playoff, "A playoff, and only a playoff, has qualifiers.")
    _check_players(stage.qualifiers or (), players, "A playoff")
    _check_players((n for team in stage.teams for n in team), players, "The list of teams")
    sizes = {len(team) for team in stage.teams if movement.fixed_partners}
    _require(sizes <= {len(layout.sides[0])}, "A team is the wrong size.")
    _check_replaced(stage)
    for number, round_ in enumerate(stage.rounds, first_round):
        _check_round(round_, f"Round {number}", layout, players)


def _check_replaced(stage: archived.Stage) -> None:
    try:
        count = len(replaced_seatings(stage.replaced))
    except ValidationError as error:
        raise RefusedError("archive_damaged", f"In the rounds before a playoff: {error}.") from None
    _require(count <= limits.ROUNDS, "A playoff replaces too many rounds.")


def _check_round(
    round_: archived.Round, where: str, full: Layout, players: Collection[int]
) -> None:
    Ending.from_json(round_.ending)
    tables = [Table(g.table_number, tuple(g.players), layout_named(g.layout)) for g in round_.games]
    seating = Seating(tuple(tables), tuple(round_.sitting_out))
    fault = seating.fault()
    _require(not fault, f"In {where.lower()}, {fault}.")
    # Format 1 kept a removed player in a round arranged by hand. `repair_event` mends that.
    if not any(game.pinned for game in round_.games):
        _check_players((*seating.seated, *seating.out), players, where)
    for game, table in zip(round_.games, tables, strict=True):
        here = f"{where}, table {table.number}"
        _require(fits_beside(table.layout, full), f"{here} plays another game than the rest.")
        _require(round_.started_at or not game.records, f"{here} has scores before its start.")
        _check_records(game.records, table.layout, here)
        _require(_distinct([held.op_id for held in game.held]), f"{here} has a late score twice.")
        for held in game.held:
            action = action_from_json(held.kind, held.body)
            _require(isinstance(action, Hand | Totals), f"{here} has a late score that is none.")


def _check_records(records: Sequence[archived.Record], layout: Layout, where: str) -> None:
    earlier: dict[str, Action] = {}
    last, revision = None, 0
    for record in records:
        in_order = record.after == last and record.revision >= revision
        _require(in_order and record.op_id not in earlier, f"{where} has scores out of order.")
        action = action_from_json(record.kind, record.body)
        if isinstance(action, Correction):
            target = earlier.get(action.target)
            _require(isinstance(target, Hand | Penalty), f"{where} corrects an unknown hand.")
        for seat in _seats(action):
            layout.check_seat(seat)
        if isinstance(action, Totals):
            action.check_seats(layout)
        earlier[record.op_id] = action
        last, revision = record.op_id, record.revision


def _seats(action: Action) -> tuple[str, ...]:
    """Those of an undone record too, which the history still describes."""
    match action:
        case Hand():
            return action.seats
        case Correction(hand=Hand() as hand):
            return hand.seats
        case Penalty(seat):
            return (seat,)
        case _:
            return ()
