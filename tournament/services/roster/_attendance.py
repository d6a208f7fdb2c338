"""Which rounds someone on the list plays."""

from collections.abc import Iterable
from dataclasses import replace

from tournament.errors import ConflictError
from tournament.queries.progress import first_open_round, is_settled, last_round_on_card
from tournament.queries.view import EventView, PlayerView
from tournament.services._editing import Edit
from tournament.services._seating import change_and_redraw


def check_not_settled(view: EventView, rounds: Iterable[int], number: int | None = None) -> None:
    for round_ in map(view.round, sorted(rounds)):
        if is_settled(view, round_, number):
            why = "has started" if round_.started else "is on cards that have been typed"
            raise ConflictError(
                "round_started",
                f"Round {round_.number} {why}, so its seats stay. Choose a later round,"
                " or swap seats or put in a substitute.",
            )


def _set_attendance(edit: Edit, changed: PlayerView) -> None:
    view, number = edit.view, changed.number
    rounds = (round_.number for round_ in view.rounds)
    differing = (n for n in rounds if changed.attends(n) != view.players[number].attends(n))
    check_not_settled(view, differing, number)
    edit.set_player(number, absent=sorted(changed.absent), left_after=changed.left_after)


def leave(event_id: str, number: int, who: str, after_round: int | None = None) -> None:
    """They keep their points. By default they finish the round that is in play."""

    def change(edit: Edit) -> None:
        view = edit.view
        player = view.player(number)
        played = max(first_open_round(view) - 1, last_round_on_card(view, number))
        last = played if after_round is None else after_round
        if last:
            view.round(last)
        _set_attendance(edit, replace(player, left_after=last))
        when = f"after round {last}" if last else "before the start"
        edit.note(f"{player.name} left {when}.")

    change_and_redraw(event_id, who, change)


def come_back(event_id: str, number: int, who: str, from_round: int | None = None) -> None:
    """Someone marked as left plays again, by default from the next round to start."""

    def change(edit: Edit) -> None:
        view = edit.view
        player = view.player(number)
        first = first_open_round(view) if from_round is None else view.round(from_round).number
        missed = {n for n in range(1, first) if not player.attends(n)}
        _set_attendance(edit, replace(player, absent=player.absent | missed, left_after=None))
        edit.note(f"{player.name} came back for round {first}.")

    change_and_redraw(event_id, who, change)


def skip_round(
    event_id: str, number: int, round_number: int, who: str, *, skip: bool = True
) -> None:
    """A round missed by choice scores nothing, unlike a sit-out."""

    def change(edit: Edit) -> None:
        player = edit.view.player(number)
        missed = {edit.view.round(round_number).number}
        absent = player.absent | missed if skip else player.absent - missed
        _set_attendance(edit, replace(player, absent=absent))
        edit.note(f"{player.name} {'skips' if skip else 'plays'} round {round_number}.")

    change_and_redraw(event_id, who, change)
