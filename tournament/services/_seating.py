"""Stores a movement's draw, touching only the tables that differ from what is there."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from engine.errors import ImpossibleError
from engine.movements import draw, teams_of
from engine.seating import Draw, DrawRequest, Seating
from tournament import clock
from tournament.db import is_writing
from tournament.queries.progress import is_under_way
from tournament.queries.seating.cards import seats_for_cards
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView, GameView, RoundView
from tournament.services._editing import Edit, checked_writing, editing
from tournament.services._round_rows import (
    add_rounds,
    mark_unstarted,
    remove_rounds_from,
    store_seating,
)
from tournament.services._season_schedule import follow_season
from tournament.services.asking import Choice, current_answer
from tournament.services.codes import issue_codes
from tournament.services.handouts import make_cards_final

_T = TypeVar("_T")

_SEARCHES_OUTSIDE_THE_LOCK = 3
_STAY = Choice("stay", "Save it, and leave the tables as they are")
_MOVE = Choice("move", "Save it, and move them")
_KEEP_CARDS = Choice("keep", "Keep the cards, and give me lines to read out")
_NEW_CARDS = Choice("print", "Draw again, and I will print new cards")


class _NotSearchedError(Exception):
    def __init__(self, request: DrawRequest) -> None:
        self.request = request


def change_and_redraw(
    event_id: str,
    who: str,
    change: Callable[[Edit], _T],
    *,
    strict: bool = False,
    may_wait: bool = False,
    from_round: int | None = None,
) -> _T:
    """Make a change and the redraw that it calls for, both or neither."""

    def steps() -> tuple[Edit, _T]:
        with editing(event_id, who) as edit:
            return edit, change(edit)

    return write_and_draw(steps, strict=strict, may_wait=may_wait, from_round=from_round)


def write_and_draw(
    steps: Callable[[], tuple[Edit, _T]],
    *,
    strict: bool = True,
    may_wait: bool = False,
    from_round: int | None = None,
) -> _T:
    """Run `steps` and draw for the event that they leave, without holding up the tables.

    A search can take seconds. So the steps run once only to learn what to search for and are
    rolled back; the search runs with no lock held; then the steps run again for good.

    If `strict`, a wish or a team that does not fit the room is refused, and not just warned of.
    If `may_wait`, a room that cannot be seated is left without seats, and not refused.
    `from_round` is the first that a change is for, where no coming or going shows it.
    """
    searched: tuple[DrawRequest, Draw] | None = None
    searches_left = 0 if is_writing() else _SEARCHES_OUTSIDE_THE_LOCK
    while True:
        try:
            with checked_writing():
                edit, result = steps()
                view = follow_season(edit, edit.reload())
                request = _request(edit, view, from_round, strict=strict)
                if searched is None or searched[0] != request:
                    if searches_left and view.stage.movement.in_advance:
                        raise _NotSearchedError(request)
                    searched = request, _draw(view, request, may_wait=may_wait)
                _store(edit, view, *searched)
                return result
        except _NotSearchedError as wanted:
            searches_left -= 1
            searched = wanted.request, _draw(view, wanted.request, may_wait=may_wait)


def _request(edit: Edit, view: EventView, from_round: int | None, *, strict: bool) -> DrawRequest:
    stage, played = view.stage, 0
    # Rounds that come back from under a playoff bring their own rests, which say nothing of play.
    if stage.movement.in_advance and stage.number == len(edit.view.stages) == 1:
        changed = [from_round] if from_round else _comings_and_goings(edit.view, view, view.rounds)
        if changed and view.scored_on != "phones":
            # Nobody need start a round, so "from round 4" is what says that three have been played.
            played = changed[0] - 1
        if changed and not view.cards_final and _cards_stay(edit, changed[0]):
            make_cards_final(edit)
            view = edit.reload()
    return replace(draw_request(view, stage, played), mending=not strict)


def _cards_stay(edit: Edit, first_changed: int) -> bool:
    """Cards for a paper night are printed at home, and only the desk knows where it is now."""
    view = edit.view
    if view.stage.format.table_range:
        return first_changed > 1
    # A card with a corrected name, or that a substitute holds, still gives the right seats.
    in_hand = view.printed_seats == seats_for_cards(view) and not is_under_way(view)
    if view.scored_on == "phones" or not in_hand or current_answer() is None:
        return False
    edit.cautions.append("The cards have been printed, and this changes some people’s seats.")
    return edit.choose(_KEEP_CARDS, _NEW_CARDS) == _KEEP_CARDS


def _draw(view: EventView, request: DrawRequest, *, may_wait: bool) -> Draw:
    try:
        return draw(request)
    except ImpossibleError as reason:
        # While people are still signing up, the reason is a thing to wait for, not a mistake.
        if not may_wait and (is_under_way(view) or not view.signup_open):
            raise
        numbers = range(1, len(request.attendance) + 1)
        unknown = Seating((), complete=False)
        return Draw(tuple(request.kept.get(n, unknown) for n in numbers), (reason.message,))


def _store(edit: Edit, view: EventView, request: DrawRequest, drawn: Draw) -> None:
    movement = view.stage.movement
    in_play = [round_ for round_ in view.rounds_of(view.stage) if round_.started]
    if movement.by_results and in_play and not _comings_and_goings(edit.view, view, in_play):
        view, drawn = _sparing_told_tables(edit, view, drawn)
    if table_range := view.stage.format.table_range:  # its signs are printed before anyone comes
        issue_codes(edit, view, table_range.most)
        view = edit.reload()
    _store_draw(edit, view, drawn)
    if movement.fixed_partners and drawn.rounds[0].tables:
        _store_teams(edit, view, teams_of(request))


def _comings_and_goings(
    before: EventView, after: EventView, rounds: Iterable[RoundView]
) -> list[int]:
    """Those of these rounds for which someone has come or gone."""
    return [r.number for r in rounds if _attending(before, r) != _attending(after, r)]


def _attending(view: EventView, round_: RoundView) -> set[int]:
    return {number for number, player in view.players.items() if player.attends(round_.number)}


def _store_teams(edit: Edit, view: EventView, teams: Sequence[Sequence[int]]) -> None:
    """Stored, so that no later change to the roster can shift the pairs or their numbers."""
    edit.set_stage(view.stage.number, teams=teams)
    if view.stage.number > 1:
        return
    highest = max((player.team_number or 0 for player in view.players.values()), default=0)
    given: set[int | None] = {None}
    for team in teams:
        players = [view.players[number] for number in team]
        number, *others = {player.team_number for player in players}
        if others or number in given:
            number = highest = highest + 1
            name, *other_names = {player.team_name for player in players}
            for player in team:
                edit.set_player(player, team_number=number, team_name="" if other_names else name)
        given.add(number)


def follow_results(edit: Edit, view: EventView) -> None:
    """Seat the tables that the results in `view` have decided. These draws need no search."""
    _store_draw(edit, *_sparing_told_tables(edit, view, draw(draw_request(view, view.stage))))


def _sparing_told_tables(edit: Edit, view: EventView, drawn: Draw) -> tuple[EventView, Draw]:
    while upset := _that_stay(edit, view, _told_tables_upset(view, drawn)):
        for game in upset:
            edit.set_game(game, pinned=True)
        edit.changes_setup()
        view = view.with_games(replace(game, pinned=True) for game in upset)
        drawn = draw(draw_request(view, view.stage))
    return view, drawn


def _told_tables_upset(view: EventView, drawn: Draw) -> list[GameView]:
    """The tables that have been told to play, and that this draw would seat differently."""
    upset: list[GameView] = []
    for round_, seating in zip_longest(view.rounds_of(view.stage), drawn.rounds):
        if round_ and round_.started:
            same = set(seating.tables if seating else ())
            free = (game for game in round_.games.values() if not (game.begun or game.pinned))
            upset += (game for game in free if game.as_table() not in same)
    return upset


def _that_stay(edit: Edit, view: EventView, upset: list[GameView]) -> list[GameView]:
    """A table that scores by phone and has entered nothing has not begun. On paper it may have."""
    answer = current_answer()
    if answer is None and view.scored_on == "phones":
        # Starting a round pins its tables. One that was seated since has been told to play too.
        called = {game.round for game in view.games() if game.pinned}
        return [game for game in upset if game.round in called]
    if answer is None or not upset:
        return upset
    # Until the person has chosen, the tables move, so that the question can show how.
    return upset if edit.choose(_STAY, _MOVE) == _STAY and answer.choice else []


def _store_draw(edit: Edit, view: EventView, drawn: Draw) -> None:
    stage = view.stage
    rounds = view.rounds_of(stage)
    if len(drawn.rounds) != len(rounds):
        _resize(edit, rounds, len(drawn.rounds))
        view = edit.reload()
        rounds = view.rounds_of(stage)
    changed = [
        (round_, seating)
        for round_, seating in zip(rounds, drawn.rounds, strict=False)
        if round_.seating != seating
    ]
    if not changed and drawn.warnings == stage.warnings:
        return
    led_by_results = stage.movement.by_results and rounds[0].started
    for round_, seating in changed:
        store_seating(edit, round_, seating)
        if led_by_results:
            _open_when_seated(edit, round_, seating)
    edit.set_stage(stage.number, warnings=list(drawn.warnings))
    edit.changes_setup()
    if changed and not led_by_results:
        edit.set_event(draw_number=view.draw_number + 1)
    tables = (table.number for _, seating in changed for table in seating.tables)
    issue_codes(edit, view, max(tables, default=0))


def _resize(edit: Edit, rounds: tuple[RoundView, ...], length: int) -> None:
    """A knockout sets its own length. A round with scores in it is never removed."""
    end = rounds[0].number + length
    last = rounds[-1]
    edit.changes_setup()
    add_rounds(edit, last.stage.number, range(last.number + 1, end), last.ending)
    remove_rounds_from(edit, max([end, *(r.number + 1 for r in rounds if r.begun)]))


def _open_when_seated(edit: Edit, round_: RoundView, seating: Seating) -> None:
    """Where results decide the seats, a table need not wait for the desk."""
    if not seating.tables:
        mark_unstarted(edit, round_.number)
    elif not edit.view.ended:
        now = clock.now()
        clock_at = round_.clock_at or (now if seating.complete else None)
        edit.set_round(round_.number, started_at=round_.started_at or now, clock_at=clock_at)
