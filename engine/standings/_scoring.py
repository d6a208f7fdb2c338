"""The organizer's choices of how players are ranked."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Self

from engine._input import BAD_SETTING, flag, one_of, settings_for, whole
from engine.errors import MalformedError
from engine.seating import MAX_ROUNDS
from engine.words import counted

RANK_BY: Mapping[str, str] = {
    "points": "Total points",
    "wins": "Games won",
    "average": "Average points a round",
}
TIE_BREAKS: Mapping[str, str] = {
    "wins": "Games won",
    "points": "Total points",
    "difference": "Point difference",
    "share": "Share of points",
    "against": "Fewest points against",
    "loners": "Most lone marches",
    "best_round": "Best round",
    "head_to_head": "Head to head",
    "cut": "A cut of the cards",
}
SIT_OUT_POLICIES: Mapping[str, str] = {
    "round_average": "The round’s average",
    "own_average": "The player’s own average",
    "fixed": "A fixed number of points",
    "nothing": "Nothing",
}
MAX_SIT_OUT_POINTS = 1000


@dataclass(frozen=True)
class Scoring:
    """How an event is ranked."""

    rank_by: str = "points"
    tie_breaks: tuple[str, ...] = ()
    sit_out: str = "round_average"
    sit_out_points: int = 0
    """Counts only where `sit_out` is "fixed"."""
    whole_points: bool = False
    """Each round's points are rounded, so that no average leaves a fraction."""
    minimum_rounds: int = 1
    """Under "average", the rounds that a player must be there for to take a place."""
    drop_worst: int = 0
    """How many of each player's worst rounds are left out."""

    def __post_init__(self) -> None:
        one_of(self.rank_by, "What players are ranked by", BAD_SETTING, RANK_BY)
        one_of(self.sit_out, "What a sit-out scores", BAD_SETTING, SIT_OUT_POLICIES)
        whole(self.sit_out_points, "The points for sitting out", BAD_SETTING, 0, MAX_SIT_OUT_POINTS)
        flag(self.whole_points, "Whole points", BAD_SETTING)
        whole(self.minimum_rounds, "The minimum of rounds", BAD_SETTING, 1, MAX_ROUNDS)
        whole(self.drop_worst, "The number of rounds dropped", BAD_SETTING, 0, MAX_ROUNDS - 1)
        if not isinstance(self.tie_breaks, tuple):
            raise MalformedError(
                BAD_SETTING, "Give the tie-breaks as a list, in the order that they apply."
            )
        for tie_break in self.tie_breaks:
            one_of(tie_break, "A tie-break", BAD_SETTING, TIE_BREAKS)
            if self.tie_breaks.count(tie_break) > 1:
                raise MalformedError(
                    BAD_SETTING, f"“{TIE_BREAKS[tie_break]}” is chosen twice. Choose it once."
                )
        if "cut" in self.tie_breaks[:-1]:
            raise MalformedError(
                BAD_SETTING, "A cut of the cards settles every tie, so make it the last tie-break."
            )

    @classmethod
    def from_json(cls, data: object) -> Self:
        return cls(**settings_for(cls, data, "The scoring"))

    def to_json(self) -> dict[str, object]:
        return asdict(self) | {"tie_breaks": list(self.tie_breaks)}

    def describe(self) -> str:
        """Such as "total points without the worst round, then games won"."""
        figure = RANK_BY[self.rank_by].lower()
        if self.drop_worst:
            worst = "worst round" if self.drop_worst == 1 else f"{self.drop_worst} worst rounds"
            figure += f" without the {worst}"
        if self.rank_by == "average" and self.minimum_rounds > 1:
            figure += f", over at least {self.minimum_rounds} rounds"
        return ", then ".join([figure, *(TIE_BREAKS[name].lower() for name in self.tie_breaks)])

    def describe_sit_out(self) -> str:
        """Such as "the round’s average" or "7 points"."""
        if self.sit_out == "fixed":
            return counted(self.sit_out_points, "point")
        return SIT_OUT_POLICIES[self.sit_out].lower()
