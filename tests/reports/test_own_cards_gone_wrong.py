"""Own cards on evenings where a table runs ahead, totals are bare, or a card is overruled."""

import pytest

from engine.game import Totals
from tests.evenings import WHO, from_desk, make_event
from tests.own_cards import filled_cards, total, type_card
from tournament.queries.events import event_view
from tournament.reports.event.card_checks import card_checks
from tournament.reports.standings import results, row_by_player
from tournament.reports.standings.fees import fees
from tournament.services import roster
from tournament.services.ending import end_event
from tournament.services.rounds import start_round
from tournament.services.scoring.tallies import vouch_for

pytestmark = pytest.mark.usefixtures("app")


def six_all(round_, table):
    return 6, 6


def type_all(event, cards, bare=()):
    for number, rounds in cards.items():
        type_card(event, number, () if number in bare else rounds, total=total(rounds))


def ended(event, last_round=None):
    """The rounds that count, and by player their points."""
    end_event(event, WHO, last_round)
    view = event_view(event)
    return results(view).rounds, {n: row.points for n, row in row_by_player(view).items()}


def vouch(event, number):
    vouch_for(event, number, event_view(event).tallies[number].op_id, WHO)


@pytest.mark.parametrize("ahead", [(1, 2, 3, 4), (1,)], ids=["a quick table", "a stray figure"])
def test_a_few_cards_add_no_round_in_a_room_that_seats_itself(ahead):
    event = make_event(13, 4, "free", scored_on="own_cards")
    cards = {n: [6, 6, 9 if n in ahead else None] for n in range(1, 14)}
    type_all(event, cards | {12: [None, 6], 13: [6, None]})
    assert ended(event) == ((1, 2), dict.fromkeys(cards, 12))


def test_bare_totals_do_not_make_a_quick_tables_round_count():
    event = make_event(16, 3, scored_on="own_cards")
    quick, cards = event_view(event).game(3, 1).players, filled_cards(event, six_all)
    slow = [number for number in cards if number not in quick]
    type_all(event, cards | {number: [6, 6] for number in slow}, bare=slow[:6])
    assert ended(event) == ((1, 2), dict.fromkeys(cards, 12))


@pytest.mark.parametrize("last_round", [None, 4])
def test_a_leavers_card_does_not_cut_short_the_bare_totals(last_round):
    event = make_event(10, 4, scored_on="own_cards")
    roster.leave(event, 1, WHO, after_round=3)
    cards = filled_cards(event, six_all)
    type_all(event, cards, bare=cards.keys() - {1})
    assert card_checks(event_view(event)).last_round is None
    assert ended(event, last_round) == ((1, 2, 3, 4), dict.fromkeys(cards, 24) | {1: 18})


def test_a_leaver_among_bare_totals_is_credited_nothing_for_going_home():
    event = make_event(9, 4, "free", scored_on="own_cards")
    cards = {n: [6] * 4 for n in range(2, 10)}
    type_all(event, {1: [6, None, None, None]} | cards, bare=cards)
    assert ended(event)[1][1] == 6


def test_a_sit_out_does_not_score_by_the_one_card_that_shows_its_round():
    event = make_event(5, 2, "free", scored_on="own_cards")
    cards = {1: [None, 6], 2: [12, 6], 3: [4, 4], 4: [4, 4], 5: [4, 4]}
    type_all(event, cards, bare=(3, 4, 5))
    assert ended(event)[1][1] == 6 + (12 + 4 + 4 + 4) / 4


@pytest.mark.parametrize(("players", "zeros", "worth"), [(9, 1, 6), (10, 2, 6), (8, 2, 0)])
def test_a_zero_is_a_sit_out_for_those_left_over(players, zeros, worth):
    event = make_event(players, 1, "free", scored_on="own_cards")
    type_all(event, {n: [0 if n <= zeros else 6] for n in range(1, players + 1)})
    assert ended(event)[1][1] == worth
    notes = " ".join(results(event_view(event)).notes)
    assert ("counts as a sit-out: Player 01 in round 1" in notes) == bool(worth)


def test_a_zero_stands_while_too_few_cards_are_in_to_doubt_it():
    event = make_event(37, 3, "free", scored_on="own_cards")
    type_all(event, {1: [5, 0, 7], 2: [6, 6, 6]})
    assert ended(event)[1][1] == 12


def test_a_bare_total_counts_once_the_desk_says_that_it_is_right():
    event = make_event(8, 3, scored_on="own_cards")
    type_all(event, filled_cards(event, six_all))
    type_card(event, 1, (), total=20)
    assert row_by_player(event_view(event))[1].points == 18
    vouch(event, 1)
    assert ended(event)[1] == dict.fromkeys(range(1, 9), 18) | {1: 20}


def test_a_walk_in_entered_after_the_cards_scores_once_their_card_is_vouched_for():
    event = make_event(8, 3, scored_on="own_cards")
    type_all(event, filled_cards(event, six_all))
    (late,) = roster.add_players(event, ["Ada"], WHO)
    type_card(event, late, [None, 9, 12])
    assert len(card_checks(event_view(event)).asked) == 2
    vouch(event, late)
    assert ended(event)[1][late] == 21
    assert late in [fee.player for fee in fees(event_view(event))]


def test_a_late_arrival_may_sit_out_their_first_round():
    event = make_event(8, 3, "free", scored_on="own_cards")
    (late,) = roster.add_players(event, ["Ada"], WHO, from_round=2)
    type_all(event, {n: [6, 6, 6] for n in range(2, 9)} | {1: [6, 6, None], late: [None, None, 6]})
    assert ended(event)[1][late] == 12


@pytest.mark.parametrize("lost", [False, True], ids=["a quick table", "a lost table card"])
def test_totals_beside_table_cards_add_no_round(lost):
    event = make_event(12, 3, scored_on="table_cards")
    view = event_view(event)
    for number in (1, 2, 3):
        start_round(event, number, WHO)
    games = [game for game in view.games() if game.round < 3]
    for game in games[1:] if lost else [*games, view.game(3, 1)]:
        from_desk(event, game.round, game.table, Totals({"NS": 6, "EW": 6}))
    for number in games[0].players if lost else view.players:
        type_card(
            event, number, (), total=12 if lost or number not in view.game(3, 1).players else 18
        )
    assert ended(event) == ((1, 2), dict.fromkeys(view.players, 12))
