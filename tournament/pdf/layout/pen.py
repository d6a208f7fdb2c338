"""Draws on a ReportLab canvas. Text is always given a box, and never leaves it.

A pack repeats the same few thousand strings, so the operators for each are made once and reused.
Text is never parsed as markup.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

import segno
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.text import LEADING, fit, runs, width_of

# Every color that carries words is dark enough for a black-and-white printer.
INK = "0 0 0"
FELT = ".05 .29 .2"
RED = ".66 .1 .12"
SOFT = ".28 .28 .28"
RULE = ".55 .55 .55"
TINT = ".92 .95 .93"
WHITE = "1 1 1"

_DARK_MODULES = re.compile(b"\x01+")
_QUIET_MODULES = 3
# Choosing the best of the eight masks takes most of the time that a QR code needs.
_QR_MASK = 2
_STAMP_BLEED = 4

Align = Literal["left", "center", "right"]
SLACK_BEFORE: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}


class Type(NamedTuple):
    size: float
    face: Face = Face.PLAIN
    align: Align = "left"
    color: str = INK
    prose: bool = False


class Pen:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._write = canvas.addLiteral
        self._texts: dict[tuple[str, Type, int, int], str] = {}
        self._stamps: dict[Hashable, str] = {}
        self._codes: dict[str, tuple[int, str]] = {}

    def start_page(self, width: float, height: float) -> None:
        self._canvas.setPageSize((width, height))
        self._write(f"1 0 0 1 0 {height:.2f} cm")

    @contextmanager
    def upside_down(self, box: Box) -> Iterator[None]:
        self._write(f"q -1 0 0 -1 {box.x + box.right:.2f} {-box.y - box.bottom:.2f} cm")
        yield
        self._write("Q")

    def text(self, box: Box, text: str, type_: Type) -> None:
        """Centered from top to bottom, shrunk and wrapped as needed."""
        if not text:
            return
        key = (text, type_, int(box.width * 10), int(box.height * 10))
        if key not in self._texts:
            self._texts[key] = self._set(text, type_, box.width, box.height)
        self._write(f"q 1 0 0 1 {box.x:.1f} {-box.y:.1f} cm {self._texts[key]} Q")

    def line(
        self, x: float, y: float, x2: float, y2: float, weight: float = 0.5, color: str = RULE
    ) -> None:
        self._write(f"{color} RG {weight} w {x:.1f} {-y:.1f} m {x2:.1f} {-y2:.1f} l S")

    def dashes(self, x: float, y: float, x2: float, y2: float) -> None:
        self._write("[4 4] 0 d")
        self.line(x, y, x2, y2)
        self._write("[] 0 d")

    def underline(self, box: Box, weight: float = 0.5, color: str = RULE) -> None:
        self.line(box.x, box.bottom, box.right, box.bottom, weight, color)

    def fill(self, box: Box, color: str = TINT) -> None:
        self._write(f"{color} rg {_rectangle(box)} f")

    def frame(self, box: Box, weight: float = 0.5, color: str = RULE) -> None:
        self._write(f"{color} RG {weight} w {_rectangle(box)} S")

    def rounded_frame(self, box: Box, radius: float, weight: float, color: str = FELT) -> None:
        self._write(f"{color} RG {weight} w")
        self._canvas.roundRect(box.x, -box.bottom, box.width, box.height, radius)

    def image(self, box: Box, image: ImageReader) -> None:
        self._canvas.drawImage(
            image, box.x, -box.bottom, box.width, box.height, preserveAspectRatio=True
        )

    def qr(self, box: Box, content: str) -> None:
        """As large as fits, with its quiet margin inside the box."""
        if content not in self._codes:
            self._codes[content] = _qr_bars(content)
        modules, bars = self._codes[content]
        side = min(box.width, box.height)
        module = side / (modules + 2 * _QUIET_MODULES)
        x, y, _, _ = box.centered(side, side).inset(
            module * _QUIET_MODULES, module * _QUIET_MODULES
        )
        self._write(f"q {module:.4f} 0 0 {-module:.4f} {x:.2f} {-y:.2f} cm 0 g {bars} f Q")

    def stamp(self, key: Hashable, box: Box, draw: Callable[[Box], None]) -> None:
        """Draws something that recurs. It is stored once for each key and size."""
        x, y, width, height = box
        key = (key, round(width), round(height))
        name = self._stamps.get(key)
        if name is None:
            name = self._stamps[key] = f"s{len(self._stamps)}"
            bleed = _STAMP_BLEED
            self._canvas.beginForm(name, -bleed, -round(height) - bleed, width + bleed, bleed)
            draw(Box(0, 0, width, height))
            self._canvas.endForm()
        self._write(f"q 1 0 0 1 {x:.1f} {-y:.1f} cm")
        self._canvas.doForm(name)
        self._write("Q")

    def _set(self, text: str, type_: Type, width: float, height: float) -> str:
        size, lines = fit(text, type_.face, type_.size, width, height, prose=type_.prose)
        step = size * LEADING
        down = (height - step * (len(lines) - 1)) / 2 + size * 0.35
        setting = self._canvas.beginText()
        for index, line in enumerate(lines):
            indent = (width - width_of(line, type_.face) * size) * SLACK_BEFORE[type_.align]
            setting.setTextOrigin(round(indent, 2), -round(down + step * index, 2))
            for font, part in runs(line, type_.face):
                setting.setFont(font.fontName, size)
                setting.textOut(part)
        return f"{type_.color} rg {setting.getCode()}"


def _qr_bars(content: str) -> tuple[int, str]:
    """The modules along a side, and a rectangle for each run of dark ones."""
    matrix = segno.make_qr(content, error="m", mask=_QR_MASK, encoding="utf-8").matrix
    return len(matrix), " ".join(
        f"{run.start()} {row} {run.end() - run.start()} 1 re"
        for row, modules in enumerate(matrix)
        for run in _DARK_MODULES.finditer(bytes(modules))
    )


def _rectangle(box: Box) -> str:
    return f"{box.x:.1f} {-box.y:.1f} {box.width:.1f} {-box.height:.1f} re"
