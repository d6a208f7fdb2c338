"""Measures text and fits it to a box, by shrinking first and wrapping next."""

import itertools
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFont

from tournament.pdf.layout.fonts import Face, embedded, font_for

LEADING = 1.2
_MISSING = "□"
_SHRINK_BEFORE_WRAPPING = 0.8
_SMALLEST_WHOLE_WORDS = 7.0
_WORD_PARTS = re.compile(r"[^ -]*-|[^ -]+")
_INVISIBLE = re.compile("[\ufe00-\ufe0f]")
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}]+(?:[ .'’-]+[{_RIGHT_TO_LEFT}]+)*")
_ARABIC = re.compile("[\u0600-\u06ff]")
# Syriac, N'Ko, the scripts of India and Sri Lanka, Tibetan, Burmese, Khmer and Mongolian
# reorder or join their letters, which takes a shaping engine.
_NEEDS_SHAPING = re.compile("[\u0700-\u074f\u07c0-\u07ff\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")


class Fitted(NamedTuple):
    size: float
    lines: tuple[str, ...]


def unprintable_names(names: Iterable[str]) -> list[str]:
    """The names that will show a box for a letter, or letters that are not joined properly."""
    return [name for name in names if _NEEDS_SHAPING.search(name) or _lacks_a_letter(name)]


def _lacks_a_letter(name: str) -> bool:
    return not name.isascii() and any(font_for(c, Face.PLAIN) is None for c in _tidy(name))


def runs(line: str, face: Face) -> list[tuple[TTFont, str]]:
    """A line from left to right, split by the font that draws each part."""
    if line.isascii():
        return [(embedded(face), line)]
    line = _RIGHT_TO_LEFT_RUN.sub(lambda run: run[0][::-1], line)
    drawable = "".join(c if font_for(c, face) else _MISSING for c in line)
    by_font = itertools.groupby(drawable, lambda c: font_for(c, face))
    return [(font, "".join(characters)) for font, characters in by_font if font]


@lru_cache(maxsize=16384)
def width_of(line: str, face: Face) -> float:
    """At a size of one point."""
    return sum(float(font.stringWidth(part, 1)) for font, part in runs(line, face))


def fit(
    text: str, face: Face, size: float, width: float, height: float, *, prose: bool = False
) -> Fitted:
    """The largest setting, up to `size`, in which all of the text is inside the box.

    A name is shrunk a little to stay on one line. Prose keeps its size and wraps.
    """
    text = _tidy(text)
    size = min(size, height / LEADING)
    one_line = min(size, width / (width_of(text, face) or 1))
    if one_line >= size * _SHRINK_BEFORE_WRAPPING and not prose:
        return Fitted(one_line, (text,))
    longest_word = max(width_of(word, face) for word in _WORD_PARTS.findall(text) or [""]) or 1
    if width / longest_word >= min(size * 0.5, _SMALLEST_WHOLE_WORDS):
        size = min(size, width / longest_word)
    while size > one_line:
        lines = _wrap(text, face, width / size + 1e-6)
        if len(lines) * size * LEADING <= height:
            return Fitted(size, lines)
        size *= 0.95
    return Fitted(one_line, (text,))


def height_of(text: str, face: Face, size: float, width: float) -> float:
    """The height that the text needs if it may wrap but not shrink."""
    return len(_wrap(_tidy(text), face, width / size)) * size * LEADING + 0.01


@lru_cache(maxsize=16384)
def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if text.isascii() and text.isprintable():
        return text
    if _ARABIC.search(text):
        import arabic_reshaper

        text = arabic_reshaper.reshape(text)
    text = _INVISIBLE.sub("", text)
    return "".join(c for c in text if unicodedata.category(c) not in {"Cc", "Cf", "Cs"})


def _wrap(text: str, face: Face, ems: float) -> tuple[str, ...]:
    if width_of(text, face) <= ems:
        return (text,)
    lines: list[str] = []
    room = 0.0
    for word in text.split(" "):
        needed = width_of(" ", face) + width_of(word, face)
        if needed <= room:
            lines[-1] += " " + word
            room -= needed
        else:
            lines.extend(_break_word(word, face, ems))
            room = ems - width_of(lines[-1], face)
    return tuple(lines)


def _break_word(word: str, face: Face, ems: float) -> list[str]:
    """After a hyphen where that is enough, and otherwise between letters."""
    if width_of(word, face) <= ems:
        return [word]
    pieces, room = [""], ems
    for part in _WORD_PARTS.findall(word):
        for unit in [part] if width_of(part, face) <= ems else part:
            needed = width_of(unit, face)
            if needed > room and pieces[-1]:
                pieces.append("")
                room = ems
            pieces[-1] += unit
            room -= needed
    return pieces
