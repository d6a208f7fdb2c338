"""A knockout drawn as a tree, split over pages when it is large."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Job, Page, headed_pages
from tournament.pdf.layout.pen import FELT, SOFT, Pen, Type
from tournament.pdf.sheet import Section, Sheet
from tournament.reports.paper import BracketColumn, BracketMatch

_GUTTER = 18
_LABEL_SHARE = 0.22


class _Node(NamedTuple):
    column: int
    match: int


class _Tree:
    """The few columns that fit across a page."""

    def __init__(self, columns: Sequence[BracketColumn]) -> None:
        self.columns = columns
        self.feeders: dict[_Node, list[_Node]] = defaultdict(list)
        self._roots: list[_Node] = []
        for depth, column in enumerate(columns):
            for index, match in enumerate(column.matches):
                if match.feeds is None or depth == len(columns) - 1:
                    self._roots.append(_Node(depth, index))
                else:
                    self.feeders[_Node(depth + 1, match.feeds)].append(_Node(depth, index))

    def lanes(self) -> list[list[_Node]]:
        """From top to bottom, each match with no feeder and the matches that it completes."""
        lanes: list[list[_Node]] = []
        for root in self._roots:
            for node in self._walk(root):
                if not self.feeders[node]:
                    lanes.append([])
                lanes[-1].append(node)
        return lanes

    def _walk(self, node: _Node) -> Iterator[_Node]:
        for feeder in self.feeders[node]:
            yield from self._walk(feeder)
        yield node


def _pages(job: Job) -> list[Page]:
    across, down = (3, 4) if job.options.large_print else (4, 8)
    pages = []
    for bracket in job.evening.brackets:
        bodies = []
        for first in range(0, len(bracket.columns), across):
            tree = _Tree(bracket.columns[first : first + across])
            lanes = tree.lanes()
            for top in range(0, len(lanes), down):
                bodies.append(partial(_draw, job, tree, lanes[top : top + down]))
        pages += headed_pages(job, bracket.title, bodies, landscape=True)
    return pages


def _draw(job: Job, tree: _Tree, lanes: Sequence[Sequence[_Node]], pen: Pen, body: Box) -> None:
    body = body.centered(min(body.width, 300 * len(tree.columns)), body.height)
    titles, room = body.cut_top(20 * job.scale, 2)
    columns = titles.columns([1] * len(tree.columns), _GUTTER)
    for cell, column in zip(columns, tree.columns, strict=True):
        pen.text(cell, column.title, Type(13 * job.scale, Face.SERIF, "center", FELT))
    height = min(room.height / len(lanes) - 2, 80 * job.scale)
    boxes: dict[_Node, Box] = {}
    for lane, slot in zip(lanes, room.rows(len(lanes)), strict=True):
        for node in lane:
            feeders = [boxes[feeder] for feeder in tree.feeders[node] if feeder in boxes]
            y = fmean(box.y for box in feeders) if feeders else slot.centered(0, height).y
            box = boxes[node] = columns[node.column]._replace(y=y, height=height)
            _draw_match(job, pen, box, tree.columns[node.column].matches[node.match])
            for feeder in feeders:
                _connect(pen, feeder, box)


def _connect(pen: Pen, start: Box, end: Box) -> None:
    y, y2 = (box.y + box.height * (1 + _LABEL_SHARE) / 2 for box in (start, end))
    turn = start.right + _GUTTER / 2
    pen.line(start.right, y, turn, y, 1, FELT)
    pen.line(turn, y, turn, y2, 1, FELT)
    pen.line(turn, y2, end.x, y2, 1, FELT)


def _draw_match(job: Job, pen: Pen, box: Box, match: BracketMatch) -> None:
    label, card = box.cut_top(box.height * _LABEL_SHARE)
    pen.text(label, match.label, Type(9.5 * job.scale, color=SOFT))
    for side, row in zip(match.sides, card.rows(len(match.sides)), strict=True):
        score, name = row.cut_right(24 * job.scale)
        if side.won:
            pen.fill(row)
        face = Face.BOLD if side.won else Face.PLAIN
        if side.name:
            pen.text(name.inset(4, 0.5), side.name, Type(12 * job.scale, face))
        else:
            corner = name.inset(3, 1).cut_top(8 * job.scale)[0]
            pen.text(corner, side.hint, Type(6.5 * job.scale, color=SOFT))
        mark = side.score or ("✓" if side.won else "")
        pen.text(score.inset(2), mark, Type(12 * job.scale, face, "center"))
        pen.frame(score)
        pen.underline(row)
    pen.frame(card, 1, FELT)


BRACKET = Sheet(
    "bracket",
    "Bracket",
    "The knockout as it stands.",
    _pages,
    Section.DURING,
    offered=lambda evening: evening.brackets,
    in_pack=lambda evening: evening.brackets,
    why_empty="Only a knockout has a bracket.",
)
