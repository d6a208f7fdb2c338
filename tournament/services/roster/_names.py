"""Who holds a number: a name given, a name corrected, or a substitute."""

from collections.abc import Mapping

from tournament.errors import ConflictError
from tournament.models.events import FormerPlayer
from tournament.models.people import Person
from tournament.names import clean_name, name_key
from tournament.queries.club.people import has_played_before
from tournament.queries.events import event_view
from tournament.queries.progress import first_open_round, is_under_way, usual_handover
from tournament.queries.view import EventView, PlayerView
from tournament.services._editing import Edit, check_not_ended, editing
from tournament.services._entrants import forget_if_unused, people_for, unnamed
from tournament.services._seating import change_and_redraw
from tournament.services.asking import Choice
from tournament.services.money.draws import draws_without
from tournament.services.money.groups import groups_without
from tournament.services.sign_ups import stop_waiting


def without_names(view: EventView) -> list[int]:
    return [n for n, p in view.players.items() if p.person_id is None and p.name == unnamed(n)]


def _called(view: EventView, player: int) -> str:
    """Where partners are fixed, people see only their team's number."""
    if view.team_size == 1:
        return f"number {player}"
    team = view.card_numbers.get(player)
    return f"a player in team {team}" if team else "a player with no team"


def name_players(event_id: str, names: Mapping[int, str], who: str) -> None:
    """Give names to numbers that have none. One that was named meanwhile is refused."""
    with editing(event_id, who) as edit:
        cleaned = {number: clean_name(name) for number, name in names.items()}
        for number, name in cleaned.items():
            if (holder := edit.view.player(number).name) not in (name, unnamed(number)):
                raise ConflictError("already_named", f"Number {number} is already {holder}.")
        new = {n: name for n, name in cleaned.items() if name != edit.view.names[n]}
        people = people_for(edit, list(new.values()))
        for (number, name), person in zip(new.items(), people, strict=True):
            edit.set_player(number, name=name, person_id=person)
            edit.note(f"{_called(edit.view, number).capitalize()} is {name}.")
        forget_if_unused(*(edit.view.players[number].person_id for number in new))


def rename_player(event_id: str, number: int, name: str, who: str) -> None:
    with editing(event_id, who) as edit:
        player, name = edit.view.player(number), clean_name(name)
        edit.set_player(number, name=name, person_id=None)
        person = _person_meant(edit, player, name)
        edit.set_player(number, person_id=person)
        forget_if_unused(player.person_id)
        edit.note(
            f"Corrected the name of {_called(edit.view, number)} from {player.name} to {name}."
        )


def _person_meant(edit: Edit, player: PlayerView, name: str) -> int | None:
    """A regular stays one person under the new spelling, unless the name is another regular's."""
    if player.person_id is None:
        return None if name == unnamed(player.number) else people_for(edit, [name])[0]
    person = edit.session.get_one(Person, player.person_id)
    if name_key(name) not in (name_key(player.name), person.name_key):
        (other,) = people_for(edit, [name])
        known = has_played_before(other)
        if not has_played_before(person.id):
            return other
        same = Choice("same", f"It is {person.name}, spelled right")
        someone_else = Choice("other", "It is someone else")
        edit.cautions.append(
            f"{person.name} has played on other evenings{f', and so has {name}' if known else ''}."
            " Who is this? The answer decides whose season this evening counts for."
        )
        choices = (someone_else, same) if known else (same, someone_else)
        if edit.choose(*choices) == someone_else:
            if not is_under_way(edit.view):  # so the groups are as last week left them
                edit.set_cash_book(**groups_without(edit.view, [player.number], name))
            return other
        forget_if_unused(other)
    person.name, person.name_key = name, name_key(name)
    return person.id


def substitute(
    event_id: str, number: int, name: str, who: str, from_round: int | None = None
) -> None:
    """The newcomer takes over the number, its card and its points, so nobody else moves.

    If the number had left or was to rest, it plays again, and the rounds to come are redrawn.
    """
    name = clean_name(name)

    def change(edit: Edit) -> None:
        view = edit.view
        check_not_ended(view, "add players")
        player = view.player(number)
        first = usual_handover(view, number) if from_round is None else from_round
        if from_round is not None:
            view.round(from_round)
        if name_key(name) != name_key(player.name):
            _hand_over(edit, player, name, first)
        if _is_away(view, player, first):
            back = max(first, first_open_round(view))
            missed = [n for n in range(1, back) if not player.attends(n)]
            edit.set_player(number, absent=missed, left_after=None)
        edit.note(f"{name} took the place of {player.name} as {_called(view, number)}.")

    view = event_view(event_id)
    if _is_away(view, view.player(number), from_round or 1):
        change_and_redraw(event_id, who, change)
    else:
        with editing(event_id, who) as edit:
            change(edit)


def _is_away(view: EventView, player: PlayerView, first: int) -> bool:
    back = max(first, first_open_round(view))
    return player.left_after is not None or any(number >= back for number in player.absent)


def _hand_over(edit: Edit, player: PlayerView, name: str, first: int) -> None:
    """The season gives each of them the rounds that they played."""
    earlier = [each.last_round for each in edit.view.former_players if each.number == player.number]
    held_from = max(earlier, default=0) + 1
    last = max((n for n in range(held_from, first) if player.attends(n)), default=0)
    # A regular is remembered even if they played nothing, to be back next week.
    if last or (not earlier and (player.person_id or player.number in edit.view.team_of)):
        held = {"number": player.number, "name": player.name, "person_id": player.person_id}
        edit.add(FormerPlayer, **held, last_round=last)
    edit.set_player(player.number, name=name, person_id=_person_for(edit, name, first), token=None)
    for group in edit.view.prizes.groups:
        if player.number in edit.view.cash_book.groups.get(group, ()):
            edit.cautions.append(
                f"{player.name}’s place in “{group}” does not pass to {name}. "
                "Check who is in it on the Money page."
            )
    edit.set_cash_book(
        draws=draws_without(edit.view, [player.number]),
        **groups_without(edit.view, [player.number], name),
    )
    stop_waiting(edit, {player.number: name})
    forget_if_unused(player.person_id)


def _person_for(edit: Edit, name: str, first: int) -> int | None:
    """Someone on the list who is free to play, as when their own team cannot, is no namesake."""
    for player in edit.view.players.values():
        if name_key(player.name) == name_key(name) and not player.attends(first):
            return player.person_id
    return people_for(edit, [name])[0]
