"""Who is on the list, and who has come and paid."""

from collections.abc import Collection, Iterable, Sequence

from engine.words import counted
from tournament import clock, limits
from tournament.errors import ConflictError, RefusedError
from tournament.models.events import Entrant, FormerPlayer
from tournament.models.results import Adjustment, Tally
from tournament.queries.progress import first_open_round, has_played, is_under_way, round_in_play
from tournament.queries.seating.late_tables import late_tables
from tournament.queries.view import EventView
from tournament.services._editing import Edit, check_not_ended, editing
from tournament.services._entrants import (
    checked_names,
    enter,
    forget_if_unused,
    next_number,
    unnamed,
)
from tournament.services._seating import change_and_redraw
from tournament.services.money.fees import take_off_the_books
from tournament.services.roster._attendance import check_not_settled
from tournament.services.roster._mid_round import seat_tables
from tournament.services.roster._names import without_names
from tournament.services.sign_ups import move_up, stop_waiting

_MOST_NAMED = 8


def add_players(
    event_id: str, names: Sequence[str], who: str, from_round: int | None = None
) -> list[int]:
    """Answers the new numbers. They play from the next round to start, unless told otherwise.

    They can join the round in play if, with those who sit out, they make up a table.
    """
    if not names:
        raise RefusedError("blank_name", "Type at least one name.")

    def change(edit: Edit) -> list[int]:
        cleaned = checked_names(names, len(edit.view.players))
        numbers = enter_from(edit, cleaned, from_round)
        stop_waiting(edit, dict(zip(numbers, cleaned, strict=True)))
        return numbers

    return change_and_redraw(event_id, who, change)


def enter_from(
    edit: Edit, names: Sequence[str], from_round: int | None, people: Sequence[None] | None = None
) -> list[int]:
    view = edit.view
    check_not_ended(view, "add players")
    first = first_open_round(view) if from_round is None else view.round(from_round).number
    in_play = round_in_play(view)
    joins = bool(in_play and in_play.number == first and in_play.is_settled())
    drawn_from = first + 1 if joins else first
    if from_round is not None:
        check_not_settled(view, range(drawn_from, len(view.rounds) + 1))
    edit.note(f"Added {_listed(names)}" + (f", from round {first}." if first > 1 else "."))
    numbers = enter(edit, names, drawn_from, people, checked_in=_door_is_open(view))
    if joins:
        entered = edit.reload()
        if not late_tables(entered):
            check_not_settled(view, [first])
        seat_tables(edit, entered)
    return numbers


def _door_is_open(view: EventView) -> bool:
    """Then whoever is added has walked in, and is no no-show."""
    ticking = any(player.checked_in for player in view.players.values())
    return ticking or is_under_way(view) or view.held_on <= clock.today()


def set_head_count(event_id: str, count: int, who: str, from_round: int | None = None) -> None:
    """Add players who have only a number, or take the highest numbers off."""
    if not 0 <= count <= limits.PLAYERS:
        raise RefusedError("bad_head_count", f"Type a head count of at most {limits.PLAYERS:,}.")

    def change(edit: Edit) -> None:
        view = edit.view
        if (more := count - len(view.players)) > 0:
            first = next_number(view)
            enter_from(
                edit, [unnamed(n) for n in range(first, first + more)], from_round, [None] * more
            )
        elif gone := sorted(view.players)[count:]:
            if named := [view.names[n] for n in gone if view.names[n] != unnamed(n)]:
                edit.cautions.append(f"That takes {_listed(named)} off the list.")
            _remove(edit, set(gone))

    change_and_redraw(event_id, who, change)


def remove_players(
    event_id: str, numbers: Collection[int], who: str, *, no_shows: bool = False
) -> None:
    """Strike out people who never sat down. The other numbers stay as they are.

    The waiting list moves up, except for `no_shows`: by then, those who waited are at home.
    """

    def change(edit: Edit) -> None:
        _remove(edit, set(numbers))
        if not no_shows:
            move_up(edit)

    change_and_redraw(event_id, who, change)


def _remove(edit: Edit, gone: set[int]) -> None:
    def without_them(groups: Iterable[Sequence[int]]) -> list[Sequence[int]]:
        return [group for group in groups if gone.isdisjoint(group)]

    view = edit.view
    players = [view.player(number) for number in sorted(gone)]
    for player in players:
        if has_played(view, player.number):
            raise ConflictError(
                "already_played", f"{player.name} has had a place in a round. Mark them as left."
            )
    take_off_the_books(edit, gone)
    for model in (Entrant, FormerPlayer, Tally, Adjustment):
        edit.remove(model, model.number.in_(gone))
    # The cards of a head count that was too high are still on the pile, for the next to come.
    unused = gone.intersection(without_names(view))
    last_number = max(view.last_number, *view.players, 0)
    while last_number in unused:
        last_number -= 1
    edit.set_event(
        last_number=last_number,
        partners_first=without_them(view.wishes.partners_first),
        never_partners=without_them(view.wishes.never_partners),
    )
    for stage in view.stages:
        cuts = [cut for cut in stage.cuts if cut[0] not in gone]
        edit.set_stage(stage.number, teams=without_them(stage.teams), cuts=cuts)
    former = (each.person_id for each in view.former_players if each.number in gone)
    forget_if_unused(*former, *(player.person_id for player in players))
    edit.note(f"Removed {_listed([player.name for player in players])}.")


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= _MOST_NAMED else counted(len(names), "player")


def mark_player(
    event_id: str,
    number: int,
    who: str,
    *,
    checked_in: bool | None = None,
    paid: bool | None = None,
) -> None:
    with editing(event_id, who) as edit:
        player = edit.view.player(number)
        edit.set_player(
            number,
            checked_in=player.checked_in if checked_in is None else checked_in,
            paid=player.paid if paid is None else paid,
        )
        if paid not in (None, player.paid):
            edit.note(f"Marked {player.name} as {'paid' if paid else 'not paid'}.")
