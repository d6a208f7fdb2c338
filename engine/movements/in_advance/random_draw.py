"""A fresh draw each round. Only the sit-outs and short tables take turns."""

from engine.movements._table_changes import keep_moving
from engine.movements.in_advance._round_builder import RoundBuilder
from engine.seating import UNDRAWN, Draw, DrawRequest, Seating


def draw(request: DrawRequest) -> Draw:
    builder = RoundBuilder(request)

    def seat(number: int) -> Seating:
        return builder.grant_wishes(
            number, builder.fit(number, request.printed.get(number, UNDRAWN))
        )

    rounds = dict(enumerate(builder.walk(seat), 1))
    untold = [n for n in rounds if n not in request.kept and n not in request.printed]
    return Draw(tuple(keep_moving(rounds, untold, request.wishes.fixed_tables).values()))
