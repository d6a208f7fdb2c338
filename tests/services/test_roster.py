"""People come, go, wait and are replaced, and each stays one person with one number."""

import pytest
from sqlalchemy import select

from engine.seating import Wishes
from engine.totals.own_cards import Card
from tests.evenings import WHO, finish_round, from_table, make_event
from tournament.db import db
from tournament.errors import ConflictError, NotFoundError
from tournament.models.people import Person
from tournament.queries.events import event_view
from tournament.queries.seating.late_tables import late_tables
from tournament.services import events, roster, rounds, sign_ups
from tournament.services.asking import Answer, QuestionError, asking_first
from tournament.services.scoring.tallies import save_tally

pytestmark = pytest.mark.usefixtures("account")

FOUR = ["Ada", "Bo", "Cy", "Di"]


def people():
    return sorted(db.session.scalars(select(Person.name)))


def test_a_number_is_never_given_twice():
    event = make_event(13)
    roster.remove_players(event, [13], WHO)
    assert roster.add_players(event, ["New Face"], WHO) == [14]


def test_a_team_keeps_its_number_when_another_is_removed():
    event = make_event(8, movement="round_robin")
    roster.remove_players(event, [1, 2], WHO)
    assert [team.number for team in event_view(event).teams] == [2, 3, 4]


def full_event():
    event = make_event(FOUR, signup_open=True, signup_cap=4)
    for name in ("Ed", "Flo", "Gus"):
        sign_ups.sign_up(event, name)
    return event


def test_a_waiting_place_is_never_given_twice():
    event = full_event()
    last = max(event_view(event).waiting)
    sign_ups.let_in(event, last, WHO)
    sign_ups.sign_up(event, "Hal")
    with pytest.raises(NotFoundError):
        sign_ups.turn_away(event, last, WHO)


def test_the_waiting_list_moves_up_in_order():
    event = full_event()
    roster.remove_players(event, [2], WHO)
    assert event_view(event).names[5] == "Ed"
    events.change_details(event, WHO, signup_cap=7)
    sign_ups.fill_open_places(event, WHO)
    view = event_view(event)
    assert (view.names[6], view.names[7], view.waiting) == ("Flo", "Gus", {})
    assert len(view.round(1).out) == 2


def test_someone_added_at_the_desk_waits_no_longer():
    event = full_event()
    roster.add_players(event, ["flo"], WHO)
    assert list(event_view(event).waiting.values()) == ["Ed", "Gus"]


def test_a_walk_in_is_here():
    event = make_event()
    numbers = roster.add_players(event, ["Ed", "Flo", "Gus"], WHO)
    assert [p.number for p in event_view(event).players.values() if p.checked_in] == numbers


@pytest.mark.parametrize("movement", ["mixer", "compass", "ladder"])
@pytest.mark.parametrize("together", [True, False])
def test_three_late_arrivals_join_the_one_sitting_out(movement, together):
    event = make_event(9, movement=movement)
    rounds.start_round(event, 1, WHO)
    before = event_view(event).round(1)
    if together:
        roster.add_players(event, ["Ed", "Flo", "Gus"], WHO, from_round=1)
    else:
        for name in ("Ed", "Flo", "Gus"):
            assert not late_tables(event_view(event))
            roster.add_players(event, [name], WHO)
        roster.seat_late_table(event, WHO)
    after = event_view(event).round(1)
    assert after.seating.tables[:2] == before.seating.tables
    assert (set(after.games[3].players), after.out) == ({*before.out, 10, 11, 12}, ())
    finish_round(event, 1)
    assert len(event_view(event).round(2).games) == 3


def test_a_late_pair_plays_the_team_with_the_bye():
    event = make_event(10, movement="round_robin")
    rounds.start_round(event, 1, WHO)
    bye = event_view(event).round(1).out
    roster.add_players(event, ["Ed", "Flo"], WHO, from_round=1)
    assert event_view(event).game(1, 3).as_table().sides == (bye, (11, 12))


