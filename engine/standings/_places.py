"""The ranked list: places, held by entries, which have a row for each of their players."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.standings._scoring import Scoring
from engine.standings.results import Counts, Kind, Outcome, Points, add_up, best_round, exact

_WITHOUT_A_GAME = (Kind.ABSENT, Kind.NO_GAME, Kind.SAT_OUT, Kind.FORFEITED, Kind.NOT_PLAYED)


class Row(NamedTuple):
    """One player's line. `rank`, `tied` and `note` are those of their place.

    Figures that few pages show are added up when asked for: a hall is ranked after every hand.
    """

    rank: int
    tied: bool
    player: int
    points: Points
    """With credits and adjustments, and without the dropped rounds."""
    figure: Points
    """What the event ranks by. Wins here include halves."""
    outcomes: Mapping[int, Outcome]
    """By round, for every round that counts."""
    dropped: tuple[int, ...]
    adjustment: int
    loners: int
    note: str = ""

    @property
    def counts(self) -> Counts:
        return add_up(self.outcomes.values())

    @property
    def games(self) -> int:
        """Finished games."""
        return self.counts.games

    @property
    def wins(self) -> int:
        return self.counts.wins

    @property
    def losses(self) -> int:
        return self.counts.losses

    @property
    def loners_called(self) -> int:
        return self.counts.loners_called

    @property
    def calls(self) -> int:
        return self.counts.calls

    @property
    def euchred(self) -> int:
        return self.counts.euchred

    @property
    def euchres(self) -> int:
        return self.counts.euchres

    @property
    def against(self) -> Points:
        return exact(self.counts.against)

    @property
    def best_round(self) -> Points:
        return best_round(self.outcomes.values())

    @property
    def by_round(self) -> dict[int, Points]:
        """The points of each round for which there are any to show."""
        return {n: o.points for n, o in self.outcomes.items() if o.has_points}

    @property
    def sat_out(self) -> tuple[int, ...]:
        return tuple(n for n, outcome in self.outcomes.items() if outcome.kind is Kind.SAT_OUT)

    @property
    def played(self) -> bool:
        """Sat down to a game, whether or not its score is known."""
        return any(outcome.kind not in _WITHOUT_A_GAME for outcome in self.outcomes.values())


@dataclass(frozen=True, slots=True)
class Entry:
    """One player, or fixed partners."""

    rows: tuple[Row, ...]
    figure: Points
    """What it is ranked by."""
    points: Points
    outcomes: Mapping[int, Outcome]
    can_win: bool
    """It has played, and enough for a prize."""
    one_line: bool
    """Partners who have been together all evening, and so have one set of figures."""

    @property
    def lines(self) -> tuple["Entry", ...]:
        """As a table lists it. Partners who came together for a playoff keep a line each."""
        if self.one_line or len(self.rows) == 1:
            return (self,)
        return _alone(self)

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(row.player for row in self.rows)

    @property
    def wins(self) -> int:
        return add_up(self.outcomes.values()).wins

    @property
    def losses(self) -> int:
        return add_up(self.outcomes.values()).losses

    @property
    def loners(self) -> int:
        return sum(row.loners for row in self.rows)


@dataclass(frozen=True, slots=True)
class Place:
    rank: int
    entries: tuple[Entry, ...]
    note: str = ""
    """Why this place, where the figure ranked by does not say: "ahead on games won, 5 to 4"."""
    needs_cut: bool = False

    @property
    def tied(self) -> bool:
        return len(self.entries) > 1

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(row for entry in self.entries for row in entry.rows)


def _alone(entry: Entry) -> tuple[Entry, ...]:
    return tuple(
        Entry((row,), row.figure, row.points, row.outcomes, entry.can_win, one_line=False)
        for row in entry.rows
    )


def rows_of(places: Iterable[Place]) -> tuple[Row, ...]:
    return tuple(row for place in places for entry in place.entries for row in entry.rows)


def numbered(places: Iterable[Place], rank: int = 1) -> tuple[Place, ...]:
    """The same order, with ranks counted on from `rank`, and every row told of its place."""
    found = []
    for place in places:
        entries = []
        for entry in place.entries:
            rows = (row._replace(rank=rank, tied=place.tied, note=place.note) for row in entry.rows)
            entries.append(replace(entry, rows=tuple(rows)))
        found.append(replace(place, rank=rank, entries=tuple(entries)))
        rank += len(place.entries)
    return tuple(found)


def by_knockout(places: Sequence[Place], tiers: Iterable[Sequence[int]]) -> tuple[Place, ...]:
    """Reordered by how far each went. `tiers` of players, best first, each share a place."""
    tier_of = {player: index for index, tier in enumerate(tiers) for player in tier}
    reached: dict[int, list[Entry]] = {}
    for entry in sorted((e for place in places for e in place.entries), key=lambda e: e.players):
        if went := [tier_of[player] for player in entry.players if player in tier_of]:
            reached.setdefault(min(went), []).append(entry)
    top = [Place(0, tuple(reached[tier]), "by the knockout") for tier in sorted(reached)]
    return numbered([*top, *_without(places, {row.player for row in rows_of(top)})])


def after_playoff(
    earlier: Sequence[Place], playoff: Sequence[Place], scoring: Scoring
) -> tuple[Place, ...]:
    """The playoff's order on top, with the figures of both stages.

    The best of those left out of a playoff of eight is 9th, even if the eight played as four teams.
    """
    entry_of = {n: entry for place in earlier for entry in place.entries for n in entry.players}
    adds_up = scoring.rank_by != "average"
    top = numbered(
        replace(
            place,
            entries=tuple(_added(entry_of, entry, adds_up) for entry in place.entries),
            note=place.note if place.needs_cut else "by the playoff",
        )
        for place in playoff
    )
    through = {row.player for row in rows_of(top)}
    above = max(
        sum(len(place.entries) for place in top), len({entry_of[n].players for n in through})
    )
    return (*top, *numbered(_without(earlier, through), above + 1))


def _without(places: Iterable[Place], players: set[int]) -> Iterable[Place]:
    for place in places:
        entries = tuple(
            part
            for entry in place.entries
            for part in ([entry] if players.isdisjoint(entry.players) else _alone(entry))
            if players.isdisjoint(part.players)
        )
        if len(entries) == 1 and place.tied:
            yield Place(place.rank, entries)
        elif entries:
            yield replace(place, entries=entries)


def _added(entry_of: Mapping[int, Entry], later: Entry, adds_up: bool) -> Entry:
    """Partners who came together for the playoff have only its figures as a team."""
    before = {row.player: row for n in later.players for row in entry_of[n].rows}
    rows = tuple(_added_rows(before[row.player], row, adds_up) for row in later.rows)
    earlier = entry_of[later.players[0]]
    if set(earlier.players) != set(later.players):
        return replace(later, rows=rows, can_win=True, one_line=False)
    return Entry(
        rows,
        exact(earlier.figure + later.figure) if adds_up else earlier.figure,
        exact(earlier.points + later.points),
        {**earlier.outcomes, **later.outcomes},
        can_win=True,
        one_line=earlier.one_line,
    )


def _added_rows(earlier: Row, later: Row, adds_up: bool) -> Row:
    return earlier._replace(
        points=exact(earlier.points + later.points),
        figure=exact(earlier.figure + later.figure) if adds_up else earlier.figure,
        outcomes={**earlier.outcomes, **later.outcomes},
        loners=earlier.loners + later.loners,
    )
