"""What every card that a player carries has: its head, and a ruled grid that ends in the score."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Job
from tournament.pdf.layout.pen import FELT, INK, RED, SOFT, WHITE, Pen, Type
from tournament.reports.paper import Color, Entrant

HEAD = 46
HEADING_ROW = 22
_TALLEST_ROW = 40
_COLORS = {Color.RED: (RED, WHITE), Color.WHITE: (WHITE, INK)}


class Field(NamedTuple):
    heading: str
    weight: float
    size: float = 0
    """Of the heading, where it is to stand out."""


class CardRow(NamedTuple):
    """The room in one row's cells."""

    seats: list[Box]
    points: Box
    loners: Box


def draw_head(job: Job, pen: Pen, box: Box, entrant: Entrant) -> Box:
    """Returns the room below it."""
    scale = job.scale
    head, below = box.cut_top((HEAD - 3) * scale, 3 * scale)
    badge, name = head.cut_left(head.height * 1.15, 8)
    pen.stamp("badge", badge, partial(_badge, job, pen))
    number = Type(26 * scale, Face.SERIF, "center", FELT)
    pen.text(badge.inset(3).cut_top(11 * scale)[1], str(entrant.number), number)
    if entrant.url and job.options.player_qr:
        corner, name = name.cut_right(head.height, 4)
        pen.qr(corner.inset(-4, -4), entrant.url)
    if entrant.color:
        corner, name = name.cut_right(56 * scale, 4)
        tag, (ground, ink) = corner.inset(0, corner.height * 0.2), _COLORS[entrant.color]
        pen.fill(tag, ground)
        pen.frame(tag, 1.5, INK)
        pen.text(tag.inset(3), entrant.color.value, Type(15 * scale, Face.BOLD, "center", ink))
    if entrant.members:
        members, name = name.cut_bottom(name.height * 0.4)
        pen.text(members, entrant.members, Type(12 * scale))
    if entrant.name:
        pen.text(name, entrant.name, Type(20 * scale, Face.SERIF))
    else:
        caption, line = name.cut_bottom(11)
        pen.underline(line, 0.7, INK)
        pen.text(caption, "Name", Type(9, color=SOFT))
    return below


def _badge(job: Job, pen: Pen, box: Box) -> None:
    """Captioned, or the largest number on the card would be taken for a table's."""
    pen.rounded_frame(box, 6, 1.5)
    caption = box.inset(3, 2).cut_top(11 * job.scale)[0]
    pen.text(caption, job.evening.entrant_word, Type(9 * job.scale, Face.BOLD, "center", FELT))


class CardGrid(NamedTuple):
    """A row for each round and one for the total. `seats` are the columns that say where to sit."""

    rounds: tuple[int, ...]
    seats: tuple[Field, ...]
    closing: str = "Final total"

    @property
    def fields(self) -> Sequence[Field]:
        score = Field("Points", 50), Field("Loners", 34), Field("Opponent’s initials", 46)
        return (Field("Round", 27), *self.seats, *score)

    def draw(self, job: Job, pen: Pen, box: Box) -> list[CardRow]:
        """Returns the rows, the total's last."""
        most = (HEADING_ROW + _TALLEST_ROW * (len(self.rounds) + 1)) * job.scale
        box = box.cut_top(min(box.height, most))[0]
        pen.stamp(self, box, partial(self._rule, job, pen))
        weights = [field.weight for field in self.fields]
        rows = box.cut_top(HEADING_ROW * job.scale)[1].rows(len(self.rounds) + 1)
        cells = ([cell.inset(2, 0.5) for cell in row.columns(weights)] for row in rows)
        return [CardRow(seats, points, loners) for _, *seats, points, loners, _ in cells]

    def _rule(self, job: Job, pen: Pen, box: Box) -> None:
        scale, weights = job.scale, [field.weight for field in self.fields]
        heading, body = box.cut_top(HEADING_ROW * scale)
        *rows, last = body.rows(len(self.rounds) + 1)
        cells = heading.columns(weights)
        pen.fill(Box(body.x, body.y, cells[0].width, last.y - body.y))
        usual = min(8 * max(box.width / sum(weights), 1), 12 * scale)
        for cell, field in zip(cells, self.fields, strict=True):
            size = field.size * scale or usual
            pen.text(cell.inset(1), field.heading, Type(size, Face.BOLD, "center", FELT))
            pen.line(cell.x, body.y, cell.x, last.y)
        pen.line(body.right, body.y, body.right, last.y)
        for number, row in zip(self.rounds, rows, strict=True):
            pen.text(row.columns(weights)[0], str(number), Type(14 * scale, align="center"))
            pen.underline(row)
        pen.underline(heading, 1, FELT)
        label, total, loners, _ = last.columns((sum(weights[:-3]), *weights[-3:]))
        pen.text(label.inset(6), self.closing, Type(13 * scale, Face.SERIF, "right", FELT))
        pen.frame(loners)
        pen.frame(total._replace(y=body.y, height=body.height), 1, FELT)
        pen.frame(total, 2, FELT)