@pytest.mark.parametrize("movement", ["mixer", "ladder"])
def test_whoever_sits_out_takes_the_seat_of_someone_who_leaves_mid_game(movement):
    event = make_event(9, movement=movement)
    rounds.start_round(event, 1, WHO)
    leaver, *others = from_table(event, 1, 1).players
    (stand_in,) = event_view(event).round(1).out
    roster.leave_mid_game(event, leaver, stand_in, WHO)
    view = event_view(event)
    assert (view.game(1, 1).players, view.game(1, 1).begun) == ((stand_in, *others), True)
    assert (view.round(1).out, view.player(leaver).left_after) == ((), 0)


def test_a_substitute_leaves_a_record_of_who_played_which_rounds():
    event = make_event(FOUR)
    roster.substitute(event, 1, "Never Played", WHO)
    roster.substitute(event, 1, "Ada", WHO)
    for number in (1, 2):
        finish_round(event, number)
    seats = event_view(event).round(3).seating
    roster.substitute(event, 1, "Ed", WHO)
    view = event_view(event)
    assert [(f.name, f.last_round) for f in view.former_players] == [("Ada", 0), ("Ada", 2)]
    assert (people(), view.round(3).seating) == ([*FOUR, "Ed"], seats)


def test_a_substitute_for_someone_who_left_gets_a_seat():
    event = make_event(8, 4)
    finish_round(event, 1)
    roster.leave(event, 1, WHO)
    finish_round(event, 2)
    roster.substitute(event, 1, "Ed", WHO)
    view = event_view(event)
    assert 1 in view.round(3).game_by_player
    assert (view.player(1).absent, view.former_players[0].last_round) == ({2}, 1)


def test_a_regular_whose_name_is_corrected_stays_one_person():
    first, second = make_event(FOUR), make_event(FOUR)
    with pytest.raises(QuestionError, match="other evenings"), asking_first(Answer()):
        roster.rename_player(second, 1, "Adah", WHO)
    roster.rename_player(second, 1, "Adah", WHO)
    assert event_view(first).player(1).person_id == event_view(second).player(1).person_id
    assert people() == ["Adah", "Bo", "Cy", "Di"]


def test_a_correction_can_turn_out_to_be_someone_else():
    _, second = make_event(FOUR), make_event(FOUR)
    with pytest.raises(QuestionError) as asked, asking_first(Answer()):
        roster.rename_player(second, 1, "Adah", WHO)
    with asking_first(Answer(frozenset(asked.value.digests), "other")):
        roster.rename_player(second, 1, "Adah", WHO)
    assert people() == ["Ada", "Adah", "Bo", "Cy", "Di"]


def test_a_mistyped_regular_becomes_the_regular_without_a_question():
    first, second = make_event(FOUR), make_event(["Adda", *FOUR[1:]])
    with asking_first(Answer()):
        roster.rename_player(second, 1, "Ada", WHO)
    assert event_view(first).player(1).person_id == event_view(second).player(1).person_id
    assert people() == FOUR


def test_someone_with_a_typed_card_has_played():
    event = make_event(9, movement="free", scored_on="own_cards")
    save_tally(event, "a", 9, Card(total=20), WHO)
    with pytest.raises(ConflictError, match="Mark them as left"):
        roster.remove_players(event, [9], WHO)


def test_numbers_without_names_have_no_person_until_they_are_named():
    event = make_event([], movement="free", scored_on="own_cards")
    roster.set_head_count(event, 10, WHO)
    roster.set_head_count(event, 9, WHO)
    assert (event_view(event).names[9], people()) == ("Player 9", [])
    roster.name_players(event, {2: "Bo"}, WHO)
    assert (roster.without_names(event_view(event)), people()) == ([1, *range(3, 10)], ["Bo"])
    with pytest.raises(ConflictError, match="Number 2 is already Bo"):
        roster.name_players(event, {2: "Cy"}, WHO)


@pytest.mark.parametrize("movement", ["round_robin", "knockout"])
def test_an_absent_pair_is_removed_one_at_a_time(movement):
    event = make_event(8, movement=movement)
    for number in (3, 4):
        roster.remove_players(event, [number], WHO)
    assert event_view(event).stage.teams == ((1, 2), (5, 6), (7, 8))


@pytest.mark.parametrize("movement", ["mixer", "ladder"])
def test_a_no_show_is_removed_when_someone_is_fixed_at_the_last_table(movement):
    event = make_event(12, movement=movement, wishes=Wishes({1: 3}))
    roster.remove_players(event, [12], WHO)
    assert len(event_view(event).round(1).games) == 2
