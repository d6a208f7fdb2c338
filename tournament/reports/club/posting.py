"""A league table in few columns of plain words, for a picture, a message or a sheet of paper."""

from itertools import groupby

from engine.standings.results import Points, display_points
from tournament.reports.club.seasons import LeagueTable, Line
from tournament.reports.post import Post


def season_post(table: LeagueTable) -> Post:
    return _post(table, table.after, table.lines, name_divisions=True)


def division_posts(table: LeagueTable) -> list[Post]:
    """One for each division, which is its subtitle."""
    divisions = groupby(table.lines, lambda line: line.division)
    return [_post(table, division, tuple(lines)) for division, lines in divisions]


def _post(
    table: LeagueTable, subtitle: str, lines: tuple[Line, ...], *, name_divisions: bool = False
) -> Post:
    def figures(line: Line) -> dict[str, Points]:
        record = {"Won": line.wins, "Lost": line.losses, "Points": line.points}
        score = {table.score_heading: line.score} if table.shows_score else {}
        return score | record if table.of_teams else score

    def name(line: Line) -> str:
        aside = ", ".join(filter(None, (line.division if name_divisions else "", line.note)))
        return f"{line.name} ({aside})" if aside else line.name

    headings = ["Place", "Team" if table.of_teams else "Player"]
    if lines:
        headings += figures(lines[0])
    rows = tuple(
        (line.place, name(line), *(str(display_points(each)) for each in figures(line).values()))
        for line in lines
    )
    return Post(table.name, subtitle, headings, rows, " ".join((table.method, *table.notes)))
