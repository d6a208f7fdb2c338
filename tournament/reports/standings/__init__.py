"""An event's results, worked out once for each revision. Pages, paper and files render them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engine import prizes
from engine.movements.bracket import Bracket, bracket, placings
from engine.standings import Entry, Place, Row, after_playoff, by_knockout, rank_by_round, rows_of
from engine.standings import places as places_in
from engine.standings.outcomes import StagePlay
from tournament import clock
from tournament.errors import ForbiddenError
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView, StageView, per_revision
from tournament.reports.standings import _format_1, counting
from tournament.reports.standings._notes import notes
from tournament.reports.standings._play import stage_play
from tournament.reports.standings.fees import pot

_MEDALS = 3


@dataclass(frozen=True)
class Ranking:
    places: tuple[Place, ...]
    """Everyone, best first. A playoff that has begun decides the top places."""
    stages: tuple[tuple[Place, ...], ...]
    """Each stage's players, on that stage's games alone."""
    rows: tuple[Row, ...]
    place_of: Mapping[int, Place]
    line_of: Mapping[int, Entry]
    """Both by player."""
    rounds: tuple[int, ...]
    """Those that count."""
    scored: bool
    """Some round that counts has a score."""
    final: bool

    @property
    def podium(self) -> tuple[Place, ...]:
        """Two tied for first leave no second place."""
        top = (place for place in self.places[:_MEDALS] if place.rank <= _MEDALS)
        return tuple(place for place in top if any(entry.can_win for entry in place.entries))

    @property
    def entries(self) -> list[tuple[Place, Entry]]:
        return [(place, entry) for place in self.places for entry in place.entries]

    @property
    def lines(self) -> list[tuple[Place, Entry]]:
        return lines_of(self.places)

    def has_medal(self, place: Place) -> bool:
        """Not a crowd who are level so far, such as everyone still in a knockout."""
        return self.final or len(place.entries) <= _MEDALS


@dataclass(frozen=True)
class Results(Ranking):
    payout: prizes.Payout
    notes: tuple[str, ...]


def lines_of(places: Sequence[Place]) -> list[tuple[Place, Entry]]:
    return [(place, line) for place in places for entry in place.entries for line in entry.lines]


@per_revision
def results(view: EventView) -> Results:
    """Hidden or not: for the desk and its files."""
    found = ranking(view)
    if counting.is_legacy(view):
        paid = _format_1.payout(view, found.places)
    else:
        groups = view.cash_book.groups
        paid = prizes.award(view.prizes, pot(view), found.places, found.stages[0], groups)
    return Results(**vars(found), payout=paid, notes=notes(view, found.rows, paid))


@per_revision
def ranking(view: EventView) -> Ranking:
    """The results without their prizes and notes: all that a hall's phones need after a hand."""
    plays = [stage_play(view, stage) for stage in view.stages]
    stages = tuple(_stage_places(view, *pair) for pair in zip(view.stages, plays, strict=True))
    places = stages[0]
    for play, playoff in zip(plays[1:], stages[1:], strict=True):
        if play.rounds:
            places = after_playoff(places, playoff, view.scoring)
    if counting.is_legacy(view):
        places = tuple(_format_1.overall(view, places, plays))
    rounds = tuple(round_.number for round_ in counting.counted_rounds(view))
    return Ranking(
        places,
        stages,
        rows_of(places),
        {row.player: place for place in places for row in place.rows},
        {player: line for _, line in lines_of(places) for player in line.players},
        rounds,
        any(round_.number in rounds for round_ in counting.scored_rounds(view)),
        view.ended,
    )


def _stage_places(view: EventView, stage: StageView, play: StagePlay) -> tuple[Place, ...]:
    if counting.is_legacy(view) and not stage.movement.sets_own_length:
        places = _format_1.stage_places(view, play)
    else:
        for_playoff = replace(view.scoring, drop_worst=0, minimum_rounds=1)
        places = places_in(play, view.scoring if stage.number == 1 else for_playoff)
    if not stage.has_bracket or not play.rounds:
        return places
    request = draw_request(view, stage)
    last = counting.last_round_of(view, stage) - view.rounds_of(stage)[0].number + 1
    kept = {index: seating for index, seating in request.kept.items() if index <= last}
    winners = {at: players for at, players in request.winners.items() if at[0] <= last}
    return by_knockout(places, placings(replace(request, kept=kept, winners=winners)))


def public_results(view: EventView) -> Results:
    _check_not_hidden(view)
    return results(view)


def public_ranking(view: EventView) -> Ranking:
    _check_not_hidden(view)
    return ranking(view)


def _check_not_hidden(view: EventView) -> None:
    if view.standings_hidden:
        raise ForbiddenError("standings_hidden", "The standings are hidden until the prizes.")


def shows_standings(view: EventView) -> bool:
    return not view.standings_hidden and ranking(view).scored


def as_ended(view: EventView, last_round: int | None = None) -> EventView:
    """The event as it would be if it ended now. Without `last_round`, the fair one is taken."""
    ended_at = view.ended_at or clock.now()
    return replace(view, ended_at=ended_at, last_round=last_round, legacy_results=False)


def standings(view: EventView) -> tuple[Row, ...]:
    return ranking(view).rows


@per_revision
def row_by_player(view: EventView) -> Mapping[int, Row]:
    return {row.player: row for row in standings(view)}


def entry_name(view: EventView, entry: Entry) -> str:
    return view.together(entry.players)


@per_revision
def ranks_by_round(view: EventView) -> Mapping[int, Mapping[int, int]]:
    """Player to round to the rank held after it, through the first stage."""
    return rank_by_round(ranking(view).stages[0], view.scoring)


@per_revision
def knockout_bracket(view: EventView) -> Bracket | None:
    """The bracket of the latest stage, if that is a knockout and has been drawn."""
    return bracket(draw_request(view, view.stage)) if view.stage.has_bracket else None
