"""A league table of teams over many nights. Teams are known by an id that lasts between them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from engine.game import MAX_SCORE
from engine.standings import Entry
from engine.standings._totals import AVERAGED, team_outcome
from engine.standings.results import Kind, Points, add_up, exact, share_of_points


class Record(NamedTuple):
    """A team's figures, for a night or a season."""

    wins: int = 0
    losses: int = 0
    halves: int = 0
    """Byes, ties and games with no result, each half a win for the ranking."""
    rounds: int = 0
    """Played or missed: what an average is taken over."""
    away: int = 0
    """The rounds missed."""
    loners: int = 0
    points: Points = 0
    """As the evenings count them, with credits and adjustments."""
    round_points: Points = 0
    """The part of `points` that an average is taken of."""
    scored: Points = 0
    against: Points = 0
    """Both at the table."""
    best_round: Points = 0

    @property
    def stayed_away(self) -> bool:
        return 0 < self.away == self.rounds and not self.halves

    @property
    def share(self) -> Points:
        return share_of_points(self.scored, self.against)

    def figure(self, measure: str) -> Points:
        """More is better."""
        # Missing a round must not look like conceding nothing in it.
        played = self.rounds - self.away
        conceded = exact(self.against, played) if played else MAX_SCORE
        return {
            "wins": exact(2 * self.wins + self.halves, 2),
            "points": self.points,
            "average": exact(self.round_points, self.rounds or 1),
            "difference": self.scored - self.against,
            "share": self.share,
            "against": -conceded,
            "loners": self.loners,
            "best_round": self.best_round,
        }[measure]


@dataclass(frozen=True)
class Night:
    records: Mapping[int, Record]
    """By team, for those that were entered."""
    rounds: int
    """The losses of a team that missed it."""
    results: Sequence[tuple[int, int]] = ()
    """Each decided game's winner and loser."""

    def record(self, team: int) -> Record:
        missed = Record(losses=self.rounds, rounds=self.rounds, away=self.rounds)
        return self.records.get(team, missed)


@dataclass(frozen=True, slots=True)
class TeamRow:
    rank: int
    """In its division."""
    tied: bool
    team: int
    division: int
    overall: int
    """Its rank among the teams of every division."""
    record: Record
    by_night: Mapping[int, Record]
    """By the night's index in the season, from 0, with those that it missed."""


def record_of(entry: Entry) -> Record:
    """A team's evening. A round for which it was not all there is a loss."""
    rows = entry.rows
    each_round = {n: [row.outcomes[n] for row in rows] for n in rows[0].outcomes}
    away = {
        number
        for number, own in each_round.items()
        if any(o.kind is Kind.ABSENT for o in own) and not any(o.game for o in own)
    }
    there = {n: team_outcome(own) for n, own in each_round.items() if n not in away}
    kept = [outcome for n, outcome in there.items() if n not in rows[0].dropped]
    averaged = [outcome.points for outcome in kept if outcome.kind in AVERAGED]
    # Someone who sat out for want of a partner was credited as if for a bye.
    unearned = sum(team_outcome(each_round[n]).points for n in away if n not in rows[0].dropped)
    counts = add_up(there.values())
    return Record(
        wins=entry.wins,
        losses=entry.losses + len(away),
        halves=sum(outcome.half_wins == 1 for outcome in there.values()),
        rounds=len(averaged) + len(away),
        away=len(away),
        loners=entry.loners,
        points=exact(entry.points - unearned),
        round_points=exact(sum(averaged) + rows[0].adjustment),
        scored=counts.points,
        against=counts.against,
        best_round=max(row.best_round for row in rows),
    )


def team_table(
    nights: Sequence[Night],
    measures: Sequence[str],
    divisions: Sequence[Collection[int]],
    dropped_out: Collection[int] = (),
) -> tuple[TeamRow, ...]:
    """Division by division, best first. `measures` is what ranks them, and then the tie-breaks.

    A team misses no night before its first, none after its last if it has dropped out, and none
    on which its division did not play.
    """
    teams = [team for division in divisions for team in division]
    by_night = {
        team: _nights_of(team, division, nights, team in dropped_out)
        for division in divisions
        for team in division
    }
    records = {team: _total(own.values()) for team, own in by_night.items()}
    order = _Order(records, Counter(result for night in nights for result in night.results))
    overall = {team: rank for rank, level in order.ranks(teams, measures) for team in level}
    return tuple(
        TeamRow(
            rank=rank,
            tied=len(level) > 1,
            team=team,
            division=index,
            overall=overall[team],
            record=records[team],
            by_night=by_night[team],
        )
        for index, division in enumerate(divisions)
        for rank, level in order.ranks(list(division), measures)
        for team in level
    )


def _nights_of(
    team: int, division: Collection[int], nights: Sequence[Night], dropped_out: bool
) -> dict[int, Record]:
    entered = [at for at, night in enumerate(nights) if team in night.records]
    if dropped_out:  # it may still be on the list of a night that it never came to
        entered = [at for at in entered if not nights[at].records[team].stayed_away]
    if not entered:
        return {}
    return {
        at: nights[at].record(team)
        for at in range(entered[0], entered[-1] + 1 if dropped_out else len(nights))
        if any(rival in nights[at].records for rival in division)
    }


def _total(records: Collection[Record]) -> Record:
    sums = Record(*map(sum, zip(*records, strict=True)))
    return sums._replace(best_round=max((each.best_round for each in records), default=0))


@dataclass(frozen=True)
class _Order:
    records: Mapping[int, Record]
    beaten: Counter[tuple[int, int]]

    def ranks(self, teams: list[int], measures: Sequence[str]) -> Iterable[tuple[int, list[int]]]:
        rank = 1
        for level in self._levels(teams, measures):
            yield rank, level
            rank += len(level)

    def _levels(self, teams: list[int], measures: Sequence[str]) -> list[list[int]]:
        if len(teams) < 2 or not measures:
            return [teams]
        figure = {team: self._figure(team, measures[0], teams) for team in teams}.__getitem__
        groups = [list(g) for _, g in groupby(sorted(teams, key=figure, reverse=True), figure)]
        # Those whom a head-to-head table leaves level get a smaller table of their own.
        again = measures[0] == "head_to_head" and len(groups) > 1
        rest = measures if again else measures[1:]
        return [level for group in groups for level in self._levels(group, rest)]

    def _figure(self, team: int, measure: str, rivals: Sequence[int]) -> Points:
        if measure == "head_to_head":
            return sum(self.beaten[team, rival] - self.beaten[rival, team] for rival in rivals)
        return self.records[team].figure(measure)
