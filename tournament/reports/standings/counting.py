"""Which rounds count. A last round that most tables never finished does not."""

from dataclasses import dataclass
from fractions import Fraction

from tournament.queries.own_cards import from_cards
from tournament.queries.seating.draws import present
from tournament.queries.view import EventView, GameView, RoundView, StageView, per_revision

_HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Progress:
    """How much of a round has a final score."""

    finished: int
    out_of: int
    noun: str
    """Tables, or players where nobody knows who sat where."""

    @property
    def share(self) -> Fraction:
        return Fraction(self.finished, self.out_of or 1)


def progress(view: EventView, round_: RoundView) -> Progress:
    cards, stage = from_cards(view), round_.stage
    on_cards = set(cards.points.get(round_.number, ()))
    in_totals = set(cards.totals if round_.number <= cards.played_by_most else ())
    due = set(present(view, round_)).difference(
        round_.out, cards.sat_out.get(round_.number, ()), cards.away.get(round_.number, ())
    )
    if not round_.games:
        return Progress(len((on_cards | in_totals) & due), len(due), "player")
    finished = sum(
        game.game.finished
        or (round_.number, table) in cards.games
        or not on_cards.isdisjoint(game.players)
        # One or two totals may be there only to stand in for an earlier table's lost card.
        or len(in_totals.intersection(game.players)) > len(game.players) * _HALF
        for table, game in round_.games.items()
    )
    all_seated = round_.complete or stage.movement.sets_own_length
    tables = 0 if all_seated else len(due) // len(stage.format.layout.seats)
    return Progress(finished, max(tables, len(round_.games)), "table")


@per_revision
def last_on_cards(view: EventView) -> int:
    """The last round that the players' own cards cover, or 0."""
    cards = from_cards(view)
    by_round = [*(number for number, _ in cards.games), *(n for n, p in cards.points.items() if p)]
    return max([*by_round, cards.last_round if cards.totals else 0])


@per_revision
def scored_rounds(view: EventView) -> tuple[RoundView, ...]:
    """Those with anything entered, at a table or from a card, that the desk has not dropped."""
    return tuple(
        round_
        for round_ in view.rounds
        if not round_.dropped
        and (
            round_.number <= last_on_cards(view)
            or (round_.started and any(game.ledger.entries for game in round_.games.values()))
        )
    )


def is_over(view: EventView, stage: StageView) -> bool:
    return (view.ended or stage.number < view.stage.number) and not is_legacy(view)


def is_legacy(view: EventView) -> bool:
    return view.ended and view.legacy_results


def fair_last_round(view: EventView, stage: StageView) -> int:
    """The stage's last round that at least half the tables finished, or 0.

    Where no round of the first stage got so far, the best of them is the measure.
    """
    rounds = [round_ for round_ in scored_rounds(view) if round_.stage.number == stage.number]
    shares = {round_.number: progress(view, round_).share for round_ in rounds}
    best = max(shares.values(), default=_HALF)
    enough = best / 2 if best < _HALF and stage.number == 1 else _HALF
    return max((number for number, share in shares.items() if share >= enough), default=0)


def doubtful_round(view: EventView) -> RoundView | None:
    """The latest round with a score, if ending the event would leave it out by default."""
    scored = scored_rounds(view)
    if scored and scored[-1].number > fair_last_round(view, scored[-1].stage):
        return scored[-1]
    return None


def last_round_of(view: EventView, stage: StageView) -> int:
    """No round of the stage after this one counts."""
    if not is_over(view, stage):
        return len(view.rounds)
    chosen, rounds = view.last_round if view.ended else None, view.rounds_of(stage)
    if chosen is not None and (chosen <= rounds[-1].number or stage.number == view.stage.number):
        return chosen
    return fair_last_round(view, stage)


@per_revision
def counted_rounds(view: EventView) -> tuple[RoundView, ...]:
    last = {stage.number: last_round_of(view, stage) for stage in view.stages}
    return tuple(
        round_
        for round_ in view.rounds
        if not round_.dropped
        and (round_.started or round_.number <= last_on_cards(view))
        and round_.number <= last[round_.stage.number]
    )


def games_awaited(view: EventView) -> list[GameView]:
    """Those that count and have no final score, from their table or from anyone's own card."""
    cards = from_cards(view)
    return [
        game
        for round_ in counted_rounds(view)
        for game in round_.games.values()
        if (game.has_no_score or not game.game.finished)
        and (game.round, game.table) not in cards.games
        and not all(
            n in cards.totals or n in cards.points.get(game.round, ()) for n in game.players
        )
    ]
