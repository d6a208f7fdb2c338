"""The prizes and the standings. With nobody ranked, a form to fill in by hand."""

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.listing import Column, Listing, Row, listing_pages, paragraphs
from tournament.pdf.layout.page import Job, Page
from tournament.pdf.sheet import Section, Sheet
from tournament.reports.paper import Data, Evening

_COLUMNS = (
    Column("Place", 1.9, face=Face.BOLD),
    Column("No.", 1),
    Column("Name", 5.4, "left"),
    Column("Points", 1.7, face=Face.BOLD),
    Column("Won", 1.2),
    Column("Loners", 1.8),
)


def _pages(job: Job) -> list[Page]:
    evening = job.evening
    if not evening.standings:
        rows = [(str(place), "", "", "", "", "") for place in range(1, len(evening.entrants) + 1)]
        return listing_pages(job, "Results", [Listing(_COLUMNS, rows, row_height=26, ruled=True)])
    title = "Final results" if evening.final else "Results so far"
    notes = paragraphs(evening.notes, "Notes", size=11, row_height=20)
    return listing_pages(job, title, [_prizes(evening), _standings(evening), notes])


def _prizes(evening: Evening) -> Listing:
    columns = [
        Column("Prize", 3.4, "left", Face.BOLD),
        Column("Winner", 4.2, "left"),
        Column("For", 3.2, "left", scale=0.85),
    ]
    if any(award.amount for award in evening.awards):
        all_short = all(len(award.amount) <= len("$1,000.00") for award in evening.awards)
        wins = Column("Wins", 1.8, "right") if all_short else Column("Wins", 3.4, "left")
        columns.append(wins._replace(face=Face.BOLD))
    rows: list[Row] = [
        (award.title, award.name, award.detail, award.amount)[: len(columns)]
        for award in evening.awards
    ]
    return Listing(columns, rows, title="Prizes")


def _standings(evening: Evening) -> Listing:
    columns = list(_COLUMNS)
    if any(row.note for row in evening.standings):
        columns.append(Column("Note", 4.6, "left", scale=0.72))
    rows: list[Row] = [
        (
            f"T-{row.rank}" if row.tied else str(row.rank),
            str(row.number or ""),
            row.name or evening.names[row.number],
            row.points,
            row.won,
            row.loners,
            row.note,
        )[: len(columns)]
        for row in evening.standings
    ]
    return Listing(columns, rows, title="Standings", size=12.5, row_height=22)


RESULTS = Sheet(
    "results",
    "Results",
    "Standings and prizes.",
    _pages,
    Section.AFTER,
    data=Data.RESULTS,
    offered=lambda evening: evening.scored,
)
