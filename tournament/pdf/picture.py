"""A post as a PNG, in the fonts of the printed sheets."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.pen import SLACK_BEFORE, Align
from tournament.pdf.layout.text import LEADING, fit, runs
from tournament.reports.post import Post

# Facebook shows a picture whole from square up to 4:5.
WIDTH, TALLEST = 1080, 1350
MARGIN = 48
_HEAD, _HEADINGS, _FOOT, _PRIZE = 220, 56, 84, 50
_LEAST_ROW, _MOST_ROW = 54, 104
_MOST_PRIZES = 8
_FELT, _BRASS, _PAPER, _TINT = "#0d4a33", "#e9c46a", "#fffdf7", "#eaf1ec"
_INK, _SOFT = "#1b1b1b", "#474747"


def picture(post: Post) -> bytes:
    """With as many rows, from the top, as a phone can show legibly."""
    prizes = _shortened(post.prizes)
    prizes_height = len(prizes) * _PRIZE + (32 if prizes else 0)
    around = _HEAD + _HEADINGS + prizes_height + _FOOT
    room = (TALLEST - around) // _LEAST_ROW
    rows = post.rows if len(post.rows) <= room else post.rows[: room - 1]
    more = len(post.rows) - len(rows)
    lines = len(rows) + bool(more)
    row_height = min((TALLEST - around) // (lines or 1), _MOST_ROW)
    canvas = _Canvas(max(around + lines * row_height, WIDTH))

    head, rest = canvas.whole.cut_top(_HEAD)
    rest, foot = rest.cut_top(rest.height - _FOOT)
    canvas.fill(head, _FELT)
    title, subtitle = head.inset(MARGIN, 24).cut_top(120)
    canvas.text(title, post.title, 66, Face.SERIF, "center", _PAPER)
    canvas.text(subtitle, post.subtitle, 34, Face.BOLD, "center", _BRASS)
    table, below = rest.cut_top(rest.height - prizes_height)
    left = _table(canvas, table, post.headings, rows, row_height)
    if more:
        canvas.text(left.cut_top(row_height)[0], f"and {more:,} more", 30, align="center")
    _prizes(canvas, below, prizes)
    canvas.fill(foot, _FELT)
    canvas.text(foot.inset(MARGIN, 8), post.footer, 30, Face.BOLD, "center", _PAPER)
    return canvas.png()


def _shortened(prizes: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
    if len(prizes) <= _MOST_PRIZES:
        return prizes
    return [*prizes[: _MOST_PRIZES - 1], ("", f"and {len(prizes) - _MOST_PRIZES + 1:,} more")]


def _table(
    canvas: "_Canvas", box: Box, headings: Sequence[str], rows: Sequence[Sequence[str]], height: int
) -> Box:
    """Answers the room that is left."""
    figures = len(headings) - 2
    weights = [1.1, max(8.5 - 1.4 * figures, 4), *[1.4] * figures]
    aligns: list[Align] = ["center", "left"]
    aligns += ["right"] * figures
    line, box = box.cut_top(_HEADINGS)
    cells = line.inset(MARGIN, 6).columns(weights, 14)
    for cell, heading, align in zip(cells, headings, aligns, strict=True):
        canvas.text(cell, heading, 26, Face.BOLD, align, _FELT)
    for index, row in enumerate(rows):
        line, box = box.cut_top(height)
        if index % 2 == 0:
            canvas.fill(line, _TINT)
        cells = line.inset(MARGIN, 3).columns(weights, 14)
        face = Face.BOLD if row[0] == rows[0][0] else Face.PLAIN
        for cell, text, align in zip(cells, row, aligns, strict=True):
            canvas.text(cell, text, min(height * 0.6, 46), face, align)
    return box


def _prizes(canvas: "_Canvas", box: Box, prizes: Sequence[tuple[str, str]]) -> None:
    if prizes:
        rule, box = box.inset(0, 8).cut_top(4, 10)
        canvas.fill(rule, _BRASS)
    for prize, winner in prizes:
        line, box = box.cut_top(_PRIZE)
        left, right = line.inset(MARGIN, 2).columns([1, 2.2], 20)
        canvas.text(left, prize, 30, Face.BOLD, "right", _FELT)
        canvas.text(right, winner, 30, color=_SOFT)


class _Canvas:
    def __init__(self, height: int) -> None:
        self.whole = Box(0, 0, WIDTH, height)
        self._image = Image.new("RGB", (WIDTH, height), _PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def fill(self, box: Box, color: str) -> None:
        self._draw.rectangle((box.x, box.y, box.right, box.bottom), color)

    def text(
        self,
        box: Box,
        text: str,
        size: float,
        face: Face = Face.PLAIN,
        align: Align = "left",
        color: str = _INK,
    ) -> None:
        """Shrunk and wrapped until it is inside the box."""
        size, lines = fit(text, face, size, box.width, box.height)
        top = box.y + (box.height - len(lines) * size * LEADING) / 2
        for index, line in enumerate(lines):
            parts = _set(line, face, size, box.width)
            x = box.x + (box.width - _length(parts)) * SLACK_BEFORE[align]
            baseline = top + (index * LEADING + 0.95) * size
            for font, part in parts:
                self._draw.text((x, baseline), part, color, font, anchor="ls")
                x += font.getlength(part)

    def png(self) -> bytes:
        output = BytesIO()
        self._image.save(output, "PNG")
        return output.getvalue()


_Parts = Sequence[tuple[ImageFont.FreeTypeFont, str]]


def _set(line: str, face: Face, size: float, width: float) -> _Parts:
    """Letters are rounded to whole pixels, so a line that just fits on paper may need shrinking."""
    # `runs` has put right-to-left text in order already, and only the basic layout leaves it so.
    basic = ImageFont.Layout.BASIC
    while True:
        parts = [
            (ImageFont.truetype(font.face.filename, max(size, 1), layout_engine=basic), part)
            for font, part in runs(line, face)
        ]
        if size <= 1 or _length(parts) <= width:
            return parts
        size *= 0.97


def _length(parts: _Parts) -> float:
    return sum(font.getlength(part) for font, part in parts)
