"""People put their own names down, up to a cap; after that they wait for a place."""

from collections.abc import Mapping, Sequence

from sqlalchemy import delete, func, select

from tournament import limits
from tournament.errors import ConflictError, NotFoundError, RefusedError
from tournament.models.events import WaitingPlace
from tournament.names import clean_name, name_key
from tournament.queries.events import event_view
from tournament.queries.progress import first_open_round, is_under_way
from tournament.queries.view import EventView
from tournament.queries.waiting import Party, waiting_parties
from tournament.services._editing import Edit, check_not_ended, editing
from tournament.services._entrants import checked_names, enter
from tournament.services._seating import change_and_redraw
from tournament.services._teams import checked_team_name, form_teams
from tournament.services.codes import new_id

WHO = "Sign-up page"


def sign_up(event_id: str, *people: str, team_name: str = "", namesake: bool = False) -> str:
    """One person, or partners together. Answers the token of their private link.

    `namesake` says that someone else on the list really has the same name.
    """
    names, token = tuple(map(clean_name, people)), new_id()
    party = Party((), names, checked_team_name(team_name) if names[1:] else "", token)

    def change(edit: Edit) -> None:
        view = edit.view
        if not view.signup_open or is_under_way(view):
            raise ConflictError("sign_up_closed", "Sign-up has closed. Ask the organizer.")
        _check_party(view, names, namesake=namesake)
        # Whoever still waits is too many for the places that are open.
        if len(names) <= open_places(view):
            edit.note(f"{party.name} signed up.")
            _enter(edit, [party], 1)
        else:
            _wait(edit, party)

    change_and_redraw(event_id, WHO, change)
    return token


def open_places(view: EventView) -> int:
    return max(min(view.signup_cap or limits.PLAYERS, limits.PLAYERS) - len(view.players), 0)


def _check_party(view: EventView, names: Sequence[str], *, namesake: bool) -> None:
    if len(names) not in (1, view.team_size):
        raise RefusedError("wrong_team_size", "Give every name in your team, or only your own.")
    listed = {name_key(each) for each in (*view.names.values(), *view.waiting.values())}
    for name in names:
        if name_key(name) in listed and not namesake:
            advice = " Each player has one team: to change it, ask the organizer."
            raise ConflictError(
                "already_listed",
                f"{name} is already on the list.{advice if view.team_size > 1 else ''}",
            )
        listed.add(name_key(name))


def _wait(edit: Edit, party: Party) -> None:
    if len(edit.view.waiting) + len(party.names) > limits.PLAYERS:
        raise ConflictError("waiting_list_full", "The waiting list is full. Ask the organizer.")
    last = select(func.max(WaitingPlace.party)).filter_by(event_id=edit.view.id)
    number = (edit.session.scalar(last) or 0) + 1 if len(party.names) > 1 else None
    for name in party.names:
        edit.add(
            WaitingPlace, name=name, token=party.token, party=number, team_name=party.team_name
        )
    edit.note(f"{party.name} joined the waiting list.")


def _enter(edit: Edit, parties: Sequence[Party], first_round: int) -> list[int]:
    numbers = enter(edit, [name for party in parties for name in party.names], first_round)
    unused, teams = iter(numbers), {}
    for party in parties:
        players = tuple(next(unused) for _ in party.names)
        teams[players] = party.team_name
        for number in players:
            edit.set_player(number, token=party.token)
    form_teams(edit, teams, first_round)
    return numbers


def _party_at(view: EventView, place: int) -> Party:
    party = next((party for party in waiting_parties(view) if place in party.places), None)
    if party is None:
        raise NotFoundError("not_waiting", "That person is no longer on the waiting list.")
    return party


def _admit(edit: Edit, view: EventView, parties: Sequence[Party]) -> list[int]:
    checked_names([name for party in parties for name in party.names], len(view.players))
    for party in parties:
        edit.remove(WaitingPlace, WaitingPlace.id.in_(party.places))
        edit.note(f"Let {party.name} in from the waiting list.")
    return _enter(edit, parties, first_open_round(view))


def _due(view: EventView) -> list[Party]:
    """Those who wait and for whom there is room. Once play has begun, the desk decides."""
    room = 0 if is_under_way(view) else open_places(view)
    due = []
    for party in waiting_parties(view):
        if len(party.names) <= room:
            room -= len(party.names)
            due.append(party)
    return due


def move_up(edit: Edit) -> None:
    """For a change that opens places, and then redraws."""
    if edit.view.waiting and (due := _due(view := edit.reload())):
        _admit(edit, view, due)


def fill_open_places(event_id: str, who: str) -> None:
    """After the cap has been raised."""
    if _due(event_view(event_id)):
        change_and_redraw(event_id, who, move_up)


def stop_waiting(edit: Edit, names: Mapping[int, str]) -> None:
    """The desk has given these names numbers, so the first to wait under each waits no longer."""
    numbers = {name_key(name): number for number, name in names.items()}
    for place, name in edit.view.waiting.items():
        if number := numbers.pop(name_key(name), None):
            gone = delete(WaitingPlace).filter_by(id=place).returning(WaitingPlace.token)
            edit.set_player(number, token=edit.session.scalar(gone))


def let_in(event_id: str, place: int, who: str) -> None:
    """Give someone who is waiting a number, with their partner and whatever the cap."""

    def change(edit: Edit) -> None:
        view = edit.view
        check_not_ended(view, "add players")
        for number in _admit(edit, view, [_party_at(view, place)]):
            edit.set_player(number, checked_in=any(p.checked_in for p in view.players.values()))

    change_and_redraw(event_id, who, change)


def turn_away(event_id: str, place: int, who: str) -> None:
    with editing(event_id, who) as edit:
        party = _party_at(edit.view, place)
        edit.note(f"Took {party.name} off the waiting list.")
        edit.remove(WaitingPlace, WaitingPlace.id.in_(party.places))
