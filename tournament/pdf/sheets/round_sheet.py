"""Who sits where in a round: once by table, once by name."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.layout import seat_label, side_label
from engine.seating import Table
from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.listing import Column, Listing, Noted, Row, listing_pages
from tournament.pdf.layout.page import Job, Page
from tournament.pdf.sheet import Section, Sheet
from tournament.pdf.sheets._words import by_name, full_name, has_names, short_side
from tournament.reports.paper import Entrant, Round, seated_at


def _pages(job: Job) -> list[Page]:
    """Asked for alone, it also has rounds whose seats are not known yet, to write in."""
    rounds = [r for r in job.rounds if (r.seating.tables if job.in_pack else r.tables)]
    players = by_name(replace(job.evening, teams=()).entrants)
    landscape = has_names(job.evening) and len(job.evening.layout.seats) * job.scale > 5
    pages = []
    for round_ in rounds:
        entrants = by_name(set(round_.team_of.values())) or players
        lists = list(_by_table(job, round_))
        lists += [_sitting_out(round_, entrants), _by_name(job, round_, entrants)]
        title = f"Round {round_.number}: who sits where"
        pages += listing_pages(job, title, lists, landscape=landscape)
    return pages


def _by_table(job: Job, round_: Round) -> Iterator[Listing]:
    """Smaller tables share the columns of the largest, where they have the same seats."""
    groups: dict[str, list[Table]] = {}
    for table in sorted(round_.tables.values(), key=lambda table: -len(table.layout.seats)):
        own = "".join(table.layout.sides)
        seats = next((seats for seats in groups if set(own) <= set(seats)), own)
        groups.setdefault(seats, []).append(table)
    named = has_names(job.evening)
    for seats, tables in groups.items():
        tables.sort(key=lambda table: table.number)
        labeled = any(table.label for table in tables)
        sides = tables[0].layout.sides
        headings = map(side_label, sides) if round_.team_of else map(seat_label, seats)
        width = 6.4 if round_.team_of else 3.2
        cells = partial(_team_cells, round_) if round_.team_of else partial(_seat_cells, job, seats)
        yield Listing(
            [
                Column("Table", 1.25, face=Face.SERIF),
                *([Column("Game", 2.5, "left")] if labeled else []),
                *(Column(words, width, "left" if named else "center") for words in headings),
            ],
            [(str(t.number), *([t.label] if labeled else []), *cells(t)) for t in tables],
            title="By table",
            size=12 if named else 15,
            row_height=31 if named else 24,
            ruled=not round_.seating.complete,
        )


def _seat_cells(job: Job, seats: str, table: Table) -> Iterator[str | Noted]:
    players = seated_at(table)
    for seat in seats:
        if seat not in players:
            yield "" if seat in table.layout.seats else "–"
        elif name := job.evening.names.get(players[seat]):
            yield Noted(str(players[seat]), name)
        else:
            yield str(players[seat])


def _team_cells(round_: Round, table: Table) -> Iterator[str | Noted]:
    for side in table.sides:
        team = round_.team_of.get(side[0]) if side else None
        yield _who(team) if team else ""


def _who(entrant: Entrant) -> str | Noted:
    return Noted(str(entrant.number), full_name(entrant)) if entrant.name else str(entrant.number)


def _sitting_out(round_: Round, entrants: list[Entrant]) -> Listing:
    out = [entrant for entrant in entrants if entrant.players[0] in round_.out]
    rows: list[Row] = [(_who(each) if each.name else f"No. {each.number}",) for each in out]
    return Listing([Column("", 1, "left")], rows, "Sitting out", 12, row_height=20, across=3)


def _by_name(job: Job, round_: Round, entrants: list[Entrant]) -> Listing:
    named = has_names(job.evening)
    rows: list[Row] = []
    for entrant in entrants:
        who, player = _who(entrant), entrant.players[0]
        if place := round_.places.get(player):
            seats = place.table.layout.side_of(place.seat) if round_.team_of else place.seat
            rows.append((who, str(place.table.number), short_side(seats)))
        elif player in round_.out:
            rows.append((who, "–", "Sits out"))
        elif not round_.seating.complete:
            rows.append((who, "", ""))
    first = Column("Name", 5.6, "left") if named else Column(job.evening.entrant_word, 2)
    return Listing(
        [first, Column("Table", 1.5, face=Face.BOLD), Column("Seat", 2)],
        rows,
        title="By name" if named else "By number",
        size=12,
        row_height=20,
        across=2 if named else 3,
        ruled=not round_.seating.complete,
        keep_together=True,
    )


ROUND_SHEET = Sheet(
    "round-sheet",
    "Round sheets",
    "Who sits where, by table and by name.",
    _pages,
    Section.DURING,
    cost=lambda job: len(job.evening.players) * len(job.rounds),
    choices=("round",),
    offered=lambda evening: not evening.seats_itself,
    in_pack=lambda evening: evening.on_phones and evening.seats_known,
)
