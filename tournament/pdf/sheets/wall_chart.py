"""Every player or team by every round, in type that can be read from a few steps away."""

from collections.abc import Sequence

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import even_parts
from tournament.pdf.layout.listing import Column, Listing, Noted, Row, listing_bodies
from tournament.pdf.layout.page import Job, Page, headed_pages
from tournament.pdf.sheet import Section, Sheet
from tournament.pdf.sheets._words import seat_mark, seat_or_side
from tournament.reports.paper import Data, Entrant, Round

_ROUNDS_UPRIGHT = 5
_ROUNDS_SIDEWAYS = 12


def _pages(job: Job) -> list[Page]:
    rounds = job.evening.entrant_rounds
    landscape = len(rounds) * job.scale > _ROUNDS_UPRIGHT
    bodies = []
    for part in even_parts(rounds, int(_ROUNDS_SIDEWAYS / job.scale)):
        listing = _listing(job, part, last=part[-1] is rounds[-1])
        bodies += listing_bodies([listing], job.body_box(landscape), job.scale)
    return headed_pages(job, "Wall chart", bodies, landscape=landscape)


def _listing(job: Job, rounds: Sequence[Round], *, last: bool) -> Listing:
    return Listing(
        [
            Column("No.", 0.9, face=Face.BOLD),
            Column("Name", 4, "left", Face.BOLD),
            *(Column(f"R{round_.number}", 1) for round_ in rounds),
            Column("Total" if last else "So far", 1.2, face=Face.BOLD),
        ],
        [_row(job, entrant, rounds) for entrant in job.evening.entrants],
        size=20,
        heading_size=16,
        row_height=41,
        ruled=True,
    )


def _row(job: Job, entrant: Entrant, rounds: Sequence[Round]) -> Row:
    cells, total, player = [], "", entrant.players[0]
    for round_ in rounds:
        if place := round_.places.get(player):
            seat = seat_mark(place.table.number, seat_or_side(job.evening, place))
        else:
            seat = "out" if player in round_.out else ""
        tally = round_.tallies.get(entrant.number)
        cells.append(Noted(seat, tally.points if tally else ""))
        total = tally.total if tally else total
    return (str(entrant.number), entrant.name, *cells, total)


WALL_CHART = Sheet(
    "wall-chart",
    "Wall chart",
    "Everyone by every round, in large type.",
    _pages,
    Section.DURING,
    data=Data.TALLIES,
    cost=lambda job: job.evening.seats,
    choices=("blank",),
    in_pack=lambda evening: evening.on_phones and not evening.range_cards,
)
