"""The mixer: a chart on which partners do not repeat and opponents are spread evenly.

docs/seating.md describes the method.
"""

from engine.movements._teams import second_color
from engine.movements.mixer._drawing import draw_room
from engine.movements.mixer._room import Room
from engine.seating import Draw, DrawRequest


def draw(request: DrawRequest) -> Draw:
    """Seat every round that is not kept."""
    return draw_room(Room(request))


def draw_two_colours(request: DrawRequest) -> Draw:
    """As `draw`, with partners one of each colour as far as the two groups' sizes allow."""
    return draw_room(Room(request, second_color(request)))
