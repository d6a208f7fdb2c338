import pytest

from engine.prizes import PrizePlan
from engine.seating import Format
from engine.standings import Scoring
from tests.evenings import WHO, make_event
from tests.own_cards import filled_cards, total, type_card
from tests.web.setup.pages import Page
from tournament.queries.events import event_view
from tournament.reports.event.card_checks import card_checks
from tournament.reports.event.next_step import next_step
from tournament.reports.event.round_status import present_place, round_status
from tournament.reports.standings import results
from tournament.services import rehearsal
from tournament.services.rounds import start_round
from tournament.services.stages import StagePlan, add_playoff


@pytest.fixture
def event(account):
    return make_event(16, 3, scored_on="own_cards", prizes=PrizePlan(places=(1000,)))


def type_in(client, event, **boxes):
    return client.submit(f"/desk/{event}/cards", {"op_id": str(boxes)[:64]} | boxes)


def test_a_card_is_saved_without_any_script(organizer, event):
    assert (
        type_in(organizer, event, number="#3", round=["7", "-", ""], total="7").status_code == 303
    )
    card = event_view(event).tallies[3]
    assert (card.rounds, card.total, card.loners) == ((7, None), 7, None)


def test_a_refused_card_keeps_what_was_typed(organizer, event):
    page = Page(type_in(organizer, event, number="3", round=["7", "5", "o"], total="12"))
    assert "Card 3: round 3 has “o”" in page
    assert page.fields("/cards").items() >= {"number": "3", "round": "o", "total": "12"}.items()


def test_a_card_typed_under_the_wrong_number_is_taken_back(organizer, event):
    type_card(event, 3, [7, 5, 6])
    type_card(event, 3, [1, 2, 3])
    back = f"/desk/{event}/cards/3/back"
    seen = {"seen": event_view(event).tallies[3].op_id}
    for _ in range(2):
        organizer.submit(back, seen)
        assert event_view(event).tallies[3].rounds == (7, 5, 6)


def test_the_script_saves_a_card_that_changes_who_qualified_and_says_so(organizer, event):
    for number in range(1, 17):
        type_in(organizer, event, number=str(number), total=str(30 - number))
    add_playoff(event, StagePlan(1, Format("knockout")), [[1, 4], [2, 3]], WHO)
    card = {"op_id": "again", "number": "9", "total": "40"}
    reply = organizer.submit(f"/desk/{event}/cards", card, headers={"X-Card": "1"})
    assert reply.status_code == 200
    assert "Player 09 would have qualified. The playoff stays as drawn." in reply.json["questions"]
    assert event_view(event).tallies[9].total == 40


def test_a_team_is_typed_once_under_its_own_number(organizer):
    event = make_event(8, 3, "round_robin", scored_on="own_cards")
    type_in(organizer, event, number="2", total="21")
    checks = card_checks(event_view(event))
    assert (checks.typed, [each.holder.number for each in checks.wanted]) == (1, [1, 3, 4])


def test_only_what_could_change_a_prize_holds_up_the_end(event):
    cards = filled_cards(event, lambda round_, table: (16, 0) if table == 1 else (5, 4))
    ranked = sorted(cards, key=lambda number: total(cards[number]))
    for number, card in cards.items():
        type_card(event, number, card)
    last, first = ranked[0], ranked[-1]
    type_card(event, last, cards[last], total=total(cards[last]) + 1)
    view = event_view(event)
    assert [each.decides_a_prize for each in card_checks(view).asked] == [False]
    assert next_step(view).kind == "finish"
    type_card(event, first, cards[first], total=0)
    view = event_view(event)
    assert [each.decides_a_prize for each in card_checks(view).asked] == [True, False]
    assert next_step(view).kind == "cards"


def type_all(event, cards, rounds=None, bare=False):
    for number, card in cards.items():
        type_card(event, number, [] if bare else card[:rounds], total=total(card[:rounds]))


def points(event):
    return {row.player: row.points for row in results(event_view(event)).rows}


