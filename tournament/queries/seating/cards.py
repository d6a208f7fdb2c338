"""Which players hold a tally card that no longer matches the seating, and what to tell them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.layout import seat_label
from engine.movements import SeatChange, card_seats, change_lines, seat_changes
from engine.seating import Seating
from tournament._digests import short_digest
from tournament.queries.progress import rounds_on_cards
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView, per_revision


@per_revision
def card_digests(view: EventView) -> Mapping[str, str]:
    """By player number, a digest of what a card printed now would say in advance."""
    stage = view.stages[0]
    rounds = view.rounds_of(stage)
    lines: dict[int, list[object]] = {number: [name] for number, name in view.names.items()}
    for team in view.teams_in(stage):
        for number in team.players:
            lines[number] += (team.number, team.name)
    for round_ in rounds[:1] if stage.movement.by_results else rounds:
        for number in round_.out:
            lines[number].append(round_.number)
        for game in round_.games.values():
            names = view.seat_names(game)
            for seat, number in game.seats.items():
                partners = [names[other] for other in game.layout.partners_of(seat)]
                # A team's card names its opponents too.
                named = list(view.side_names(game).values()) if stage.teams else partners
                lines[number].append((round_.number, game.table, seat, named))
    return {str(number): short_digest(card) for number, card in lines.items()}


def cannot_reprint(view: EventView) -> bool:
    """Then changes are read out."""
    stage = view.stages[0]
    return stage.movement.in_advance and (view.cards_final or bool(stage.format.table_range))


def wrong_cards(view: EventView) -> list[int]:
    """Players with rounds still to play whose card is wrong or missing."""
    digests, coming = card_digests(view), view.first_round_to_come
    return [
        number
        for number, player in view.players.items()
        if number in view.card_numbers
        if player.left_after is None or player.left_after >= coming
        if view.printed_cards.get(str(number)) != digests[str(number)]
    ]


def cards_to_reprint(view: EventView) -> list[int]:
    """None before any was handed out, or where cards show no seats."""
    if not view.printed_cards or view.ended or view.stage.number > 1 or cannot_reprint(view):
        return []
    return wrong_cards(view) if view.stage.movement.draws_seats else []


def holders_of_wrong_cards(view: EventView) -> list[str]:
    """Their names. A team has one card."""
    return view.named(cards_to_reprint(view))


def seats_for_cards(view: EventView) -> tuple[Seating, ...]:
    """What cards handed out now would say, round by round."""
    stage = view.stages[0]
    if stage.format.table_range:
        return tuple(card_seats(draw_request(view, stage)).values())
    return tuple(round_.seating for round_ in view.rounds_of(stage) if stage.movement.in_advance)


@dataclass(frozen=True)
class CardChanges:
    """How the rounds still to be played differ from the cards in people's hands."""

    lines: tuple[str, ...] = ()
    """To read out before each round."""
    spare_cards: tuple[tuple[str, str], ...] = ()
    """Each newcomer's card, and what to write on it."""


@per_revision
def card_changes(view: EventView) -> CardChanges:
    if view.ended or view.stage.number > 1 or not cannot_reprint(view):
        return CardChanges()
    # Until round 1 starts, cards for a range of tables follow the head count.
    by_head_count = view.stage.format.table_range and not view.started
    on_cards = dict(enumerate(seats_for_cards(view) if by_head_count else view.printed_seats, 1))
    first = max(view.first_round_to_come - 1, rounds_on_cards(view) + 1)
    to_come = [round_ for round_ in view.rounds[first - 1 :] if not round_.finished]
    now = {round_.number: round_.seating for round_ in to_come if round_.games}
    # A round added since the printing is on nobody's card.
    was = {number: on_cards.get(number, Seating(())) for number in now if on_cards}
    holders = {n for seating in on_cards.values() for n in (*seating.seated, *seating.out)}
    moves, places = list(_moves(view, seat_changes(was, now))), defaultdict(list)
    for move in moves:
        if not holders.issuperset(move.players):
            places[move.number, move.name].append(f"Round {move.round}: {move.where}.")
    spare = tuple((f"{n} ({name})", " ".join(each)) for (n, name), each in sorted(places.items()))
    if view.team_size > 1:
        return CardChanges(_team_lines(moves), spare)
    return CardChanges(change_lines(was, now, view.labels.__getitem__), spare)


@dataclass(frozen=True)
class _Move:
    """One card's new place in one round."""

    round: int
    number: int
    name: str
    players: tuple[int, ...]
    where: str


def _moves(view: EventView, changes: Sequence[SeatChange]) -> Iterator[_Move]:
    by_card = defaultdict(list)
    for change in changes:
        if change.player in view.card_numbers:
            by_card[change.round, view.card_numbers[change.player]].append(change)
    for (round_number, card), moved in by_card.items():
        players, table = tuple(change.player for change in moved), moved[0].now.table
        seats = " and ".join(seat_label(change.now.seat) for change in moved if table)
        where = f"table {table}, {seats}" if table else "sit out"
        yield _Move(round_number, card, view.together(players), players, where)


def _team_lines(moves: Sequence[_Move]) -> tuple[str, ...]:
    return tuple(
        " ".join([f"Round {number}:", *(f"Team {m.number} ({m.name}): {m.where}." for m in each)])
        for number, each in groupby(moves, lambda move: move.round)
    )
