"""The list at the door, which gives each arrival their number."""

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.listing import Column, Listing, listing_pages, paragraphs
from tournament.pdf.layout.page import Job, Page
from tournament.pdf.sheet import Sheet
from tournament.pdf.sheets._words import by_name, full_name, head_counts
from tournament.reports.paper import Evening

_COLUMNS = (
    Column("No.", 1.1, face=Face.BOLD),
    Column("Name", 5, "left"),
    Column("Here", 1.2),
    Column("Paid", 1.2),
)
_ROWS_IN_ONE_PANEL = 22
_LEFT_OVER = (
    "If one to three are left over, they sit out a round, and then take the seats of people who "
    "have not yet sat out. Whoever sits out leaves that round’s points empty."
)


def _pages(job: Job) -> list[Page]:
    evening = job.evening
    entrants = evening.entrants if evening.range_cards else by_name(evening.entrants)
    rows = [(str(entrant.number), full_name(entrant), "", "") for entrant in entrants]
    entered = {number for entrant in entrants for number in entrant.players}
    rows += [("", p.name, "", "") for p in evening.players if p.number not in entered]
    across = 2 if len(rows) > _ROWS_IN_ONE_PANEL and not job.options.large_print else 1
    listings = [Listing(_COLUMNS, rows, row_height=26, across=across, ruled=True)]
    if evening.range_cards:
        listings.insert(0, _at_the_start(evening))
    elif evening.seats_itself:
        listings.insert(0, paragraphs([_LEFT_OVER], row_height=48))
    return listing_pages(job, "At the door", listings) if rows else []


def _at_the_start(evening: Evening) -> Listing:
    counts: dict[int, list[int]] = {}
    for column in evening.range_cards[0].columns:
        counts.setdefault(column.tables, []).extend(column.players)
    tables = "; ".join(f"{count} for {head_counts(players)}" for count, players in counts.items())
    steps = (
        "Hand out the cards in order from No. 1, skipping none. Write each name here.",
        "When the door closes, call out the last number given. That is how many are playing, "
        "and everyone circles that column on their card.",
        f"Tables to use, from table 1: {tables} players.",
        "The one to three people left over take the seat on their card, and the player with "
        "a ★ for that round sits out.",
    )
    return paragraphs(steps, row_height=36)


DOOR_LIST = Sheet(
    "door-list",
    "Door list",
    "Names and numbers, with boxes for here and paid.",
    _pages,
    in_pack=lambda evening: True,
)
