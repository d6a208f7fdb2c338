"""Tally cards printed before the head count is known, with a column of seats for each size."""

from collections.abc import Sequence
from functools import partial

from engine.movements import CardColumn, Place
from tournament.pdf.layout.cards import Grid, card_pages, densest
from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Job, Page
from tournament.pdf.layout.pen import RED, Pen, Type
from tournament.pdf.sheets._own_card import HEAD, HEADING_ROW, CardGrid, Field, draw_head
from tournament.pdf.sheets._words import head_counts, seat_mark
from tournament.reports.paper import Entrant

_GRIDS = (Grid(1, 2), Grid(1, 1))
_LEAST_ROW = 18
_KEY = 30
_ALL_SEATS, _LEAST_COLUMN = 300, 62
_MOST_COLUMNS_UPRIGHT = 8


def range_pages(job: Job, entrants: Sequence[Entrant]) -> list[Page]:
    columns = {card.number: card.columns for card in job.evening.range_cards}
    rounds = len(columns[1][0].places)
    wide = len(columns[1]) * job.scale > _MOST_COLUMNS_UPRIGHT
    grids = (Grid(1, 1, landscape=True),) if wide else _GRIDS
    grid = densest(job, (HEAD + _KEY + HEADING_ROW + _LEAST_ROW * (rounds + 1)) * job.scale, grids)
    cards = [partial(_draw, job, e, columns[e.number]) for e in entrants if e.number in columns]
    return card_pages(job, grid, cards)


def _draw(job: Job, entrant: Entrant, columns: Sequence[CardColumn], pen: Pen, box: Box) -> None:
    key, box = draw_head(job, pen, box, entrant).cut_top(_KEY * job.scale)
    pen.text(key, _key(job, columns), Type(12 * job.scale, prose=True))
    weight = max(_ALL_SEATS / len(columns), _LEAST_COLUMN)
    fields = tuple(Field(head_counts(column.players), weight, 16) for column in columns)
    rounds = tuple(range(1, len(columns[0].places) + 1))
    *rows, _ = CardGrid(rounds, fields).draw(job, pen, box)
    for index, row in enumerate(rows):
        for cell, column in zip(row.seats, columns, strict=True):
            _draw_place(job, pen, cell, column.places[index], column.players)


def _key(job: Job, columns: Sequence[CardColumn]) -> str:
    words = ["Circle the column for the number playing. It gives your table and seat."]
    if bumps := [n for column in columns if column.bumps for n in column.players]:
        words.append(f"With {head_counts(bumps)} players, whoever is in your seat sits out.")
    if any(place.out_with for column in columns for place in column.places):
        words.append("At a ★, sit out if that many are playing.")
    if job.evening.sit_out.isdigit():
        words.append(f"Write {job.evening.sit_out} when you sit out.")
    elif job.evening.sit_out:
        words.append("Leave the points empty when you sit out.")
    return " ".join(words)


def _draw_place(job: Job, pen: Pen, cell: Box, place: Place, players: range) -> None:
    if place.table is None:
        pen.text(cell, "Sit out", Type(14 * job.scale, align="center"))
        return
    if place.out_with:
        note, cell = cell.cut_right(min(cell.width * 0.48, 60 * job.scale), 1)
        first = min(place.out_with)
        counts = f"{first}+" if first < players[-1] else str(first)
        one_line = note.centered(note.width, 15 * job.scale)
        pen.text(one_line, f"★{counts}", Type(12 * job.scale, Face.BOLD, color=RED))
    cell = cell.centered(cell.width, min(cell.height, 21 * job.scale))
    pen.text(cell, seat_mark(place.table, place.seat), Type(17 * job.scale, Face.BOLD, "center"))
