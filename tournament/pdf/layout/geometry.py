"""Boxes, in points from the top left of a page."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

_T = TypeVar("_T")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, across: float, down: float = 0) -> "Box":
        x, y, width, height = self
        return Box(x + across, y + down, width - 2 * across, height - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The part cut off and the rest, as with the other cuts."""
        x, y, width, whole = self
        return Box(x, y, width, height), Box(x, y + height + gap, width, whole - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, part = self.cut_top(self.height - height - gap, gap)
        return part, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, height = self
        return Box(x, y, width, height), Box(x + width + gap, y, whole - width - gap, height)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, part = self.cut_left(self.width - width - gap, gap)
        return part, rest

    def centered(self, width: float, height: float) -> "Box":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def rows(self, count: int) -> list["Box"]:
        x, y, width, height = self
        return [Box(x, y + height * row / count, width, height / count) for row in range(count)]

    def columns(self, weights: Sequence[float], gap: float = 0) -> list["Box"]:
        x, y, width, height = self
        unit = (width - gap * (len(weights) - 1)) / sum(weights)
        boxes = []
        for weight in weights:
            boxes.append(Box(x, y, weight * unit, height))
            x += weight * unit + gap
        return boxes


def even_parts(items: Sequence[_T], most: int) -> list[Sequence[_T]]:
    """As few runs of at most `most` as will hold them, of about one length."""
    if not items:
        return []
    length = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[first : first + length] for first in range(0, len(items), length)]
