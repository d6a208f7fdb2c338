"""One prize as one player or team wins it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.prizes._money import share_out
from engine.standings import Entry


@dataclass(frozen=True)
class Award:
    prize: str
    """The name of a side prize, or else `place` or `group`."""
    label: str
    shares: Mapping[int, int]
    """By player, in cents."""
    note: str = ""
    words: str = ""
    tied: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(self.shares)

    @property
    def cents(self) -> int:
        return sum(self.shares.values())


def divide(cents: int, players: Sequence[int], step: int) -> dict[int, int]:
    """Evenly, in multiples of `step`. With a step of 1, odd cents go to those who come first."""
    if step > 1:
        return dict.fromkeys(players, cents // (step * len(players)) * step)
    return dict(zip(players, share_out(cents, [1] * len(players)), strict=True))


def shares_of(entry: Entry, parts: Mapping[int, int]) -> dict[int, int]:
    return {player: parts[player] for player in entry.players}


def step_for(unit: int, entries: Sequence[Entry]) -> int:
    """Where all are pairs, half a dollar for each player is a whole dollar for each pair."""
    return unit // 2 if unit > 1 and all(len(entry.rows) == 2 for entry in entries) else unit
