"""Starting, ending, adding and dropping rounds, and moving people within one."""

from collections.abc import Iterable

from engine.game import Ending
from tournament import clock
from tournament.errors import ConflictError, NotFoundError, RefusedError
from tournament.queries.events import event_view
from tournament.queries.view import EventView, RoundView
from tournament.services._editing import Edit, check_not_ended, editing
from tournament.services._round_rows import (
    add_rounds,
    check_no_late_score,
    mark_unstarted,
    remove_rounds_from,
)
from tournament.services._seating import change_and_redraw, follow_results
from tournament.services.handouts import make_cards_final, remember_cards
from tournament.services.stages import check_round_count


def start_round(event_id: str, number: int, who: str) -> None:
    """Open a round for scores. Earlier games stay open, and starting twice is harmless."""
    with editing(event_id, who) as edit:
        view = edit.view
        if not view.round(number).stage.movement.draws_seats:
            raise NotFoundError(
                "not_drawn", "This room seats itself, so no round is started. Type in the cards."
            )
        round_ = view.drawn_round(number)
        if not round_.started:
            check_not_ended(view, "play more rounds")
            if (due := view.next_round) and due.number < number:
                raise ConflictError("out_of_order", f"Start round {due.number} first.")
            edit.set_round(number, started_at=clock.now())
            edit.note(f"Started round {number}.")
        if round_.clock_at is None:
            edit.set_round(number, clock_at=clock.now())
        _begin_play(edit, round_)


def open_for_cards(edit: Edit, number: int) -> None:
    """A table's card shows that its round and those before were played, started or not."""
    view = edit.view
    round_ = view.drawn_round(number)
    check_not_ended(view, "play more rounds")
    _start_seated(edit, view.rounds[:number])
    _begin_play(edit, round_)


def _begin_play(edit: Edit, round_: RoundView) -> None:
    view = edit.view
    if not view.printed_cards:
        remember_cards(edit, seats_too=not view.cards_final)
    on_paper = view.scored_on != "phones" or view.stages[0].format.table_range
    if on_paper and not (view.started or view.tallies):
        make_cards_final(edit)
    edit.set_event(signup_open=False)
    if round_.stage.movement.by_results:
        edit.set_games(round_.number, pinned=True)
        if not round_.started:  # byes can fill a later table before any game is played
            _start_seated(edit, view.rounds[round_.number :])


def _start_seated(edit: Edit, rounds: Iterable[RoundView]) -> None:
    for round_ in rounds:
        if round_.games and not round_.started:
            edit.set_round(round_.number, started_at=clock.now())


def take_back_start(event_id: str, number: int, who: str) -> None:
    """For a round started too soon, so that it can be drawn again."""
    with editing(event_id, who) as edit:
        edit.view.round(number)
        later = edit.view.rounds[number - 1 :]
        if scored := next((round_ for round_ in later if round_.begun), None):
            raise ConflictError(
                "already_played", f"Round {scored.number} has scores in it, so the start stands."
            )
        check_no_late_score(edit.view, (game for r in later for game in r.games.values()))
        for round_ in later:
            if round_.started:
                mark_unstarted(edit, round_.number)
                edit.set_round(round_.number, dropped=False)
                edit.set_games(round_.number, pinned=False)
        edit.note(f"Took back the start of round {number}.")


def started_round(view: EventView, number: int) -> RoundView:
    round_ = view.round(number)
    if not round_.started:
        raise ConflictError("not_started", f"Round {number} has not started. Wait for the desk.")
    return round_


def set_round_count(event_id: str, count: int, who: str) -> None:
    """Lengthen or shorten the latest stage. Rounds with scores in them cannot be cut."""
    check_round_count(count)

    def change(edit: Edit) -> None:
        stage = edit.view.stage
        if stage.movement.sets_own_length:
            raise RefusedError("fixed_length", "A knockout lasts until one team is left.")
        rounds = edit.view.rounds_of(stage)
        if scored := next((round_ for round_ in rounds[count:] if round_.begun), None):
            raise ConflictError(
                "already_played",
                f"Round {scored.number} has scores in it. To leave it out of the standings,"
                " drop that round.",
            )
        end = rounds[0].number + count
        for number, card in edit.view.tallies.items():
            if card.last_round >= end:
                shown = edit.view.card_numbers.get(number, number)
                raise ConflictError(
                    "already_played",
                    f"Card {shown} has points in round {card.last_round}. Correct the card first.",
                )
        remove_rounds_from(edit, end)
        add_rounds(edit, stage.number, range(rounds[-1].number + 1, end), rounds[-1].ending)
        edit.note(f"Changed the number of rounds from {len(rounds)} to {count}.")

    view = event_view(event_id)
    # With final cards and no round started, any of the rounds may have been played.
    after_them = len(view.rounds) + 1 if view.cards_final else None
    change_and_redraw(event_id, who, change, from_round=after_them)


def drop_round(event_id: str, number: int, who: str, *, dropped: bool = True) -> None:
    """Leave a started round out of the standings. Its scores stay, so this can be taken back."""
    with editing(event_id, who) as edit:
        started_round(edit.view, number)
        edit.set_round(number, dropped=dropped)
        edit.note(f"Dropped round {number}." if dropped else f"Counted round {number} again.")


def change_ending(event_id: str, ending: Ending, who: str) -> None:
    """Set when a round ends, for the latest stage's rounds that have no scores yet."""
    with editing(event_id, who) as edit:
        rounds = [r.number for r in edit.view.rounds_of(edit.view.stage) if not r.begun]
        if not rounds:
            raise ConflictError(
                "already_played", "Every round has scores in it. Add a round first."
            )
        for number in rounds:
            edit.set_round(number, ending=ending.to_json())
        edit.note(f"Changed when a round ends, from round {rounds[0]} on.")


def redraw(event_id: str, who: str) -> None:
    """Mend the rounds not yet started, counting what was really played."""
    change_and_redraw(event_id, who, lambda edit: edit.note("Redrew the rounds to come."))


def swap_seats(event_id: str, number: int, first: int, second: int, who: str) -> None:
    """Exchange two people in one round, either of whom may be sitting out.

    Hands stay with the seats. Where seats are known in advance no other round changes, since
    its cards are in people's hands; `redraw` mends any repeat that this makes.
    """
    with editing(event_id, who) as edit:
        view = edit.view
        round_ = view.round(number)
        if first == second:
            raise RefusedError("same_player", "Choose two different people to swap.")
        for player in (view.player(first), view.player(second)):
            if player.number not in round_.placed:
                raise RefusedError("not_seated", f"{player.name} has no place in round {number}.")
        other = {first: second, second: first}
        for game in round_.games.values():
            if other.keys() & set(game.players):
                edit.set_game(game, players=[other.get(p, p) for p in game.players], pinned=True)
        edit.set_round(number, sitting_out=sorted(other.get(p, p) for p in round_.out))
        edit.set_event(draw_number=view.draw_number + 1)
        edit.note(f"Swapped {view.names[first]} and {view.names[second]} in round {number}.")
        if round_.stage == view.stage and view.stage.movement.by_results:
            follow_results(edit, edit.reload())
