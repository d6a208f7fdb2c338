"""Gives each real player a part in a template, so that it meets as many wishes as it can."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations, zip_longest

from engine.movements._seeded_random import SeededRandom
from engine.movements.mixer._catalogue import Chart
from engine.movements.mixer._room import Room, Rounds
from engine.seating import Seating, Table

_MOST_TO_REASSIGN = 200
"""A larger room is loose enough for the search to meet every wish at no cost."""
_TRIES = 60_000

_Clash = Mapping[tuple[int, int], int]
"""By two parts, the lower first: what it costs to give them to the two people of a wish."""


def assign(room: Room, chart: Chart, rng: SeededRandom) -> Rounds:
    players = rng.shuffled(room.everyone)
    if room.second_colour is not None:
        colours = [[p for p in players if room.colour(p) == colour] for colour in (False, True)]
        colours.sort(key=len, reverse=True)
        players = [p for pair in zip_longest(*colours) for p in pair if p is not None]
    elif chart and len(players) <= _MOST_TO_REASSIGN:
        _reassign(players, _clashes(room, chart), rng)
    return {
        number: _at_fixed_tables(_seating(room, [players[part] for part in order]), room.fixed(1))
        for number, order in enumerate(chart, 1)
    }


def _seating(room: Room, order: list[int]) -> Seating:
    tables, start = [], 0
    for number, layout in enumerate(room.shapes(1)[0], 1):
        tables.append(Table(number, tuple(order[start : start + len(layout.seats)]), layout))
        start += len(layout.seats)
    return Seating(tuple(tables), tuple(sorted(order[start:])))


def _at_fixed_tables(seating: Seating, fixed: Mapping[int, int]) -> Seating:
    """Renumber the tables, so that a fixed player's company comes to them."""
    if not fixed:
        return seating
    spare = dict.fromkeys(table.number for table in seating.tables)
    numbers: dict[int, int] = {}
    for table in seating.tables:
        for player in table.players:
            if table.number not in numbers and fixed.get(player) in spare:
                numbers[table.number] = fixed[player]
                del spare[fixed[player]]
    rest = iter(spare)
    tables = [replace(t, number=numbers.get(t.number) or next(rest)) for t in seating.tables]
    return replace(seating, tables=tuple(sorted(tables, key=lambda table: table.number)))


def _clashes(room: Room, chart: Chart) -> dict[int, list[tuple[int, _Clash]]]:
    """For each player with a wish: the other people that it concerns, and what it costs."""
    fixed, couples = room.fixed(1), room.couples(1)
    never = sorted(filter(set(room.everyone).issuperset, room.request.wishes.never_partners))
    clashes: dict[int, list[tuple[int, _Clash]]] = defaultdict(list)
    if not (couples or never or len(fixed) > 1):
        return clashes
    rounds = [_seating(room, list(order)) for order in chart]
    met = Counter(pair for seating in rounds for pair in seating.meetings)
    partnered = Counter(pair for seating in rounds for pair in seating.partnerships)
    first = set(rounds[0].partnerships)
    apart_first = {
        pair: 0 if pair in first else 2 for pair in combinations(range(len(room.everyone)), 2)
    }
    wishes: list[tuple[tuple[int, int], _Clash]] = [(pair, apart_first) for pair in couples]
    wishes += [(pair, partnered) for pair in never]
    wishes += [((a, b), met) for a, b in combinations(fixed, 2) if fixed[a] != fixed[b]]
    for (a, b), clash in wishes:
        clashes[a].append((b, clash))
        clashes[b].append((a, clash))
    return clashes


def _reassign(
    players: list[int], clashes: dict[int, list[tuple[int, _Clash]]], rng: SeededRandom
) -> None:
    """Those whose wishes clash trade parts with anyone, wherever that is no worse."""
    part = {player: index for index, player in enumerate(players)}

    def cost(player: int) -> int:
        own = part[player]
        return sum(
            clash.get((min(own, part[other]), max(own, part[other])), 0)
            for other, clash in clashes.get(player, ())
        )

    tries = min(_TRIES, 20 * len(players) * len(clashes))
    while tries > 0 and (unhappy := list(filter(cost, clashes))):
        a = unhappy[rng.below(len(unhappy))]
        for b in rng.shuffled(players):
            tries -= 1 + len(clashes[a]) // 2
            before = cost(a) + cost(b)
            part[a], part[b] = part[b], part[a]
            if cost(a) + cost(b) > before:
                part[a], part[b] = part[b], part[a]
            elif not cost(a):
                break
    players.sort(key=part.__getitem__)
