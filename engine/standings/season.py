"""A league table over many evenings. People are known by an id that lasts between events."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Self

from engine._input import BAD_SETTING, one_of, settings_for, whole
from engine.errors import MalformedError
from engine.seating import MAX_DIVISIONS
from engine.standings._scoring import RANK_BY, TIE_BREAKS
from engine.standings.results import Points, exact
from engine.words import counted

SEASON_METHODS: Mapping[str, str] = {
    "total": "Total points",
    "average": "Average points an evening",
    "best": "Best evenings only",
}
AS_THE_EVENINGS, EACH_PERSON = "evenings", "people"
TEAM_METHODS: Mapping[str, str] = {
    AS_THE_EVENINGS: "As its evenings are",
    **RANK_BY,
    EACH_PERSON: "Each player, not the teams",
}
TEAM_TIE_BREAKS: Mapping[str, str] = {
    name: label for name, label in TIE_BREAKS.items() if name != "cut"
}
MAX_EVENINGS = 1000


@dataclass(frozen=True)
class SeasonScoring:
    method: str = "total"
    minimum_evenings: int = 1
    """Under "average", the attendance that it takes to be ranked."""
    best_evenings: int = 5
    """Under "best", how many evenings count."""
    teams_by: str = AS_THE_EVENINGS
    """How the season is ranked if its evenings have fixed partners."""
    tie_breaks: tuple[str, ...] = ()
    """For teams. If empty, those of the latest evening."""
    divisions: tuple[tuple[str, ...], ...] = ()
    """The teams of each, by any name that they have played under. If empty, as last drawn."""
    dropped_out: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        one_of(self.method, "The way that a season is scored", BAD_SETTING, SEASON_METHODS)
        whole(self.minimum_evenings, "The minimum attendance", BAD_SETTING, 1, MAX_EVENINGS)
        whole(self.best_evenings, "The number of evenings that count", BAD_SETTING, 1, MAX_EVENINGS)
        one_of(self.teams_by, "What teams are ranked by", BAD_SETTING, TEAM_METHODS)
        if not isinstance(self.divisions, tuple) or not all(
            map(_is_names, (self.tie_breaks, self.dropped_out, *self.divisions))
        ):
            raise MalformedError(BAD_SETTING, "Give a season’s teams and tie-breaks as lists.")
        whole(len(self.divisions), "The number of divisions", BAD_SETTING, 0, MAX_DIVISIONS)
        for tie_break in self.tie_breaks:
            one_of(tie_break, "A tie-break", BAD_SETTING, TEAM_TIE_BREAKS)

    @classmethod
    def from_json(cls, data: object) -> Self:
        given = settings_for(cls, data, "The season's scoring")
        if isinstance(divisions := given.get("divisions"), tuple):
            given["divisions"] = tuple(tuple(d) if isinstance(d, list) else d for d in divisions)
        return cls(**given)

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def _is_names(value: object) -> bool:
    return isinstance(value, tuple) and all(isinstance(each, str) for each in value)


@dataclass(frozen=True, slots=True)
class SeasonRow:
    rank: int | None
    """None for someone short of the minimum attendance."""
    tied: bool
    person: int
    score: Points
    """The figure ranked by."""
    total: Points
    average: Points
    attended: int
    by_evening: Mapping[int, Points]
    """By the evening's index in the season, from 0."""
    dropped: frozenset[int]
    """The evenings that do not count, because better ones do."""
    note: str


def season_table(
    evenings: Sequence[Mapping[int, Points]], scoring: SeasonScoring
) -> tuple[SeasonRow, ...]:
    """The table, best first, from each evening's points by person. The unranked come last."""
    records: dict[int, dict[int, Points]] = {}
    for index, evening in enumerate(evenings):
        for person, points in evening.items():
            records.setdefault(person, {})[index] = points
    needed = scoring.minimum_evenings if scoring.method == "average" else 1
    standing = {
        person: (len(record) >= needed, _score(record, scoring))
        for person, record in records.items()
    }
    order = sorted(standing, key=standing.__getitem__, reverse=True)
    rows: list[SeasonRow] = []
    for (ranked, score), group in groupby(order, key=standing.__getitem__):
        people, position = list(group), len(rows) + 1
        for person in people:
            record = records[person]
            total, short = exact(sum(record.values())), needed - len(record)
            rows.append(
                SeasonRow(
                    rank=position if ranked else None,
                    tied=ranked and len(people) > 1,
                    person=person,
                    score=score,
                    total=total,
                    average=exact(total, len(record)),
                    attended=len(record),
                    by_evening=record,
                    dropped=_dropped(record, scoring),
                    note="" if ranked else f"needs {counted(short, 'more evening')}",
                )
            )
    return tuple(rows)


def _dropped(record: Mapping[int, Points], scoring: SeasonScoring) -> frozenset[int]:
    if scoring.method != "best":
        return frozenset()
    return frozenset(sorted(record, key=record.__getitem__, reverse=True)[scoring.best_evenings :])


def _score(record: Mapping[int, Points], scoring: SeasonScoring) -> Points:
    dropped = _dropped(record, scoring)
    kept = sum(points for index, points in record.items() if index not in dropped)
    return exact(kept, len(record) if scoring.method == "average" else 1)
