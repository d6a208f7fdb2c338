"""What all sheets share: the job, a page, and the heading and footer that frame it."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.pen import FELT, RED, SOFT, Pen, Type
from tournament.reports.paper import Evening, Round
from tournament.reports.paper.options import PrintOptions

MARGIN = 36
_SIZES = {"letter": LETTER, "a4": A4}
_LARGE_PRINT = 1.35
_HEADING_HEIGHT = 56
_FOOTER_HEIGHT = 12
_GAP = 10

Draw = Callable[[Pen, Box], None]


class Page(NamedTuple):
    box: Box
    draw: Draw
    part: str = ""


@dataclass(frozen=True)
class Job:
    evening: Evening
    options: PrintOptions
    in_pack: bool = False

    @property
    def scale(self) -> float:
        return _LARGE_PRINT if self.options.large_print else 1

    @property
    def rounds(self) -> list[Round]:
        return [r for r in self.evening.rounds if self.options.round in (None, r.number)]

    @cached_property
    def logo(self) -> ImageReader | None:
        return ImageReader(io.BytesIO(self.evening.logo)) if self.evening.logo else None

    def wants_table(self, number: int) -> bool:
        return self.options.tables is None or number in self.options.tables

    def page_box(self, landscape: bool = False) -> Box:
        width, height = _SIZES[self.options.paper]
        return Box(0, 0, height, width) if landscape else Box(0, 0, width, height)

    def body_box(self, landscape: bool = False) -> Box:
        """What is left of a page between its heading and its footer."""
        inside = self.page_box(landscape).inset(MARGIN, MARGIN)
        return inside.cut_top(_HEADING_HEIGHT, _GAP)[1].cut_bottom(_FOOTER_HEIGHT, _GAP / 2)[1]


def joined(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def headed_pages(
    job: Job, title: str, bodies: Sequence[Draw], *, landscape: bool = False
) -> list[Page]:
    """A page for each body, under the same heading and numbered in the footer."""

    def draw(index: int, pen: Pen, page: Box) -> None:
        inside = page.inset(MARGIN, MARGIN)
        _heading(job, pen, inside.cut_top(_HEADING_HEIGHT)[0], title)
        bodies[index](pen, job.body_box(landscape))
        count = f"Page {index + 1} of {len(bodies)}" if len(bodies) > 1 else ""
        left, right = inside.cut_bottom(_FOOTER_HEIGHT)[0].columns((5, 1))
        pen.text(left, joined(job.evening.draw, *job.evening.occasion), Type(9, color=SOFT))
        pen.text(right, count, Type(9, align="right", color=SOFT))

    return [Page(job.page_box(landscape), partial(draw, index)) for index in range(len(bodies))]


def _heading(job: Job, pen: Pen, box: Box, title: str) -> None:
    pen.underline(box, 1.5, FELT)
    emblem, words = box.cut_bottom(4)[1].cut_right(64, _GAP)
    draw_emblem(job, pen, emblem)
    above, below = words.cut_top(18)
    pen.text(above, joined(job.evening.club, job.evening.title), Type(12, color=SOFT))
    pen.text(below, title, Type(26, Face.SERIF, color=FELT))


def draw_emblem(job: Job, pen: Pen, box: Box) -> None:
    """The club's logo, or else the four suits."""
    if logo := job.logo:
        pen.stamp("logo", box, lambda box: pen.image(box, logo))
        return
    pips = box.centered(box.width, min(box.height, box.width / 3))
    for cell, pip in zip(pips.columns((1, 1, 1, 1)), "♠♥♣♦", strict=True):
        pen.text(cell, pip, Type(pips.height, align="center", color=RED if pip in "♥♦" else FELT))


def draw_byline(job: Job, pen: Pen, box: Box, size: float, more: Sequence[str] = ()) -> None:
    """The foot of a card or sign: whose evening it is, and which draw."""

    def draw(box: Box) -> None:
        evening = job.evening
        draw_name, words = box.cut_right(size * 7 if evening.draw else 0, 4)
        if job.logo:
            logo, words = words.cut_left(box.height, 4)
            pen.image(logo, job.logo)
        pen.text(words, joined(evening.club, evening.title, *more), Type(size, color=SOFT))
        pen.text(draw_name, evening.draw, Type(size, align="right", color=SOFT))

    pen.stamp(("byline", size, *more), box, draw)