def test_bare_totals_end_with_asking_how_many_rounds_they_are_for(organizer):
    event = make_event(9, 8, scored_on="own_cards", scoring=Scoring(whole_points=True))
    cards = filled_cards(event, lambda *_: (7, 5))
    type_all(event, cards, 6, bare=True)
    desk = organizer.get(f"/desk/{event}").text
    assert f'href="/desk/{event}/end"' in desk
    assert f'action="/desk/{event}/end"' not in desk
    assert "How many rounds were played?" in Page(organizer.get(f"/desk/{event}/end"))
    organizer.submit(f"/desk/{event}/end", {"last_round": 6})
    assert points(event) == {n: total(c[:6]) + 6 * c[:6].count(None) for n, c in cards.items()}


def test_at_half_time_every_page_knows_which_round_is_next(organizer):
    event = make_event(8, 6, scored_on="own_cards")
    cards = filled_cards(event)
    type_all(event, cards, 3)
    assert "The cards go up to round 3 of 6" in Page(organizer.get(f"/desk/{event}"))
    assert present_place(event_view(event), 1).round.number == 4
    assert "seats for round 4" in organizer.get(f"/e/{event}/board").text
    type_all(event, cards)
    view = event_view(event)
    assert (round_status(view).phase, present_place(view, 1)) == ("played", None)


@pytest.mark.parametrize("movement", ["mixer", "free"])
def test_a_card_from_half_time_is_wanted_again_and_a_leavers_is_not(account, movement):
    event = make_event(8, 4, movement, scored_on="own_cards")
    cards = {number: [7] * 4 for number in range(1, 9)}
    type_all(event, cards, 2)
    type_all(event, {n: cards[n] for n in range(3, 9)} | {2: [7, 7]})
    checks = card_checks(event_view(event))
    assert [each.holder.number for each in checks.wanted if each.part_way] == [1]
    assert checks.typed == 7
    assert checks.to_chase or movement == "mixer"


def test_bare_totals_at_the_end_outrun_a_card_from_half_time(account):
    event = make_event(9, 8, scored_on="own_cards")
    cards = filled_cards(event, lambda *_: (7, 7))
    type_all(event, cards, 4)
    type_all(event, {n: cards[n] for n in range(2, 10)}, bare=True)
    assert not card_checks(event_view(event)).asked
    assert {n: each for n, each in points(event).items() if n > 1} == dict.fromkeys(
        range(2, 10), 56
    )


def test_the_desk_is_told_when_bare_totals_hide_who_sat_out(account):
    event = make_event(5, 2, "free")
    cards = {1: [None, 7], 2: [7, None], 3: [7, 7], 4: [7, 7], 5: [7, 7]}
    type_all(event, cards, bare=True)
    assert card_checks(event_view(event)).hidden_sit_outs
    type_all(event, {n: cards[n] for n in (1, 2)})
    assert not card_checks(event_view(event)).hidden_sit_outs
    assert set(points(event).values()) == {14}


@pytest.mark.parametrize(
    ("movement", "scored_on"), [("winners_move", "own_cards"), ("mixer", "phones")]
)
def test_a_full_set_of_cards_leaves_only_the_end(account, movement, scored_on):
    event = make_event(8, 3, movement, scored_on=scored_on)
    start_round(event, 1, WHO)
    type_all(event, {number: [7] * 3 for number in range(1, 9)})
    assert next_step(event_view(event)).kind == "finish"
    assert set(points(event).values()) == {21}


@pytest.mark.parametrize("movement", ["mixer", "free", "winners_move"])
def test_a_rehearsal_fills_in_the_cards(account, movement):
    event = rehearsal.rehearse(make_event(9, 3, movement, scored_on="own_cards"), WHO)
    rehearsal.play_to_the_end(event)
    view = event_view(event)
    checks = card_checks(view)
    assert (checks.typed, checks.last_round, checks.asked, view.ended) == (9, 3, (), True)
    assert sorted(card.rounds.count(None) for card in view.tallies.values()) == [0] * 6 + [1] * 3
