"""Who is in each group that has a prize."""

from collections.abc import Collection

from engine.words import counted
from tournament.errors import NotFoundError
from tournament.names import name_key
from tournament.queries.view import EventView
from tournament.services._editing import editing


def set_group(event_id: str, name: str, numbers: Collection[int], who: str) -> None:
    with editing(event_id, who) as edit:
        view = edit.view
        if name not in view.prizes.groups:
            raise NotFoundError("no_such_group", "No prize is for that group. Add one in Settings.")
        players = tuple(sorted({view.player(number).number for number in numbers}))
        groups = {each: view.cash_book.groups.get(each, ()) for each in view.prizes.groups}
        edit.set_cash_book(groups=groups | {name: players})
        edit.note(f"Put {counted(len(players), 'player')} in “{name}”.")


def groups_without(
    view: EventView, numbers: Collection[int], successor: str = ""
) -> dict[str, object]:
    """Changes to the cash book, since a place in a group is a person's and not a number's.

    A `successor` to the number is in only the groups that they were in earlier in the evening.
    """
    groups, former = {}, {}
    for name, members in view.cash_book.groups.items():
        earlier = view.cash_book.former_members.get(name, ())
        still_away = [each for each in earlier if name_key(each) != name_key(successor)]
        back = numbers if len(still_away) < len(earlier) else ()
        groups[name] = (*(n for n in members if n not in numbers), *back)
        former[name] = (*still_away, *(view.names[n] for n in members if n in numbers))
    return {"groups": groups, "former_members": former}


def groups_in(view: EventView, earlier: EventView) -> dict[str, tuple[int, ...]]:
    """Those of an earlier event, by the numbers that the same people have in this one."""
    groups = {}
    for name, members in earlier.cash_book.groups.items():
        people = {p.person_id for n, p in earlier.players.items() if n in members} - {None}
        away = set(map(name_key, earlier.cash_book.former_members.get(name, ())))
        groups[name] = tuple(
            number
            for number, player in view.players.items()
            if player.person_id in people or name_key(player.name) in away
        )
    return groups
