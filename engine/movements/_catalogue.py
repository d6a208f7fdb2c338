"""The movements from which an organizer chooses, and what each can do."""

from collections.abc import Mapping

from engine._input import one_of
from engine.layout import FOUR, LAYOUTS, SIX, TWO
from engine.movements import _signs, by_results, knockout, mixer
from engine.movements._movement import Movement
from engine.movements.in_advance import chart, compass, opposite_ways, random_draw, round_robin
from engine.seating import Draw, DrawRequest, Seating

_ANY_TABLE = tuple(LAYOUTS.values())
_TWO_SIDES = (FOUR, TWO, SIX)


def _no_seats(request: DrawRequest) -> Draw:
    return Draw((Seating(()),) * len(request.attendance))


_ALL = (
    Movement(
        "mixer",
        "Mixer",
        "A new partner every round, and as many new opponents as possible.",
        mixer.draw,
        _ANY_TABLE,
        ("short_tables", "table_range", "spares_bump"),
        avoids_repeats=True,
    ),
    Movement(
        "random",
        "Luck of the draw",
        "Seats are drawn afresh each round, so a partner may come up twice.",
        random_draw.draw,
        _ANY_TABLE,
        ("short_tables",),
    ),
    Movement(
        "compass",
        "Compass",
        "North stays put, and the other three seats each move a set number of tables.",
        compass.draw,
        (FOUR,),
        ("compass_steps", "short_tables", "table_range", "spares_bump"),
        _signs.compass,
    ),
    Movement(
        "two_colours",
        "Two colors",
        "Two groups, such as old hands and beginners: partners are always one from each.",
        mixer.draw_two_colours,
        (FOUR,),
        ("short_tables",),
        avoids_repeats=True,
        two_groups=True,
    ),
    Movement(
        "opposite_ways",
        "Opposite ways",
        "Red cards go up a table and white cards go down, and red partners white.",
        opposite_ways.draw,
        (FOUR,),
        ("short_tables",),
        _signs.opposite_ways,
        colored_cards=lambda _: True,
        two_groups=True,
    ),
    Movement(
        "winners_move",
        "Winners move",
        "Winners go on to the next table, losers stay, and everyone changes partner.",
        by_results.draw_winners_move,
        _TWO_SIDES,
        ("losers_move", "short_tables"),
        _signs.winners_move,
        by_results=True,
    ),
    Movement(
        "winners_split",
        "Winners split",
        "One winner goes up a table and the other goes down, and everyone changes partner.",
        by_results.draw_winners_split,
        (FOUR,),
        ("short_tables",),
        _signs.winners_split,
        by_results=True,
    ),
    Movement(
        "ladder",
        "Ladder",
        "Win to climb toward the head table; lose there and you start again at the bottom.",
        by_results.draw_ladder,
        _TWO_SIDES,
        ("short_tables",),
        _signs.ladder,
        by_results=True,
    ),
    Movement(
        "free",
        "The room seats itself",
        "No draw: the table signs say how to move, and everyone keeps their own card.",
        _no_seats,
        _ANY_TABLE,
        ("signs", "compass_steps"),
        _signs.free,
        colored_cards=_signs.name_colors,
        draws_seats=False,
    ),
    Movement(
        "round_robin",
        "Round robin",
        "Keep one partner all evening, and play a different team each round.",
        round_robin.draw,
        _TWO_SIDES,
        ("divisions", "league", "team_ids"),
        fixed_partners=True,
    ),
    Movement(
        "knockout",
        "Knockout",
        "Teams play through a bracket until only the champions are left.",
        knockout.draw,
        _TWO_SIDES,
        ("double_elimination", "best_of"),
        by_results=True,
        fixed_partners=True,
        sets_own_length=True,
    ),
    Movement(
        "chart",
        "Our own chart",
        "Follow your club’s own seating chart, loaded from a spreadsheet.",
        chart.draw,
        _ANY_TABLE,
        ("chart",),
    ),
)

MOVEMENTS: Mapping[str, Movement] = {each.name: each for each in _ALL}


def movement_named(name: str) -> Movement:
    return MOVEMENTS[one_of(name, "The movement", "unknown_movement", MOVEMENTS)]
