"""A season's league table: of teams where its evenings have fixed partners, or else of people."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.standings import Scoring
from engine.standings.results import Points
from engine.standings.season import (
    AS_THE_EVENINGS,
    EACH_PERSON,
    TEAM_TIE_BREAKS,
    SeasonRow,
    SeasonScoring,
    season_table,
)
from engine.standings.team_season import Night, TeamRow, team_table
from engine.words import counted
from tournament.models.people import Season
from tournament.queries.club.people import names_of_people
from tournament.queries.club.seasons import Evening, evenings_in
from tournament.reports.club.summaries import Summary, summaries_of
from tournament.reports.club.teams import Teams


class Line(NamedTuple):
    """A person or a team, as the short forms of a table show either."""

    id: int
    rank: int | None
    tied: bool
    name: str
    points: Points
    wins: int
    losses: int
    score: Points
    """The figure ranked by."""
    division: str = ""
    note: str = ""
    dropped_out: bool = False

    @property
    def place(self) -> str:
        return f"{'T-' if self.tied else ''}{self.rank or '–'}"


@dataclass(frozen=True)
class _Table:
    name: str
    scoring: SeasonScoring
    evenings: tuple[Evening, ...]
    """Those with scores, oldest first: the columns."""
    withheld: int
    """How many evenings are left out because their standings are hidden."""
    lines: tuple[Line, ...]
    teams: Teams
    """Of whichever evenings have fixed partners."""

    @property
    def after(self) -> str:
        return f"After {counted(len(self.evenings), 'evening')}"


@dataclass(frozen=True)
class PeopleTable(_Table):
    rows: tuple[SeasonRow, ...]
    names: Mapping[int, str]
    of_teams = False
    shows_score = True
    notes = ()

    @property
    def score_heading(self) -> str:
        return "Average" if self.scoring.method == "average" else "Points"

    @property
    def method(self) -> str:
        """How it is ranked, in a sentence."""
        scoring = self.scoring
        if scoring.method == "total":
            return "Ranked by total points."
        if scoring.method == "best":
            best = scoring.best_evenings
            kept = "best evening" if best == 1 else f"{best} best evenings"
            return f"Ranked by each player’s {kept}."
        least = scoring.minimum_evenings
        among = f", among those who have played at least {least}" if least > 1 else ""
        return f"Ranked by average points an evening{among}."


@dataclass(frozen=True)
class TeamTable(_Table):
    rows: tuple[TeamRow, ...]
    ranking: Scoring
    notes: tuple[str, ...]
    of_teams = True

    @property
    def shows_score(self) -> bool:
        """The figure ranked by is not already the games won or the points."""
        if self.ranking.rank_by == "wins":
            return any(row.record.halves for row in self.rows)
        return self.ranking.rank_by != "points"

    @property
    def score_heading(self) -> str:
        return {"wins": "Score", "average": "Average", "points": "Points"}[self.ranking.rank_by]

    @property
    def method(self) -> str:
        return f"Ranked by {self.ranking.describe()}."


LeagueTable = PeopleTable | TeamTable


def division_name(index: int) -> str:
    return f"Division {chr(ord('A') + index)}"


def teams_of_season(season: Season) -> Teams:
    return teams_of_evenings(summaries_of(evenings_in(season)), season.owner_id, season)


def teams_of_evenings(
    summaries: Mapping[Evening, Summary], owner_id: int, season: Season | None
) -> Teams:
    nights = {evening: each.night for evening, each in summaries.items() if each.night}
    scoring = SeasonScoring.from_json(season.scoring) if season else SeasonScoring()
    return Teams(nights, scoring, names_of_people(owner_id))


def league_table(season: Season, *, public: bool = False) -> LeagueTable:
    """With `public`, nothing in it depends on an evening whose standings are hidden."""
    every = evenings_in(season)
    summaries = summaries_of([each for each in every if not (public and each.standings_hidden)])
    teams = teams_of_evenings(summaries, season.owner_id, season)
    table = _team_table if _ranks_teams(teams.scoring, list(summaries.values())) else _people_table
    return table(season.name, summaries, teams, len(every) - len(summaries))


def _ranks_teams(scoring: SeasonScoring, summaries: Sequence[Summary]) -> bool:
    nights = sum(each.night is not None for each in summaries)
    if not nights or scoring.teams_by == EACH_PERSON:
        return False
    if scoring.teams_by != AS_THE_EVENINGS:
        return True
    # A season that was finished under format 1 keeps the table that was announced.
    finished_before = all(each.legacy for each in summaries)
    return scoring.method == "total" and 2 * nights >= len(summaries) and not finished_before


def _people_table(
    name: str, summaries: Mapping[Evening, Summary], teams: Teams, withheld: int
) -> PeopleTable:
    scoring, names = teams.scoring, teams.names
    played = {evening: each.showings for evening, each in summaries.items() if each.showings}
    points = [
        {person: showing.points for person, showing in showings.items() if person in names}
        for showings in played.values()
    ]
    wins, losses = Counter[int](), Counter[int]()
    for showings in played.values():
        wins.update({person: showing.wins for person, showing in showings.items()})
        losses.update({person: showing.losses for person, showing in showings.items()})
    rows = season_table(points, scoring)
    lines = tuple(
        Line(p, r.rank, r.tied, names[p], r.total, wins[p], losses[p], r.score, note=r.note)
        for p, r in ((row.person, row) for row in rows)
    )
    return PeopleTable(name, scoring, tuple(played), withheld, lines, teams, rows, names)


def _team_table(
    name: str, summaries: Mapping[Evening, Summary], teams: Teams, withheld: int
) -> TeamTable:
    scoring = teams.scoring
    played = tuple(evening for evening in teams.nights if summaries[evening].scored)
    ranking = _ranking(scoring, teams, played)
    rows = team_table(
        [_night(teams, evening) for evening in played],
        (ranking.rank_by, *ranking.tie_breaks),
        teams.divisions if played else (),
        teams.by_id.keys() - teams.playing,
    )
    divided = len(teams.divisions) > 1
    lines = tuple(_team_line(teams, row, ranking.rank_by, divided=divided) for row in rows)
    said = {
        "A bye, a tie or a missing card is half a win.": ranking.rank_by == "wins"
        and any(row.record.halves for row in rows),
        "A missed night or game counts as lost.": any(row.record.away for row in rows),
        "Evenings without fixed partners do not count.": len(teams.nights) < len(summaries),
    }
    notes = tuple(note for note, applies in said.items() if applies)
    return TeamTable(name, scoring, played, withheld, lines, teams, rows, ranking, notes)


def _team_line(teams: Teams, row: TeamRow, rank_by: str, *, divided: bool) -> Line:
    team, record = teams.by_id[row.team], row.record
    figures = (record.points, record.wins, record.losses, record.figure(rank_by))
    division = division_name(row.division) if divided else ""
    note = "dropped out" if team.dropped_out else ""
    return Line(team.id, row.rank, row.tied, team.name, *figures, division, note, team.dropped_out)


def _ranking(scoring: SeasonScoring, teams: Teams, played: Sequence[Evening]) -> Scoring:
    latest = teams.nights[(played or list(teams.nights))[-1]]
    rank_by = latest.rank_by if scoring.teams_by == AS_THE_EVENINGS else scoring.teams_by
    wanted = dict.fromkeys(scoring.tie_breaks or latest.tie_breaks)
    return Scoring(rank_by, tuple(n for n in wanted if n in TEAM_TIE_BREAKS and n != rank_by))


def _night(teams: Teams, evening: Evening) -> Night:
    night, ids = teams.nights[evening], teams.ids[evening]
    return Night(
        {ids[number]: showing.record for number, showing in night.teams.items()},
        night.rounds_counted,
        [(ids[winner], ids[loser]) for winner, loser in night.results],
    )
