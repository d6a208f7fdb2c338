"""Tables that run over as many pages as they need, with their headings on each."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Draw, Job, Page, headed_pages
from tournament.pdf.layout.pen import FELT, SOFT, Align, Pen, Type
from tournament.pdf.layout.text import height_of, width_of

_PAD = 4
_GUTTER = 18
_SECTION_GAP = 14
_SMALLEST_SHARE = 0.75
_NAME_SHARE = 0.75  # of a cell that also holds a note
_LARGER_SCALES = (1.3, 1.15)


class Column(NamedTuple):
    heading: str
    weight: float
    align: Align = "center"
    face: Face = Face.PLAIN
    scale: float = 1


class Noted(NamedTuple):
    """A cell with a small note to the left of its text."""

    note: str
    text: str


Row = Sequence[str | Noted]


@dataclass(frozen=True)
class Listing:
    columns: Sequence[Column]
    rows: Sequence[Row]
    title: str = ""
    size: float = 13
    heading_size: float = 10.5
    row_height: float = 24
    """The least: a row grows to keep a long name legible."""
    across: int = 1
    """Panels side by side, read down the first and then the next."""
    ruled: bool = False
    """Every cell has a border, for writing in."""
    keep_together: bool = False
    """Start a new page rather than break what could follow whole."""


def paragraphs(
    lines: Iterable[str], title: str = "", size: float = 13, row_height: float = 24
) -> Listing:
    rows = [(line,) for line in lines]
    return Listing([Column("", 1, "left")], rows, title, size, row_height=row_height)


def listing_pages(
    job: Job, title: str, listings: Sequence[Listing], *, landscape: bool = False
) -> list[Page]:
    """A short list is set larger, where that takes no more paper."""
    body = job.body_box(landscape)
    bodies = listing_bodies(listings, body, job.scale)
    if len(bodies) <= 2:
        larger = (listing_bodies(listings, body, s) for s in _LARGER_SCALES if s > job.scale)
        bodies = next((tried for tried in larger if len(tried) == len(bodies)), bodies)
    return headed_pages(job, title, bodies, landscape=landscape)


def listing_bodies(listings: Sequence[Listing], body: Box, scale: float) -> list[Draw]:
    pages: list[list[tuple[Draw, Box]]] = [[]]
    room = body
    for listing in listings:
        setter = _Setter(listing, scale, body.width)
        start = 0
        while start < len(listing.rows):
            panels = setter.panels(start, room.height)
            stop = panels[-1].stop if panels else start
            whole = stop == len(listing.rows)
            if pages[-1] and not whole and (listing.keep_together or stop - start < 3):
                pages.append([])
                room = body
                continue
            used, room = room.cut_top(setter.height(panels), _SECTION_GAP)
            pages[-1].append((partial(setter.draw, panels), used))
            start = stop
    return [partial(_draw_parts, parts) for parts in pages]


def _draw_parts(parts: Sequence[tuple[Draw, Box]], pen: Pen, _: Box) -> None:
    for draw, box in parts:
        draw(pen, box)


class _Setter:
    """Measures and draws one listing."""

    def __init__(self, listing: Listing, scale: float, width: float) -> None:
        self._listing = listing
        self._scale = scale
        self._title_height = 24 * scale if listing.title else 0
        has_headings = any(column.heading for column in listing.columns)
        self._heading_height = (listing.heading_size + 9.5) * scale if has_headings else 0
        self._weights = [column.weight for column in listing.columns]
        self._types = [
            Type(listing.size * scale * c.scale, c.face, c.align) for c in listing.columns
        ]
        panel = Box(0, 0, width, 0).columns([1] * listing.across, _GUTTER)[0]
        self._widths = [cell.width - 2 * _PAD for cell in panel.columns(self._weights)]
        self._heights = [self._row_height(row) for row in listing.rows]
        self._even_out_names()

    def panels(self, start: int, room: float) -> list[range]:
        """The rows from `start` that fit, by panel; evened out if they are the last."""
        room -= self._title_height + self._heading_height
        across, left = self._listing.across, len(self._heights) - start
        even = list(self._fill(start, room, math.ceil(left / across)))
        if even and even[-1].stop == len(self._heights):
            return even
        return list(self._fill(start, room, left))

    def height(self, panels: Sequence[range]) -> float:
        tallest = max(sum(self._heights[rows.start : rows.stop]) for rows in panels)
        return self._title_height + self._heading_height + tallest

    def draw(self, panels: Sequence[range], pen: Pen, box: Box) -> None:
        title, box = box.cut_top(self._title_height)
        pen.text(title, self._listing.title, Type(15 * self._scale, Face.SERIF, color=FELT))
        boxes = box.columns([1] * self._listing.across, _GUTTER)
        for rows, panel in zip(panels, boxes, strict=False):
            self._draw_panel(pen, panel, rows)

    def _even_out_names(self) -> None:
        """One size at which most names fit on a line, or each would shrink or wrap its own way."""
        fitting = [
            (at, self._widths[at] * _NAME_SHARE / (width_of(cell.text, self._types[at].face) or 1))
            for row in self._listing.rows
            for at, cell in enumerate(row)
            if isinstance(cell, Noted) and self._types[at].align == "left"
        ]
        sizes = sorted(size for _, size in fitting)
        for at in {at for at, _ in fitting}:
            wanted = self._types[at].size
            size = min(wanted, max(sizes[len(sizes) // 3], wanted * _SMALLEST_SHARE))
            self._types[at] = self._types[at]._replace(size=size)

    def _fill(self, start: int, room: float, most: int) -> Iterator[range]:
        for _ in range(self._listing.across):
            stop, used = start, 0.0
            while stop < min(len(self._heights), start + most):
                used += self._heights[stop]
                if used > room:
                    break
                stop += 1
            if stop > start:
                yield range(start, stop)
            start = stop

    def _row_height(self, row: Row) -> float:
        height = self._listing.row_height * self._scale
        for cell, type_, width in zip(row, self._types, self._widths, strict=True):
            if type_.align == "left":
                text, share = (cell, 1) if isinstance(cell, str) else (cell.text, _NAME_SHARE)
                needed = height_of(text, type_.face, type_.size * _SMALLEST_SHARE, width * share)
                height = max(height, needed + _PAD)
        # Even the longest cell leaves room on its page for the headings.
        return min(height, 300)

    def _draw_panel(self, pen: Pen, panel: Box, rows: range) -> None:
        heading, rest = panel.cut_top(self._heading_height)
        cells = heading.columns(self._weights)
        for cell, column in zip(cells, self._listing.columns, strict=True):
            type_ = Type(self._listing.heading_size * self._scale, Face.BOLD, column.align, FELT)
            pen.text(cell.inset(_PAD if column.align == "left" else 2), column.heading, type_)
        for index in rows:
            box, rest = rest.cut_top(self._heights[index])
            if (index - rows.start) % 2:
                pen.fill(box.inset(0, 0.3))
            pen.underline(box)
            for cell, width, content, type_ in zip(
                cells, self._widths, self._listing.rows[index], self._types, strict=True
            ):
                inside = Box(cell.x + _PAD, box.y + 1, width, box.height - 2)
                _draw_cell(pen, inside, content, type_)
        if self._listing.ruled:
            for x in (*(cell.x for cell in cells), heading.right):
                pen.line(x, heading.bottom, x, rest.y)
        pen.underline(heading, 1, FELT)


def _draw_cell(pen: Pen, box: Box, content: str | Noted, type_: Type) -> None:
    if isinstance(content, str):
        pen.text(box, content, type_)
    elif type_.align == "left":
        note, rest = box.cut_left(min(type_.size * 1.6, box.width * 0.22), 3)
        pen.text(note, content.note, Type(type_.size * 0.75, align="right", color=SOFT))
        pen.text(rest, content.text, type_)
    else:
        note, rest = box.cut_top(box.height * 0.46)
        pen.text(note, content.note, Type(type_.size * 0.75, Face.BOLD, "center", FELT))
        pen.text(rest, content.text, type_)
