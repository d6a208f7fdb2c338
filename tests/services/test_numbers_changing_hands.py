"""What belongs to a person does not pass on with their number, and is not lost with it."""

from contextlib import suppress

import pytest

from engine.prizes import GroupPrize, PrizePlan
from engine.seating import Format, TableRange
from tests.evenings import WHO, finish_round, make_event
from tournament.errors import ConflictError
from tournament.queries.archiving import archived_event
from tournament.queries.events import event_view
from tournament.reports.club.summaries import summarize
from tournament.reports.standings.fees import marked_fees
from tournament.reports.standings.prize_lines import prize_lines
from tournament.services import roster
from tournament.services.archives import open_archive
from tournament.services.club.repeating import same_again
from tournament.services.money import draws, fees, groups

pytestmark = pytest.mark.usefixtures("account")

PRIZES = PrizePlan(entry_fee=500, group_prizes=(GroupPrize("High lady", "Ladies"),))


def door_prize_winners(event):
    return [line.winner for line in prize_lines(event_view(event)) if line.label == "Door prize"]


def draw_for(event, number):
    """The only one who is checked in wins."""
    roster.mark_player(event, number, WHO, checked_in=True)
    draws.draw_player(event, "A ham", WHO)


def draw_everyone(event):
    with suppress(ConflictError):
        while True:
            draws.draw_player(event, "A ham", WHO)
    return {draw.player for draw in event_view(event).cash_book.draws}


def test_a_card_handed_back_unused_brings_nothing_to_its_next_holder():
    event = make_event(9, 2, Format(table_range=TableRange(2, 3, 2)), prizes=PRIZES)
    fees.record_payment(event, 9, WHO, price=300, paid=200)
    groups.set_group(event, "Ladies", [1, 9], WHO)
    draw_for(event, 9)
    roster.remove_players(event, [9], WHO)
    assert roster.add_players(event, ["Walk In"], WHO) == [9]
    view = event_view(event)
    assert marked_fees(view)[-1] == (9, 500, 0)
    assert view.cash_book.groups == {"Ladies": (1,)}
    assert [line.total for line in view.cash_book.lines] == [200]
    assert door_prize_winners(event) == ["Player 09"]


def test_a_door_prize_stays_with_whoever_was_drawn():
    event = make_event(4, 2)
    draw_for(event, 2)
    roster.substitute(event, 2, "Sub", WHO)
    assert door_prize_winners(event) == ["Player 02"]


def test_a_door_prize_is_drawn_among_those_who_have_not_gone_yet():
    event = make_event(6, 3)
    roster.leave(event, 1, WHO, after_round=0)
    roster.leave(event, 2, WHO, after_round=2)
    finish_round(event, 1)
    roster.leave(event, 3, WHO)
    assert draw_everyone(event) == {2, 4, 5, 6}


def test_before_play_too_someone_who_has_gone_is_not_drawn():
    event = make_event(5, 3)
    roster.leave(event, 1, WHO)
    assert draw_everyone(event) == {2, 3, 4, 5}


def test_a_regular_who_had_a_substitute_is_in_her_group_next_week(account):
    event = make_event(4, 2, prizes=PRIZES)
    groups.set_group(event, "Ladies", [1, 2], WHO)
    finish_round(event, 1)
    roster.substitute(event, 2, "Sub", WHO)
    following = same_again(event, account.id, WHO).event_id
    assert event_view(following).cash_book.groups == {"Ladies": (1, 2)}


@pytest.fixture
def floating_sub():
    """Sub plays round 2 for number 1, who comes back, and round 3 for number 2."""
    event = make_event(4, 3)
    finish_round(event, 1, 7, 7)
    roster.substitute(event, 1, "Sub", WHO)
    finish_round(event, 2, 8, 8)
    roster.substitute(event, 1, "Player 01", WHO)
    roster.substitute(event, 2, "Sub", WHO)
    finish_round(event, 3, 9, 9)
    return event


def points_and_games(event):
    showings = summarize(event_view(event)).showings.values()
    return sorted((each.points, each.games) for each in showings)


def test_someone_who_held_two_numbers_has_the_rounds_of_both(floating_sub):
    assert points_and_games(floating_sub) == [(15, 2), (16, 2), (17, 2), (24, 3), (24, 3)]


def test_an_archive_keeps_them_one_person(floating_sub, make_account):
    opened = open_archive(make_account("Other").id, archived_event(floating_sub), WHO, "a file")
    assert points_and_games(opened.event_id) == points_and_games(floating_sub)
