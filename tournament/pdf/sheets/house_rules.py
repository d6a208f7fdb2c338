"""The rules in large type for the wall, and the list of them that table signs share."""

from collections.abc import Sequence
from functools import partial

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Job, Page, headed_pages
from tournament.pdf.layout.pen import FELT, Pen, Type
from tournament.pdf.layout.text import height_of
from tournament.pdf.sheet import Sheet
from tournament.pdf.sheets._words import thanks

_INDENT = 1.3


def rule_height(rule: str, size: float, width: float) -> float:
    return height_of(rule, Face.PLAIN, size, width - size * _INDENT) + size * 0.3


def fitted_rules(
    rules: Sequence[str], box: Box, largest: float, smallest: float
) -> tuple[float, list[list[str]]]:
    """The largest size at which they fit one box. Failing that, the smallest, and by the boxful."""
    size = largest
    while len(boxfuls := _boxfuls(rules, size, box)) > 1 and size > smallest:
        size = max(size - 0.5, smallest)
    return size, boxfuls


def _boxfuls(rules: Sequence[str], size: float, box: Box) -> list[list[str]]:
    boxfuls: list[list[str]] = []
    room = 0.0
    for rule in rules:
        height = rule_height(rule, size, box.width)
        if height > room:
            boxfuls.append([])
            room = box.height
        boxfuls[-1].append(rule)
        room -= height
    return boxfuls


def draw_rules(rules: Sequence[str], size: float, pen: Pen, box: Box) -> None:
    for rule in rules:
        row, box = box.cut_top(min(rule_height(rule, size, box.width), box.height))
        pip, words = row.cut_left(size * _INDENT)
        pen.text(pip.cut_top(size * 1.5)[0], "♠", Type(size * 0.8, color=FELT))
        pen.text(words, rule, Type(size, prose=True))


def _pages(job: Job) -> list[Page]:
    evening = job.evening
    short = dict.fromkeys(rule for table in evening.stations for rule in table.short_table_rules)
    rules = [*evening.own_rules, *evening.house_rules, *short, *filter(None, [thanks(evening)])]
    size, boxfuls = fitted_rules(rules, job.body_box(), 22, 12 * job.scale)
    return headed_pages(job, "House rules", [partial(draw_rules, some, size) for some in boxfuls])


HOUSE_RULES = Sheet(
    "house-rules",
    "House rules",
    "Your rules in large type, to post or read out.",
    _pages,
    in_pack=lambda evening: evening.own_rules,
)
