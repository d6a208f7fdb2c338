"""What is wrong with a finished schedule: for choosing between two, and for the organizer."""

from collections import Counter
from math import comb
from typing import NamedTuple

from engine.movements._words import in_rounds
from engine.movements.mixer import _turns
from engine.movements.mixer._room import Room, Rounds
from engine.seating import Seating
from engine.words import counted


class Faults(NamedTuple):
    """The faults that are worth reprinting cards for, the gravest first."""

    missed_wishes: int
    same_colour: int
    partner_repeats: int
    uneven_turns: int
    back_to_back: int


def faults(room: Room, rounds: Rounds) -> Faults:
    partnered = _partnered(rounds)
    turns = {number: _turns.turns_in(room, seating) for number, seating in rounds.items()}
    return Faults(
        missed_wishes=sum(_missed_wishes(room, number, rounds[number]) for number in room.to_draw),
        same_colour=sum(_same_colour(room, rounds[number]) for number in room.to_draw),
        partner_repeats=partnered.total() - len(partnered),
        uneven_turns=_turns.unevenness(room, turns),
        back_to_back=_turns.back_to_back(room, turns),
    )


def unavoidable(room: Room) -> Faults:
    """The faults that play so far and simple counting force on any schedule."""
    played = _partnered(room.kept)
    same_colour = partnerships = 0
    for number in room.to_draw:
        layouts = room.shapes(number)[0]
        partnerships += sum(comb(len(side), 2) for layout in layouts for side in layout.sides)
        if room.second_colour is not None:
            people = room.present[number]
            surplus = abs(len(people) - 2 * sum(map(room.colour, people)))
            left_over = len(people) - layouts.count(room.request.format.layout) * room.full_size
            same_colour += max(0, surplus - left_over) // 2
    to_come = set().union(*(room.present[number] for number in room.to_draw))
    unused = comb(len(to_come), 2) - sum(map(to_come.issuperset, played))
    if room.second_colour is not None:
        second = sum(map(room.colour, to_come))
        unused = min(unused, second * (len(to_come) - second) + same_colour)
    repeats = played.total() - len(played) + max(0, partnerships - unused)
    return Faults(0, same_colour, repeats, 0, 0)


def mixing(rounds: Rounds) -> tuple[int, int]:
    """The most times that two people are opposed, and the number of repeat meetings."""
    met = Counter(pair for seating in rounds.values() for pair in seating.meetings)
    return max((met - _partnered(rounds)).values(), default=0), met.total() - len(met)


def warnings(room: Room, rounds: Rounds) -> tuple[str, ...]:
    found, said = faults(room, rounds), []
    if found.same_colour:
        numbers = [number for number in room.to_draw if _same_colour(room, rounds[number])]
        said.append(
            f"Some partners are of the same color {in_rounds(numbers)}. "
            "To avoid it, make the two groups the same size."
        )
    if found.partner_repeats and _partnered(rounds) != _partnered(room.kept):
        said.append(
            f"Some people have the same partner again ({counted(found.partner_repeats, 'time')} "
            "in all). To avoid it, play fewer rounds."
        )
    if found.uneven_turns:
        turn = "play at a short table" if room.everyone_plays else "sit out"
        cause = "" if room.second_colour is None else ", to keep partners one of each color"
        said.append(f"Some people {turn} {found.uneven_turns + 1} more times than others{cause}.")
    if found.back_to_back:
        said.append("Somebody has to sit out two rounds running.")
    return tuple(said)


def _partnered(rounds: Rounds) -> Counter[tuple[int, int]]:
    return Counter(pair for seating in rounds.values() for pair in seating.partnerships)


def _same_colour(room: Room, seating: Seating) -> int:
    if room.second_colour is None:
        return 0
    return sum(room.colour(a) == room.colour(b) for a, b in seating.partnerships)


def _missed_wishes(room: Room, number: int, seating: Seating) -> int:
    wishes = room.request.wishes
    missed = 0
    for table in seating.tables if wishes.fixed_tables else ():
        missed += sum(
            wishes.fixed_tables.get(p, table.number) != table.number for p in table.players
        )
    if wishes.never_partners or wishes.partners_first:
        sides = (side for table in seating.tables for side in table.sides)
        side_of = {player: side for side in sides if len(side) > 1 for player in side}
        missed += sum(b in side_of.get(a, ()) for a, b in wishes.never_partners)
        missed += sum(side_of.get(a) is not side_of.get(b) for a, b in room.couples(number))
    return missed
