"""What must hold of an event after every write. Each fault is a clause that names no names."""

from collections.abc import Iterator

from tournament.queries.seating.draws import present
from tournament.queries.view import EventView, RoundView


def faults(view: EventView) -> list[str]:
    """Parts that contradict each other, so that a page or the archive could fail."""
    found = [f"player {number} is not on the list" for number in sorted(unknown_players(view))]
    if [round_.number for round_ in view.rounds] != list(range(1, len(view.rounds) + 1)):
        found.append("a round is missing")
    order = [round_.stage.number for round_ in view.rounds]
    if order != sorted(order) or len(set(order)) != len(view.stages):
        found.append("the rounds do not follow the stages")
    return found + [fault for round_ in view.rounds for fault in _round_faults(view, round_)]


def _round_faults(view: EventView, round_: RoundView) -> Iterator[str]:
    if fault := round_.seating.fault():
        yield f"in round {round_.number}, {fault}"
    if round_.begun and not round_.started:
        yield f"round {round_.number} has scores before its start"
    for table in round_.games.keys() - view.codes.keys():
        yield f"table {table} has no code"


def unknown_players(view: EventView) -> set[int]:
    """Numbers that something refers to, and that nobody holds."""
    named = {*view.tallies, *(each.number for each in view.adjustments)}
    named.update(each.number for each in view.former_players)
    named.update(*view.wishes.partners_first, *view.wishes.never_partners)
    for stage in view.stages:
        named.update(stage.qualifiers or (), *stage.teams)
    for round_ in view.rounds:
        named.update(round_.placed)
    return named - view.players.keys()


def misplaced(view: EventView, round_: RoundView) -> list[str]:
    """Someone has a place who is not there, or is there and has none."""
    here, placed = set(present(view, round_)), round_.placed
    found = [f"player {n} has a place in round {round_.number} while away" for n in placed - here]
    if round_.complete and round_.games and not round_.stage.movement.sets_own_length:
        found += [f"player {n} has no place in round {round_.number}" for n in here - placed]
    return found


def new_faults(before: EventView, after: EventView) -> list[str]:
    """A fault that an earlier release stored must not stop the evening, so only new ones count."""
    if not before.stages:  # being made, or read from an archive
        return faults(after)
    found = _all_faults(after)
    old = set(_all_faults(before)) if found else set()
    return [fault for fault in found if fault not in old]


def _all_faults(view: EventView) -> list[str]:
    return faults(view) or [fault for round_ in view.rounds for fault in misplaced(view, round_)]
