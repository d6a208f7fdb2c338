"""Small finite groups: products of cyclic groups, and their extensions by one automorphism."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from math import prod

MAX_ORDER = 255
Subgroup = frozenset[int]


def compose(outer: bytes, inner: bytes) -> bytes:
    """The permutation that applies `inner` and then `outer`."""
    return inner.translate(outer.ljust(256))


class Group:
    """Elements are numbers, 0 being the identity; `times[a][b]` is a product."""

    def __init__(self, name: str, times: Sequence[bytes]) -> None:
        self.name = name
        self.times = times
        self.order = len(times)
        self._actions: dict[Subgroup, list[bytes]] = {}

    def span(self, generators: Iterable[int]) -> Subgroup:
        rows = [self.times[generator] for generator in generators]
        found, seen = [0], {0}
        for element in found:
            for row in rows:
                if row[element] not in seen:
                    seen.add(row[element])
                    found.append(row[element])
        return frozenset(seen)

    @cached_property
    def subgroups(self) -> dict[int, list[Subgroup]]:
        """A sample of the subgroups, by index."""
        rng = random.Random(self.order)
        elements = range(self.order)
        spans = [self.span([element]) for element in elements]
        spans += [self.span(rng.choices(elements, k=k)) for k in (2, 3, 4) * 20]
        by_index: dict[int, list[Subgroup]] = {}
        for subgroup in dict.fromkeys([*spans, frozenset(elements)]):
            by_index.setdefault(self.order // len(subgroup), []).append(subgroup)
        return by_index

    def action(self, subgroup: Subgroup) -> list[bytes]:
        """How each element permutes the cosets of a subgroup."""
        if subgroup not in self._actions:
            leader = [min(row[member] for member in subgroup) for row in self.times]
            leaders = sorted(set(leader))
            coset = bytes(leaders.index(element) for element in leader)
            self._actions[subgroup] = [
                compose(coset, compose(row, bytes(leaders))) for row in self.times
            ]
        return self._actions[subgroup]


def _factorings(order: int, step: int = 1) -> Iterator[tuple[int, ...]]:
    """Ways to write `order` as a product in which each factor divides the next."""
    if order == 1:
        yield ()
    for factor in range(max(2, step), order + 1, step):
        if order % factor == 0:
            yield from ((factor, *rest) for rest in _factorings(order // factor, factor))


@cache
def _abelian(factors: tuple[int, ...]) -> Group:
    vectors = list(product(*map(range, factors)))
    index = {vector: number for number, vector in enumerate(vectors)}
    times = [
        bytes(
            index[tuple((x + y) % m for x, y, m in zip(a, b, factors, strict=True))]
            for b in vectors
        )
        for a in vectors
    ]
    return Group("×".join(f"Z{factor}" for factor in factors) or "Z1", times)


@cache
def abelian_groups(order: int) -> tuple[Group, ...]:
    return tuple(map(_abelian, _factorings(order)))


def _powers(permutation: bytes) -> list[bytes]:
    powers = [bytes(range(len(permutation)))]
    while (following := compose(permutation, powers[-1])) != powers[0]:
        powers.append(following)
    return powers


def _automorphisms(factors: tuple[int, ...]) -> list[list[bytes]]:
    """The powers of some automorphisms, no two of which fix the same numbers of elements."""
    group, rng = _abelian(factors), random.Random(prod(factors))
    found: dict[tuple[int, ...], list[bytes]] = {}
    for _ in range(60):
        images = [0]
        for factor in factors:
            multiples = _powers(group.times[rng.randrange(group.order)])
            if len(multiples) == factor:
                images = [shift[element] for element in images for shift in multiples]
        if len(set(images)) == group.order:
            powers = _powers(bytes(images))
            for step in range(1, len(powers)):
                if len(powers) % step == 0:
                    fixed = (sum(a == b for a, b in enumerate(power)) for power in powers[::step])
                    found.setdefault(tuple(fixed), powers[::step])
    return list(found.values())


def _extension(base: Group, powers: list[bytes], turns: int) -> Group:
    size = base.order
    shifts = [
        bytes(j * size + row[b] for j in range(turns) for b in range(size)) for row in base.times
    ]
    twists = [
        bytes((i + j) % turns * size + b for j in range(turns) for b in powers[i % len(powers)])
        for i in range(turns)
    ]
    times = [compose(shift, twist) for twist in twists for shift in shifts]
    return Group(f"({base.name}):{turns}", times)


@cache
def twisted_groups(size: int) -> tuple[Group, ...]:
    """Extensions of the abelian groups of one size by a small cyclic group."""
    return tuple(
        _extension(_abelian(factors), powers, turns)
        for factors in _factorings(size)
        for powers in _automorphisms(factors)
        for turns in (2, 3, 4, 5, 6, 7, 9)
        if turns % len(powers) == 0 and size * turns <= MAX_ORDER
    )
