"""Every sheet that an event can print, and the packs that are made of them."""

from collections.abc import Sequence
from dataclasses import replace

from tournament.errors import NotFoundError, RefusedError
from tournament.pdf.layout.page import Job, Page
from tournament.pdf.sheet import Section, Sheet
from tournament.pdf.sheets.bracket import BRACKET
from tournament.pdf.sheets.certificates import CERTIFICATES
from tournament.pdf.sheets.door_list import DOOR_LIST
from tournament.pdf.sheets.house_rules import HOUSE_RULES
from tournament.pdf.sheets.posters import EVENT_SIGN, SIGN_UP_SIGN, WIFI_SIGN
from tournament.pdf.sheets.results import RESULTS
from tournament.pdf.sheets.round_sheet import ROUND_SHEET
from tournament.pdf.sheets.scorecards import SCORECARDS
from tournament.pdf.sheets.table_cards import TABLE_CARDS
from tournament.pdf.sheets.table_signs import TABLE_SIGNS
from tournament.pdf.sheets.tally_cards import TALLY_CARDS
from tournament.pdf.sheets.treasurer import TREASURER
from tournament.pdf.sheets.wall_chart import WALL_CHART
from tournament.reports.paper import Data

# In handing-out order: the entrance, the tables, the players, the wall, then round by round.
SINGLE_SHEETS = (
    WIFI_SIGN,
    EVENT_SIGN,
    SIGN_UP_SIGN,
    DOOR_LIST,
    HOUSE_RULES,
    TABLE_SIGNS,
    TALLY_CARDS,
    WALL_CHART,
    BRACKET,
    TABLE_CARDS,
    ROUND_SHEET,
    SCORECARDS,
    RESULTS,
    CERTIFICATES,
    TREASURER,
)
PACKABLE = {sheet.name: sheet for sheet in SINGLE_SHEETS if sheet.section is not Section.AFTER}


def _pack_parts(job: Job) -> list[Sheet]:
    chosen = job.options.sheets
    if chosen is None:
        return [sheet for sheet in PACKABLE.values() if sheet.in_pack(job.evening)]
    if not chosen <= PACKABLE.keys():
        raise RefusedError("bad_option", f"A pack can hold these sheets: {', '.join(PACKABLE)}.")
    return [sheet for name, sheet in PACKABLE.items() if name in chosen]


def _bound(job: Job, parts: Sequence[Sheet]) -> list[Page]:
    job = replace(job, in_pack=True)
    return [page._replace(part=sheet.title) for sheet in parts for page in sheet.pages(job)]


def _blank_pages(job: Job) -> list[Page]:
    job = Job(job.evening.by_number().without_scores(), job.options)
    return _bound(job, [*_pack_parts(job), RESULTS])


PACK = Sheet(
    "pack",
    "The whole evening",
    "Signs, cards and lists, in the order that you hand them out.",
    lambda job: _bound(job, _pack_parts(job)),
    data=Data.SCORES | Data.TALLIES,
    cost=lambda job: sum(sheet.cost(job) for sheet in _pack_parts(job)),
    choices=("sheets",),
    offered=lambda evening: False,
    parts=_pack_parts,
)
BLANK_SET = Sheet(
    "blank-set",
    "Blank set",
    "Everything by number only, for a night with no computer.",
    _blank_pages,
    cost=PACK.cost,
)
SHEETS = {sheet.name: sheet for sheet in (PACK, *SINGLE_SHEETS, BLANK_SET)}


def sheet_named(name: str) -> Sheet:
    if name not in SHEETS:
        raise NotFoundError(
            "unknown_sheet",
            f"There is no sheet called {name[:40]!r}. Choose from {', '.join(SHEETS)}.",
        )
    return SHEETS[name]
