"""A certificate for each winner."""

from functools import partial

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import MARGIN, Job, Page, draw_emblem, joined
from tournament.pdf.layout.pen import FELT, INK, RED, SOFT, Pen, Type
from tournament.pdf.sheet import Section, Sheet
from tournament.reports.paper import Award, Data

_PIP = 34


def _pages(job: Job) -> list[Page]:
    page = job.page_box(landscape=True)
    return [Page(page, partial(_draw, job, a)) for a in job.evening.certificates]


def _draw(job: Job, award: Award, pen: Pen, page: Box) -> None:
    evening = job.evening
    inside = _border(pen, page.inset(MARGIN, MARGIN))
    emblem, rest = inside.cut_top(64, 4)
    draw_emblem(job, pen, emblem.centered(150, 64))
    for height, words, type_ in (
        (26, evening.club, Type(17, align="center", color=SOFT)),
        (78, award.title, Type(50, Face.SERIF, "center", FELT)),
        (32, "is awarded to", Type(17, align="center", color=SOFT)),
        (74, award.name, Type(42, Face.SERIF, "center")),
    ):
        line, rest = rest.cut_top(height)
        pen.text(line, words, type_)
    pen.underline(line.inset(60), 1, FELT)
    event, rest = rest.cut_top(8)[1].cut_top(36)
    pen.text(event, evening.title, Type(22, Face.SERIF, "center", FELT))
    pen.text(rest.cut_top(26)[0], joined(award.detail, evening.date), Type(16, align="center"))
    caption = rest.cut_bottom(18)[0].centered(220, 18)
    pen.line(caption.x, caption.y, caption.right, caption.y, 0.7, INK)
    pen.text(caption, "Organizer", Type(11, align="center", color=SOFT))
    below = Box(MARGIN, page.height - MARGIN + 3, page.width - 2 * MARGIN, 11)
    pen.text(below, evening.draw, Type(7, align="right", color=SOFT))


def _border(pen: Pen, box: Box) -> Box:
    """Framed like a playing card, with a suit in each corner. Returns the room inside."""
    pen.rounded_frame(box, 20, 3)
    pen.rounded_frame(box.inset(7, 7), 14, 0.7)
    corners = box.inset(18, 16)
    left, right = corners.x, corners.right - _PIP
    top, bottom = corners.y, corners.bottom - _PIP
    spots = (left, top), (right, top), (left, bottom), (right, bottom)
    for pip, (x, y) in zip("♠♥♦♣", spots, strict=True):
        color = RED if pip in "♥♦" else FELT
        pen.text(Box(x, y, _PIP, _PIP), pip, Type(_PIP, align="center", color=color))
    return box.inset(64, 34)


CERTIFICATES = Sheet(
    "certificates",
    "Certificates",
    "One for each winner.",
    _pages,
    Section.AFTER,
    data=Data.RESULTS,
    offered=lambda evening: evening.scored,
    why_empty="Nobody has won anything yet. Print them when scores are in.",
)
