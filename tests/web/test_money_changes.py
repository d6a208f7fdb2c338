"""The books stay true when fees, lists and earlier evenings change."""

from dataclasses import replace
from datetime import date

import pytest

from engine.prizes import GroupPrize, PrizePlan
from tests.club_evenings import one_game
from tests.evenings import WHO, finish_round, make_event
from tests.leagues import TEAMS, entry, play_night
from tests.web.setup.pages import Page
from tests.web.test_asking import send_again
from tournament.queries.events import event_view
from tournament.reports.cash_box import cash_box, problems
from tournament.reports.standings.fees import fees as fees_of
from tournament.reports.standings.prize_lines import prize_lines
from tournament.services import events, roster
from tournament.services.club.repeating import same_again
from tournament.services.club.seasons import create_season
from tournament.services.deleting import bin_event, restore_event
from tournament.services.money import cash, fees
from tournament.services.money.groups import set_group

pytestmark = pytest.mark.usefixtures("account")

PLAN = PrizePlan(1000, places=(3000,), group_prizes=(GroupPrize("High lady", "Ladies", 500),))


def prices_and_payments(event):
    return [(fee.price, fee.paid) for fee in fees_of(event_view(event))]


def ladies(event):
    view = event_view(event)
    return sorted(view.names[number] for number in view.cash_book.groups["Ladies"])


def test_a_substitute_does_not_win_the_prize_of_the_regulars_group(organizer):
    event = make_event(["Ann", "Bo", "Cy", "Di"], 2, prizes=PLAN)
    set_group(event, "Ladies", [1, 4], WHO)
    finish_round(event, 1, 6, 6)
    asked = organizer.submit(f"/desk/{event}/players/1", {"do": "substitute", "substitute": "Ed"})
    assert "Ann’s place in “Ladies” does not pass to Ed" in Page(asked)
    send_again(organizer, asked)
    won = [(x.winner, x.cents) for x in prize_lines(event_view(event)) if x.label == "High lady"]
    assert won == [("Di", 500)]
    roster.substitute(event, 1, "Ann", WHO)
    assert ladies(event) == ["Ann", "Di"]


def test_next_weeks_groups_are_the_regulars_own(account):
    event = make_event(["Ann", "Bo", "Cy", "Di"], 2, prizes=PLAN)
    set_group(event, "Ladies", [1], WHO)
    roster.substitute(event, 1, "Ed", WHO)
    roster.substitute(event, 2, "Flo", WHO)
    set_group(event, "Ladies", [2, 4], WHO)
    assert ladies(same_again(event, account.id, WHO).event_id) == ["Ann", "Di"]


def test_a_group_outlasts_a_missed_night_but_not_a_change_of_partner(account, api, organizer):
    season = create_season(account.id, "Legion")
    body = {"name": "Week 1", "teams": list(map(entry, TEAMS[:3])), "rounds": 1, "season": season}
    first = api.post("/api/v1/events", json=body).json["id"]
    events.change_prizes(first, PLAN, WHO)
    set_group(first, "Ladies", [1, 2, 3, 4], WHO)
    play_night(first)
    second = same_again(first, account.id, WHO).event_id
    roster.remove_players(second, [1, 2], WHO)
    asked = organizer.submit(f"/desk/{second}/players/3", {"do": "rename", "name": "Ed"})
    send_again(organizer, asked, "other")
    third = same_again(second, account.id, WHO).event_id
    assert ladies(third) == ["Aces One", "Aces Two", "Bowers Two"]


@pytest.mark.parametrize(("choice", "kept"), [("as_well", 1), ("one_fee", 0)])
def test_sharing_and_parting_a_fee_keep_free_places_and_money_paid(organizer, choice, kept):
    first, second = (make_event(players, 1, prizes=PLAN) for players in (4, 5))
    fees.record_payment(second, 5, WHO)
    fees.record_payment(second, 1, WHO, price=0)
    fees.record_payment(second, 2, WHO, paid=1500)
    fees.record_payment(second, 3, WHO, paid=400)
    asked = organizer.submit(f"/desk/{first}/money/share", {"other": second})
    assert "marked as having paid $19" in Page(asked)
    send_again(organizer, asked, choice)
    fees.share_fee(first, second, None, WHO)
    covered = [(0, 1500 * kept), (0, 400 * kept), (0, 0)]
    assert prices_and_payments(second) == [(0, 0), *covered, (1000, 1000)]
    fees.part_fees(first, WHO)
    owing = [(1000, 1500 * kept), (1000, 400 * kept), (1000, 0)]
    assert prices_and_payments(second) == [(0, 0), *owing, (1000, 1000)]


