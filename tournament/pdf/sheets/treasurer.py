"""Money in and out, and a payout list to sign."""

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.listing import Column, Listing, listing_pages, paragraphs
from tournament.pdf.layout.page import Job, Page
from tournament.pdf.sheet import Section, Sheet
from tournament.reports.paper import Data

_ITEMS = (
    Column("", 4, "left"),
    Column("", 5, "left", scale=0.85),
    Column("", 2, "right", Face.BOLD),
)
_PAYOUTS = (
    Column("Winner", 3.4, "left"),
    Column("For", 3.2, "left", scale=0.85),
    Column("Amount", 1.8, "right", Face.BOLD),
    Column("Signature", 3.6),
)
_SIGNERS = (Column("Counted by", 4), Column("Checked by", 4), Column("Date", 2))


def _pages(job: Job) -> list[Page]:
    accounts = job.evening.accounts
    if accounts is None:
        return []
    payouts = [(*row, "") for row in accounts.payouts]
    listings = [
        Listing(_ITEMS, accounts.money_in, "Money in", size=12, row_height=20),
        Listing(_ITEMS, accounts.money_out, "Money out", size=12, row_height=20),
        paragraphs(accounts.notes, size=11, row_height=20),
        Listing(_SIGNERS, [("", "", "")], row_height=30, ruled=True),
        Listing(
            _PAYOUTS, payouts, "Payouts", size=12, row_height=30, ruled=True, keep_together=True
        ),
        Listing(_ITEMS, accounts.owing, "Still owed", size=12, row_height=20),
    ]
    return listing_pages(job, TREASURER.title, listings)


TREASURER = Sheet(
    "treasurer",
    "Treasurer’s sheet",
    "Money in and out, the amount raised, and a payout list to sign.",
    _pages,
    Section.AFTER,
    data=Data.ACCOUNTS,
    offered=lambda evening: evening.has_money,
)
