"""Whose turn it is to sit out, or to take a short table."""

from collections.abc import Collection, Container, Iterable, Sequence
from heapq import nsmallest


class Rota:
    """Turns go round evenly, and not twice running where that can be helped."""

    def __init__(self) -> None:
        self._turns: dict[int, int] = {}
        self._present: set[int] = set()
        self._rested: set[int] = set()

    def begin(self, present: Iterable[int]) -> None:
        """Start a round. Newcomers join at the back of the queue, and owe no earlier turns."""
        here = set(present)
        if newcomers := here - self._present:
            fewest = min((self._turns[player] for player in here & self._present), default=0)
            for player in newcomers:
                self._turns[player] = max(self._turns.get(player, 0), fewest)
            self._rested |= newcomers
        self._present = here

    def choose(
        self,
        count: int,
        among: Sequence[int],
        *,
        told: Container[int] = (),
        excused: Container[int] = (),
    ) -> list[int]:
        """The next `count` in turn. Ties go to those already `told`, then in the order given."""
        turns, rested = self._turns, self._rested
        return nsmallest(
            count, among, key=lambda p: (p in excused, turns[p], p in rested, p not in told)
        )

    def record(self, chosen: Collection[int]) -> None:
        self._rested = self._present.intersection(chosen)
        for player in self._rested:
            self._turns[player] += 1
