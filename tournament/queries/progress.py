"""How far play has got, including on a night of own cards, when nobody need start a round."""

from tournament.queries.view import EventView, GameView, RoundView, per_revision


def last_round_on_card(view: EventView, number: int) -> int:
    """The last round for which this player's own card holds points, or 0."""
    card = view.tallies.get(number)
    return card.last_round if card else 0


@per_revision
def rounds_on_cards(view: EventView) -> int:
    """Up to this round, drawn seats are what the typed cards describe, and must stay."""
    if not view.stages[0].movement.in_advance:
        return 0
    return max((card.last_round for card in view.tallies.values()), default=0)


def last_played(view: EventView) -> int:
    """The latest stage's last round with a score in it, or 0. A bare total covers them all."""
    rounds = view.rounds_of(view.stage)
    at_tables = max((round_.number for round_ in rounds if round_.begun), default=0)
    if view.stage.number > 1 or not view.tallies:
        return at_tables
    on_cards = max(card.last_round for card in view.tallies.values())
    return max(at_tables, on_cards) or len(rounds)


def first_open_round(view: EventView) -> int:
    """From which a newcomer plays, unless the desk says otherwise."""
    stage_begins = view.rounds_of(view.stage)[0].number
    return max(view.first_round_to_come, rounds_on_cards(view) + 1, stage_begins)


def is_settled(view: EventView, round_: RoundView, player: int | None = None) -> bool:
    """Whether it is too late to change who takes part in a round, or whether this player does."""
    over = round_.stage.number < view.stage.number or round_.number <= rounds_on_cards(view)
    return over or round_.is_settled(player)


def open_rounds(view: EventView, player: int | None = None) -> list[int]:
    return [round_.number for round_ in view.rounds if not is_settled(view, round_, player)]


def has_played(view: EventView, number: int) -> bool:
    """If so they can leave, but cannot be struck off the list."""
    if number in view.tallies or any(number in (stage.qualifiers or ()) for stage in view.stages):
        return True
    return any(
        number in round_.placed
        for round_ in view.rounds
        if round_.started or is_settled(view, round_)
    )


def is_under_way(view: EventView) -> bool:
    return view.started or view.ended or bool(view.tallies)


def _sheets_come_at_the_end(view: EventView) -> bool:
    """A night of table cards with none typed yet, on which the room may be in any round."""
    return view.scored_on == "table_cards" and not any(round_.begun for round_ in view.rounds)


def round_is_unknown(view: EventView) -> bool:
    """Cards with seats are out and nobody starts the rounds, so only the desk knows which is on."""
    printed = view.printed_cards or view.printed_signs or view.cards_final
    unstarted = view.scored_on == "own_cards" and not view.started
    unreported = unstarted or _sheets_come_at_the_end(view)
    return bool(unreported and printed and view.players and view.stage.movement.in_advance)


def round_in_play(view: EventView) -> RoundView | None:
    """The latest round that is under way, while the whole room is seated and some still play."""
    started = [round_ for round_ in view.rounds_of(view.stage) if round_.started]
    # Where results decide, one table can open the next round before anyone has played in it.
    whole = (round_ for round_ in reversed(started) if round_.complete or round_.is_settled())
    round_ = next(whole, None)
    return round_ if round_ and round_.complete and round_.open_games and not view.ended else None


def game_in_play(view: EventView, number: int) -> GameView | None:
    """The player's latest game to start, if it is not over."""
    started = (round_.game_by_player.get(number) for round_ in view.rounds[::-1] if round_.started)
    game = next(filter(None, started), None)
    return game if game and not (game.done or view.ended) else None


def usual_handover(view: EventView, number: int) -> int:
    """The first round that a substitute for this player would play."""
    settled = [round_.number for round_ in view.rounds if is_settled(view, round_, number)]
    return max([*settled, last_round_on_card(view, number)]) + 1
