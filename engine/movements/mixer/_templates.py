"""Ready-made charts for a room in which the same people play all evening.

A template lists each round's players from 0, table by table, and then those left over.
"""

from collections import Counter
from collections.abc import Sequence
from math import gcd

from engine.layout import BUCK_FOUR, FOUR, TWO
from engine.movements._seeded_random import SeededRandom
from engine.movements.mixer import _catalogue
from engine.movements.mixer._catalogue import Chart
from engine.movements.mixer._room import Room

_SHIFT_TRIES = 3_000
_ROUNDS_TO_ADD = 4
"""A catalogued chart is still the best start when it is this many rounds short."""


def is_catalogued(room: Room) -> bool:
    """Whether the template is the best chart known for the room, wishes aside."""
    players, format = len(room.everyone), room.request.format
    return (
        format.layout == FOUR
        and room.second_colour is None
        and not (format.short_tables and players % 4)
        and len(room.present) in _catalogue.charts(players)
    )


def template(room: Room, rng: SeededRandom) -> Chart:
    """The best start known, perhaps short of rounds. With two colours, one is the even numbers."""
    players, rounds, format = len(room.everyone), len(room.present), room.request.format
    tables = players // room.full_size
    if not tables:
        return []
    if room.second_colour is not None:
        if rounds <= tables:
            return _shifted(players, (0, 2, 1, 3), rounds, rng)
        odd_one = [players - 1] if players % 2 and room.everyone_plays else []
        return [[*order, *odd_one] for order in _one_of_each(players // 2, rounds, rng)]
    if format.layout == TWO:
        return _circle(players, rounds, 2, rng)
    exact = rounds <= tables and players % room.full_size == 0 and _never_clash(tables, 4)
    if format.layout in (FOUR, BUCK_FOUR) and not exact:
        one_short = room.everyone_plays and players % 4 == 3
        if one_short and (larger := _catalogue.charts(players + 1).get(rounds)):
            return [_without(order, players) for order in larger]
        if chart := _from_catalogue(players, rounds, rng):
            return chart
    if rounds <= tables:
        return _shifted(players, tuple(range(room.full_size)), rounds, rng)
    return _circle(players, rounds, 4, rng) if format.layout == FOUR else []


def _without(order: bytes, player: int) -> bytes:
    """The rest of the player's table are left over."""
    start = order.index(player) // 4 * 4
    rest = bytes(other for other in order[start : start + 4] if other != player)
    return order[:start] + order[start + 4 :] + rest


def _from_catalogue(players: int, rounds: int, rng: SeededRandom) -> Sequence[bytes]:
    charts = _catalogue.charts(players)
    if rounds in charts:
        return charts[rounds]
    cycle = _catalogue.cycle(players)
    if cycle not in charts:
        longest = max(charts, default=0)
        return charts[longest] if rounds <= longest + _ROUNDS_TO_ADD and charts else []
    if rounds < cycle:
        return charts[cycle][:rounds]
    # After a whole cycle, begin again under other names.
    names = bytes(rng.shuffled(range(players))).ljust(256)
    rest = _from_catalogue(players, rounds - cycle, rng)
    return [*charts[cycle], *(order.translate(names) for order in rest)]


def _shifted(players: int, columns: tuple[int, ...], rounds: int, rng: SeededRandom) -> Chart:
    """Each seat's players move along the tables together, by a different amount each round.

    Two seats bring the same people together only when they are the same distance apart again.
    """
    size = len(columns)
    tables = players // size
    used: list[list[Counter[int]]] = [[Counter() for _ in range(seat)] for seat in range(size)]
    chart = []
    for number in range(rounds):
        shifts = [seat * number for seat in range(size)]
        if not _never_clash(tables, size):
            shifts = _unused_shifts(used, tables, rng)
        for seat, shift in enumerate(shifts):
            for earlier in range(seat):
                used[seat][earlier][(shift - shifts[earlier]) % tables] += 1
        order = [
            (table + shift) % tables * size + column
            for table in range(tables)
            for column, shift in zip(columns, shifts, strict=True)
        ]
        chart.append([*order, *range(len(order), players)])
    return chart


def _never_clash(tables: int, size: int) -> bool:
    """Whether seats that move on by 0, 1, 2 and so on tables a round keep meeting new people."""
    return all(gcd(apart, tables) == 1 for apart in range(2, size))


def _unused_shifts(used: list[list[Counter[int]]], tables: int, rng: SeededRandom) -> list[int]:
    tried = []
    for _ in range(1 + _SHIFT_TRIES // (tables * len(used))):
        shifts, repeats = [0], 0
        for distances in used[1:]:
            clashes = [0] * tables
            for shift, counts in zip(shifts, distances, strict=True):
                for distance, times in counts.items():
                    clashes[(shift + distance) % tables] += times
            fewest = min(clashes)
            choices = [shift for shift, count in enumerate(clashes) if count == fewest]
            shifts.append(choices[rng.below(len(choices))])
            repeats += fewest
        tried.append((repeats, shifts))
        if not repeats:
            break
    return min(tried)[1]


def _circle(players: int, rounds: int, size: int, rng: SeededRandom) -> Chart:
    """Everyone pairs with everyone in turn. Those at the circle's centre are left over."""
    ring = players - (players % 2 == 0)
    over = players % size
    stride = (1, 1, 4, 3)[over]
    chart = []
    for number in range(rounds):
        centre = (stride * number + number * gcd(stride, ring) // ring) % ring
        pairs = [[(centre - d) % ring, (centre + d) % ring] for d in range(1, ring // 2 + 1)]
        left = [centre] if players % 2 else []
        if over >= 2:
            left += pairs.pop(0)
        if ring < players:
            pairs.append([centre, ring])
        chart.append(_at_tables(rng.shuffled(pairs), size) + left)
    return chart


def _one_of_each(couples: int, rounds: int, rng: SeededRandom) -> Chart:
    """Every even number partners every odd number in turn. A spare couple is left over."""
    chart = []
    for number in range(rounds):
        firsts = [(number + couple) % couples for couple in range(couples)]
        pairs = [[2 * first, 2 * ((first + number) % couples) + 1] for first in firsts]
        left = pairs.pop(0) if couples % 2 else []
        chart.append(_at_tables(rng.shuffled(pairs), 4) + left)
    return chart


def _at_tables(pairs: list[list[int]], size: int) -> list[int]:
    if size == 2:
        return [player for pair in pairs for player in pair]
    sides = zip(pairs[::2], pairs[1::2], strict=True)
    return [player for (n, s), (e, w) in sides for player in (n, e, s, w)]