def test_a_fee_shared_with_a_deleted_event_is_pointed_out_on_both_sheets():
    def flagged(event):
        return "$30 still passes between them" in " ".join(problems(event_view(event)))

    first, second = (make_event(4, 1, prizes=PLAN) for _ in range(2))
    fees.share_fee(first, second, 3000, WHO)
    assert not flagged(first)
    bin_event(second, WHO)
    assert flagged(first)
    fees.part_fees(first, WHO)
    restore_event(second, WHO)
    assert (flagged(first), flagged(second)) == (False, True)


@pytest.mark.parametrize(("choice", "cents"), [("old", 1000), ("new", 1200)])
def test_raising_the_fee_asks_what_has_been_paid(organizer, choice, cents):
    event = make_event(4, 1, prizes=PLAN)
    roster.mark_player(event, 1, WHO, paid=True)
    fees.record_payment(event, 2, WHO, price=800)
    path = f"/desk/{event}/settings/prizes"
    asked = organizer.post(
        path, data=Page(organizer.get(path)).fields("prizes") | {"entry_fee": 12}
    )
    assert "The fee of $10 is marked as paid for 1 player." in Page(asked)
    send_again(organizer, asked, choice)
    assert prices_and_payments(event) == [(cents, cents), (800, 800), (1200, 0), (1200, 0)]


def test_a_part_payment_settles_a_fee_that_is_lowered_to_it():
    event = make_event(4, 1, prizes=PLAN)
    fees.record_payment(event, 1, WHO, paid=800)
    fees.record_payment(event, 2, WHO, paid=300)
    events.change_prizes(event, replace(PLAN, entry_fee=800), WHO)
    assert prices_and_payments(event) == [(800, 800), (800, 300), (800, 0), (800, 0)]


def test_a_free_place_does_not_make_everyone_else_owe():
    event = make_event(4, 1, prizes=PLAN)
    fees.record_payment(event, 1, WHO, price=0)
    assert prices_and_payments(event) == [(0, 0), *[(1000, 1000)] * 3]


@pytest.fixture
def kept_ten():
    event = one_game("Ann, Bo, Cy, Di", 9, 5, prizes=replace(PLAN, group_prizes=()))
    cash.close_box(event, WHO, counted=None, carries_pot=True)
    return event


def offer(organizer, event):
    return Page(organizer.get(f"/desk/{event}/money"))


def test_a_pot_that_is_no_longer_kept_can_be_taken_out_of_next_weeks(account, organizer, kept_ten):
    second = same_again(kept_ten, account.id, WHO).event_id
    cash.close_box(kept_ten, WHO, counted=None, carries_pot=False)
    assert "kept $0 for next time, but $10 has been brought in" in offer(organizer, second)
    organizer.submit(f"/desk/{second}/money/bring-over")
    assert sum(item.cents for item in cash_box(event_view(second)).received) == 4000
    assert "has been brought in" not in offer(organizer, second)


def test_a_kept_pot_is_not_offered_to_two_events(account, organizer, kept_ten):
    between = make_event(4, 1, prizes=PLAN, held_on=date(2026, 1, 3))
    assert "kept $10" in offer(organizer, between)
    same_again(kept_ten, account.id, WHO)
    assert "kept $10" not in offer(organizer, between)


def test_a_kept_pot_passes_over_a_week_that_was_called_off(account, organizer, kept_ten):
    second = same_again(kept_ten, account.id, WHO).event_id
    third = same_again(second, account.id, WHO).event_id
    bin_event(second, WHO)
    assert "kept $10 for next time." in offer(organizer, third)
