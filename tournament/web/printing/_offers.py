"""The sheets that the Print page offers for an event, and how much paper each takes."""

from typing import NamedTuple

from tournament.pdf.layout.page import Job
from tournament.pdf.sheet import Sheet
from tournament.pdf.sheets import PACK, PACKABLE, SHEETS
from tournament.queries.view import EventView
from tournament.reports.paper import Data, Evening
from tournament.reports.paper.event import evening_for
from tournament.reports.paper.options import PrintOptions
from tournament.web.printing._orders import links

# Counting pages means laying them out, which above this would hold the page up.
_MOST_SEATS_COUNTED = 6000


class Offer(NamedTuple):
    sheet: Sheet
    packable: bool
    in_pack: bool
    pages: int | None
    """In a pack. None where they are not counted."""


class Offers(NamedTuple):
    evening: Evening
    sheets: list[Offer]
    pack_pages: int | None


def offers_for(view: EventView, options: PrintOptions) -> Offers:
    counted = max(len(view.players), options.up_to or 0) * len(view.rounds) <= _MOST_SEATS_COUNTED
    evening = evening_for(view, Data.SCORES if counted else Data.SEATING, options, links(view))
    job = Job(evening, options, in_pack=True)
    in_pack = PACK.parts(job)
    offers = []
    for sheet in SHEETS.values():
        if sheet.offered(evening):
            packable = sheet.name in PACKABLE
            pages = len(sheet.pages(job)) if counted and packable else None
            offers.append(Offer(sheet, packable, sheet in in_pack, pages))
    total = sum(offer.pages or 0 for offer in offers if offer.in_pack)
    return Offers(evening, offers, total if counted else None)
