"""Single and double elimination. Each game of a match has a round of its own."""

from engine.movements._words import people
from engine.movements.knockout.state import KnockoutState
from engine.seating import Draw, DrawRequest


def draw(request: DrawRequest) -> Draw:
    state = KnockoutState(request)
    warnings = [
        f"{match.node.label}: forfeited by {people(request, match.players[match.forfeit])}, "
        "as a player is away."
        for match in state.matches
        if match.forfeit is not None
    ]
    warnings += [
        f"{label} began with other players than the results now give. It stands as played."
        for label in state.overruled
    ]
    if outsiders := sorted(set(request.attendance[-1]) - state.entrants):
        warnings.append(f"The bracket has no place for {people(request, outsiders)}.")
    return Draw(tuple(state.rounds), tuple(warnings))
