"""The players and stages of which an `EventView` is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.movements import MOVEMENTS, Movement
from engine.seating import Format
from engine.totals.own_cards import Card


@dataclass(frozen=True, slots=True)
class PlayerView:
    number: int
    name: str
    person_id: int | None
    absent: frozenset[int]
    left_after: int | None
    fixed_table: int | None
    second_colour: bool
    team_number: int | None
    team_name: str
    checked_in: bool
    paid: bool

    def attends(self, round_number: int) -> bool:
        gone = self.left_after is not None and round_number > self.left_after
        return not gone and round_number not in self.absent


@dataclass(frozen=True, slots=True)
class TeamView:
    number: int
    players: tuple[int, ...]
    own_name: str
    """Empty unless they chose one."""
    members: str
    """As one would say them: "Pat & Sam"."""

    @property
    def name(self) -> str:
        return self.own_name or self.members


@dataclass(frozen=True, slots=True)
class FormerPlayerView:
    number: int
    name: str
    person_id: int | None
    last_round: int


@dataclass(frozen=True, kw_only=True)
class TallyView(Card):
    """A player's own card, and its typing."""

    op_id: str
    number: int
    who: str


@dataclass(frozen=True, slots=True)
class AdjustmentView:
    op_id: str
    number: int
    points: int
    why: str


@dataclass(frozen=True)
class StageView:
    number: int
    format: Format
    seed: int
    first_dealer: str | None
    ties_by_cut: bool
    qualifiers: tuple[int, ...] | None
    teams: tuple[tuple[int, ...], ...]
    cuts: tuple[tuple[int, int], ...]
    """Each player who has cut the cards for a place in this stage, and how high."""
    warnings: tuple[str, ...]
    replaced: Mapping[str, Any] = field(compare=False)

    @property
    def movement(self) -> Movement:
        return MOVEMENTS[self.format.movement]

    @property
    def has_bracket(self) -> bool:
        """A knockout has none while it waits for a second team."""
        return self.movement.sets_own_length and len(self.teams) > 1
