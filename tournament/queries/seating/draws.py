"""Puts an event in the terms that a movement understands."""

from engine.seating import DrawRequest, Seating, Wishes
from tournament.queries.progress import rounds_on_cards
from tournament.queries.view import EventView, RoundView, StageView


def draw_request(view: EventView, stage: StageView, played: int = 0) -> DrawRequest:
    """The rounds up to `played` keep their seats, even if nobody started them."""
    played = max(played, rounds_on_cards(view))
    rounds = dict(enumerate(view.rounds_of(stage), 1))
    attendance = {index: present(view, round_) for index, round_ in rounds.items()}
    kept = {
        index: r.seating if r.games and r.number <= played else _kept(r, attendance[index])
        for index, r in rounds.items()
    }
    # Until somebody has been told a seat, a fresh chart is fairer than a mended one.
    told = view.started or view.cards_final or view.printed_cards or any(kept.values())
    return DrawRequest(
        attendance=tuple(attendance.values()),
        format=stage.format,
        seed=stage.seed,
        kept={index: seating for index, seating in kept.items() if seating},
        printed={index: r.seating for index, r in rounds.items() if r.games and told},
        winners={
            (index, game.table): game.on_top
            for index, round_ in rounds.items()
            if stage.movement.by_results
            for game in round_.games.values()
            if game.on_top
        },
        wishes=view.wishes if stage.number == 1 else Wishes(view.wishes.fixed_tables),
        teams=stage.teams,
        second_colour=frozenset(p.number for p in view.players.values() if p.second_colour),
        names=view.names,
        cards_final=view.cards_final and stage.number == 1,
    )


def present(view: EventView, round_: RoundView) -> tuple[int, ...]:
    """Who takes part in a round, at a table or sitting out."""
    qualifiers = round_.stage.qualifiers
    numbers = view.players if qualifiers is None else qualifiers
    return tuple(number for number in numbers if view.players[number].attends(round_.number))


def _kept(round_: RoundView, attending: tuple[int, ...]) -> Seating | None:
    fixed = [game for game in round_.games.values() if game.begun or game.pinned]
    if fixed and not round_.started and not _still_fits(round_, set(attending)):
        return None
    if round_.stage.movement.by_results:
        if len(fixed) == len(round_.games) and round_.complete and fixed:
            return round_.seating
        return Seating(tuple(game.as_table() for game in fixed), complete=False) if fixed else None
    return round_.seating if round_.started or fixed else None


def _still_fits(round_: RoundView, attending: set[int]) -> bool:
    """Seats arranged by hand hold only until someone comes or goes."""
    return round_.placed == attending if round_.complete else round_.placed <= attending
