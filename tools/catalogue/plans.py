"""A plan is a chart given by symmetry: a group, its action on the players, and base tables."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import eq

from tools.catalogue.groups import Group, Subgroup, abelian_groups, twisted_groups

Chart = list[bytes]
"""Each round lists the players from 0: North, East, South and West by table, then who is out."""

SEAT_PAIRS = ((0, 2), (1, 3), (0, 1), (0, 3), (1, 2), (2, 3))
"""The partnerships, then the opponents."""


@dataclass(frozen=True)
class BaseTable:
    """Four players, or one who sits out. It stands for all its images under the group."""

    round: int
    seats: tuple[int, ...]
    shares: tuple[int, ...]
    """For each of `SEAT_PAIRS`, how many of the table's symmetries fix that pair; 0 if they map
    an earlier pair to it."""


@dataclass(frozen=True)
class Plan:
    group: Group
    images: list[bytes]
    """For each element of the group, where it sends each player."""
    stabilisers: list[Subgroup]
    """For each base round, the elements that leave it as it is."""
    tables: list[BaseTable]

    @cached_property
    def look(self) -> int:
        """The same for plans with one group and orbits of the same sizes."""
        fixed = sorted(sum(map(eq, image, self.images[0])) for image in self.images)
        tables = sorted((table.round, len(table.seats), sum(table.shares)) for table in self.tables)
        return hash((self.group.name, *fixed, *map(len, self.stabilisers), *tables))

    @cached_property
    def is_clean(self) -> bool:
        """Whether no symmetry maps a pair to itself, which often puts the bound out of reach."""
        fixed = (sum(map(eq, image, self.images[0])) for image in self.images[1:])
        return self.group.order % 2 == 1 and max(fixed, default=0) <= 1

    def reseated(self, seats: list[tuple[int, ...]]) -> "Plan":
        tables = [replace(old, seats=new) for old, new in zip(self.tables, seats, strict=True)]
        return replace(self, tables=tables)

    def chart(self) -> Chart:
        rounds = []
        for number, stabiliser in enumerate(self.stabilisers):
            tables: dict[frozenset[int], bytes] = {}
            for table in self.tables:
                if table.round == number:
                    for element in stabiliser:
                        seats = bytes(self.images[element][player] for player in table.seats)
                        tables.setdefault(frozenset(seats), seats)
            outs_last = sorted(tables.values(), key=len, reverse=True)
            base = b"".join(outs_last)
            leaders = {min(row[member] for member in stabiliser) for row in self.group.times}
            rounds += [bytes(self.images[g][player] for player in base) for g in sorted(leaders)]
        return rounds


def tables_of(order: bytes) -> list[bytes]:
    return [order[at : at + 4] for at in range(0, len(order) - 3, 4)]


def out_of(order: bytes) -> bytes:
    return order[len(order) // 4 * 4 :]


def plain_plan(chart: Chart) -> Plan:
    """A chart as a plan with no symmetry."""
    tables = [
        BaseTable(number, tuple(seats), (1,) * 6)
        for number, order in enumerate(chart)
        for seats in (*tables_of(order), *([player] for player in out_of(order)))
    ]
    identity = bytes(range(len(chart[0])))
    return Plan(abelian_groups(1)[0], [identity], [frozenset({0})] * len(chart), tables)


def simple_plans(players: int, rounds: int, rng: random.Random) -> Iterator[Plan]:
    """Every abelian group that divides the rounds evenly, with the players left over fixed."""
    for order in range(2, min(rounds, players) + 1):
        if rounds % order == 0 and players % order <= players // 4:
            for group in abelian_groups(order):
                one, whole = frozenset({0}), frozenset(range(order))
                points = [one] * (players // order) + [whole] * (players % order)
                if plan := _plan(group, [one] * (rounds // order), points, True, rng):
                    yield plan


def twinned_plan(players: int, rounds: int, rng: random.Random) -> Plan | None:
    """Everyone has a twin whom they never meet, and each table has a table of its twins.

    This is the shape of a chart that leaves each player one stranger, such as 32 by 10.
    """
    turns = rng.choice([turns for turns in range(1, players, 2) if (players - 2) % turns == 0][:3])
    group = abelian_groups(2 * turns)[-1]
    one, twins, whole = (group.span([element]) for element in (0, turns, 1))
    points = [one] * ((players - 2) // group.order) + [group.span([2 % group.order])]
    moving = max(0, rounds // turns - rng.randrange(2))
    stabilisers = [twins] * moving + [whole] * (rounds - moving * turns)
    images = _images(group, points)
    tables = []
    for number, stabiliser in enumerate(stabilisers):
        symmetries = [images[element] for element in stabiliser]
        for _ in range(100):
            found = _invariant_round(number, symmetries, False, rng)
            if found and not any(images[turns][t.seats[0]] in t.seats for t in found):
                tables += found
                break
        else:
            return None
    return Plan(group, images, stabilisers, tables)


def random_plan(players: int, rounds: int, sides: bool, rng: random.Random) -> Plan | None:
    """Try one choice of symmetry. With `sides`, it must map partners to partners."""
    group = _random_group(players, rounds, rng)
    if group is None:
        return None
    stabilisers = _orbits(group, rounds, 2, rng)
    point_stabilisers = _orbits(group, players, 3 if sides else max(3, players // 10), rng)
    if not stabilisers or not point_stabilisers:
        return None
    return _plan(group, stabilisers, point_stabilisers, sides, rng)


def _plan(
    group: Group,
    stabilisers: list[Subgroup],
    point_stabilisers: list[Subgroup],
    sides: bool,
    rng: random.Random,
) -> Plan | None:
    images = _images(group, point_stabilisers)
    if images.count(images[0]) > 1:
        return None
    tables = []
    for number, stabiliser in enumerate(stabilisers):
        found = _invariant_round(number, [images[g] for g in stabiliser], sides, rng)
        if not found:
            return None
        tables += found
    return Plan(group, images, stabilisers, tables)


def _images(group: Group, point_stabilisers: list[Subgroup]) -> list[bytes]:
    images = [b""] * group.order
    for subgroup in point_stabilisers:
        shift = bytes(range(len(images[0]), 256)).ljust(256)
        images = [
            image + more.translate(shift)
            for image, more in zip(images, group.action(subgroup), strict=True)
        ]
    return images


def _random_group(players: int, rounds: int, rng: random.Random) -> Group | None:
    """A group whose abelian part fits the rounds or the players, give or take a few."""
    whole = rng.choice([rounds] * 4 + [rounds - 1, rounds - 2, players, players - rng.randrange(4)])
    sizes = [size for size in range(2, min(whole, 85) + 1) if whole % size == 0]
    if not sizes:
        return None
    size = rng.choice([*sizes, sizes[-1]])
    if rng.random() < 0.5:
        groups = twisted_groups(size)
    else:
        groups = abelian_groups(min(size * rng.choice([1, 1, 1, 1, 2, 3, 4]), 85))
    return rng.choice(groups) if groups else None


def _orbits(group: Group, total: int, most_short: int, rng: random.Random) -> list[Subgroup]:
    """Stabilisers of orbits that hold `total` things, or none if too many would be short."""
    chosen: list[Subgroup] = []
    while total:
        fitting = sorted(index for index in group.subgroups if index <= total)
        index = fitting[-1] if rng.random() < 0.85 else rng.choice(fitting)
        chosen.append(rng.choice(group.subgroups[index]))
        total -= index
    smallest = min(map(len, chosen))
    short = sum(len(subgroup) > smallest for subgroup in chosen)
    return chosen if short <= most_short and smallest < group.order else []


def _invariant_round(
    number: int, symmetries: list[bytes], sides: bool, rng: random.Random
) -> list[BaseTable]:
    """A random round that the symmetries leave as it is, or no tables if the attempt fails."""
    players = len(symmetries[0])
    if len(symmetries) == 1:
        order = bytes(rng.sample(range(players), players))
        return [replace(table, round=number) for table in plain_plan([order]).tables]
    orbit = [{symmetry[player] for symmetry in symmetries} for player in range(players)]
    free = sorted(rng.sample(range(players), players), key=lambda player: len(orbit[player]))
    tables, out = [], players % 4
    while out:
        fitting = [player for player in free if len(orbit[player]) <= out]
        if not fitting:
            return []
        sitting = orbit[player := rng.choice(fitting)]
        tables.append(BaseTable(number, (player,), (len(symmetries) // len(sitting),) * 6))
        free = [other for other in free if other not in sitting]
        out -= len(sitting)
    while free:
        tries = (_invariant_table(number, free, symmetries, sides, rng) for _ in range(12))
        table = next(filter(None, tries), None)
        if table is None:
            return []
        tables.append(table)
        used = set().union(*(orbit[player] for player in table.seats))
        free = [other for other in free if other not in used]
    return tables


def _invariant_table(
    number: int, free: list[int], symmetries: list[bytes], sides: bool, rng: random.Random
) -> BaseTable | None:
    """A table for the first free player, whose images are itself or share nobody with it."""
    keep = [symmetry for symmetry in symmetries if symmetry[free[0]] == free[0]]
    keep += rng.choices(symmetries, k=rng.choice([0, 0, 0, 1, 2]))
    seats: list[int] = []
    for player in [free[0], *rng.sample(free, min(len(free), 8))]:
        joining = [player]
        for member in joining:
            joining += {symmetry[member] for symmetry in keep} - {*joining}
        if player not in seats and len(seats) + len(joining) <= 4:
            seats += joining
    if len(seats) < 4:
        return None
    rng.shuffle(seats)
    images = [[symmetry[player] for player in seats] for symmetry in symmetries]
    own = [image for image in images if not {*image}.isdisjoint(seats)]
    if any({*image} != {*seats} for image in own):
        return None
    if sides and any((seats.index(image[0]) - seats.index(image[2])) % 2 for image in own):
        return None
    seen: list[set[int]] = []
    shares = []
    for i, j in SEAT_PAIRS:
        pair, moved = {seats[i], seats[j]}, [{image[i], image[j]} for image in own]
        shares.append(0 if pair in seen else moved.count(pair))
        seen += moved
    return BaseTable(number, tuple(seats), tuple(shares))
