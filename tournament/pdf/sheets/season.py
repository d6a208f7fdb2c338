"""A season's table and its schedule. They belong to no event, so the Print page has neither."""

from collections.abc import Iterator, Sequence

from tournament._dates import long_date
from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.listing import Column, Listing, Row, listing_pages, paragraphs
from tournament.pdf.sheet import Sheet
from tournament.reports.club.schedule import Meeting, Week
from tournament.reports.post import Post

_ROUNDS_ACROSS = 5


def table_sheet(divisions: Sequence[Post]) -> Sheet:
    listings = [_division(post) for post in divisions]
    listings.append(paragraphs([post.footer for post in divisions[:1]], size=11))
    title = "League table"
    return Sheet(
        "season-table",
        title,
        "Where everyone stands.",
        lambda job: listing_pages(job, title, listings) if divisions else [],
        why_empty="The table begins with the first score.",
    )


def _division(post: Post) -> Listing:
    place, name, *figures = post.headings
    columns = [Column(place, 1.5, face=Face.BOLD), Column(name, 6, "left")]
    columns += [Column(figure, 1.7) for figure in figures]
    return Listing(columns, post.rows, post.subtitle, size=12.5, row_height=22)


def schedule_sheet(weeks: Sequence[Week]) -> Sheet:
    listings = [listing for week in weeks for listing in _week(week)]
    title = "Schedule"
    return Sheet(
        "season-schedule",
        title,
        "Who meets whom, week by week.",
        lambda job: listing_pages(job, title, listings, landscape=True) if weeks else [],
        why_empty="A schedule begins with the season’s first round robin.",
    )


def _week(week: Week) -> Iterator[Listing]:
    title = f"Week {week.number}, {long_date(week.held_on)}"
    if not week.drawn:
        title += ", if every team comes"
    for first in range(1, week.rounds + 1, _ROUNDS_ACROSS):
        numbers = range(first, min(first + _ROUNDS_ACROSS, week.rounds + 1))
        columns = [Column("Team", 1, "left", Face.BOLD)]
        columns += [Column(f"Round {number}", 1.2, "left") for number in numbers]
        rows: list[Row] = [
            (name, *(_game(games[n]) if n in games else "–" for n in numbers))
            for name, games in week.lines
        ]
        yield Listing(columns, rows, title, size=12, row_height=20, keep_together=True)


def _game(meeting: Meeting | None) -> str:
    return f"{meeting.opponent}, table {meeting.table}" if meeting else "Bye"
