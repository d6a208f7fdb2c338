"""How wide a text is, so that the stylesheet can give it the largest type that fits its box."""

import unicodedata

# In ems. board.css has a class for each.
_WIDTHS = (3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 25, 32, 40, 50, 64, 80, 110, 160, 230, 320, 560)


def _ems(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if letter in " .,'’!-Iijlrtf()":
        return 0.34
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.74 if letter.isupper() or letter == "&" else 0.6


def width_in_ems(text: str) -> float:
    return sum(map(_ems, text))


def width_class(text: str) -> str:
    ems = width_in_ems(text)
    return f"w{next((width for width in _WIDTHS if width >= ems), _WIDTHS[-1])}"
