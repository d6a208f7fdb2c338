"""Points given or taken outside any game: bought points, a bonus or a penalty."""

from engine.words import counted
from tournament import clock, limits
from tournament.errors import RefusedError
from tournament.models.results import Adjustment
from tournament.names import tidy
from tournament.queries.view import AdjustmentView
from tournament.services._editing import editing
from tournament.services.scoring.scores import check_op_id

MOST_POINTS = 1000
MOST_ADJUSTMENTS = 10_000


def adjust_points(event_id: str, op_id: str, number: int, points: int, why: str, who: str) -> bool:
    """False if this `op_id` has been saved already. To take one back, make its opposite."""
    why = tidy(why)
    check_op_id(op_id)
    if not 0 < abs(points) <= MOST_POINTS:
        raise RefusedError("bad_points", f"Give or take from 1 to {MOST_POINTS:,} points.")
    if not 0 < len(why) <= limits.NOTE_LENGTH:
        raise RefusedError(
            "bad_reason", f"Say why, in up to {limits.NOTE_LENGTH} characters. The results show it."
        )
    with editing(event_id, who) as edit:
        view = edit.view
        if saved := next((each for each in view.adjustments if each.op_id == op_id), None):
            if saved != AdjustmentView(op_id, number, points, why):
                raise RefusedError(
                    "op_id_reused", "A different adjustment was saved under this op_id."
                )
            return False
        name = view.player(number).name
        if view.team_size > 1 and number in view.team_of:
            name = view.team_of[number].name
        if len(view.adjustments) >= MOST_ADJUSTMENTS:
            raise RefusedError(
                "too_many_adjustments", f"An event can have {MOST_ADJUSTMENTS:,} adjustments."
            )
        edit.add(
            Adjustment, op_id=op_id, number=number, points=points, why=why, who=who, at=clock.now()
        )
        amount = counted(abs(points), "point")
        change = f"Gave {amount} to" if points > 0 else f"Took {amount} from"
        edit.note(f"{change} {name}: {why.rstrip('.')}.")
    return True
