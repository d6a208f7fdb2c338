"""Lays cards several to a page, with marks to cut along."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Draw, Job, Page, draw_byline
from tournament.pdf.layout.pen import INK, Pen

# Clears the edge that a home printer cannot reach.
_EDGE = 18
_BYLINE_HEIGHT = 14
_MARK = 14


class Grid(NamedTuple):
    """Cards are equal parts of the page, so that folding it finds the cuts."""

    across: int
    down: int
    landscape: bool = False

    def card(self, job: Job) -> Box:
        """The room on one card."""
        return _split_card(self.cells(job)[0])[1]

    def cells(self, job: Job) -> list[Box]:
        rows = job.page_box(self.landscape).rows(self.down)
        return [cell for row in rows for cell in row.columns([1] * self.across)]


def densest(job: Job, height: float, grids: Sequence[Grid] = ()) -> Grid:
    """The first grid whose cards are tall enough, or else the last."""
    usual = (Grid(2, 2), Grid(2, 1, landscape=True), Grid(1, 1))
    grids = grids or (usual[1:] if job.options.large_print else usual)
    return next((grid for grid in grids if grid.card(job).height >= height), grids[-1])


def card_pages(job: Job, grid: Grid, cards: Sequence[Draw]) -> list[Page]:
    cells = grid.cells(job)

    def draw(first: int, pen: Pen, page: Box) -> None:
        _cut_marks(pen, page, grid)
        for cell, card in zip(cells, cards[first : first + len(cells)], strict=False):
            byline, room = _split_card(cell)
            card(pen, room)
            draw_byline(job, pen, byline, 8)

    page = job.page_box(grid.landscape)
    return [Page(page, partial(draw, first)) for first in range(0, len(cards), len(cells))]


def _split_card(cell: Box) -> tuple[Box, Box]:
    return cell.inset(_EDGE, _EDGE).cut_bottom(_BYLINE_HEIGHT, 3)


def _cut_marks(pen: Pen, page: Box, grid: Grid) -> None:
    _, _, width, height = page
    for column in range(1, grid.across):
        x = width * column / grid.across
        pen.dashes(x, _EDGE, x, height - _EDGE)
        for y in (_EDGE, height - _EDGE - _MARK):
            pen.line(x, y, x, y + _MARK, 0.8, INK)
    for row in range(1, grid.down):
        y = height * row / grid.down
        pen.dashes(_EDGE, y, width - _EDGE, y)
        for x in (_EDGE, width - _EDGE - _MARK):
            pen.line(x, y, x + _MARK, y, 0.8, INK)
