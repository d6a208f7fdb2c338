import re
from datetime import timedelta

import pytest

from engine.game import Ending, Totals
from engine.layout import BUCK_FOUR, SIX, TWO
from engine.ledger.actions import Settle
from engine.seating import Format
from tests.evenings import WHO, from_desk, from_table, make_event
from tournament import clock
from tournament.queries.events import event_view
from tournament.services.rounds import start_round

TILL = "/rounds/1/totals"


def game(event, table=1):
    return event_view(event).game(1, table)


def type_card(page, table, *scores, button="Save", **more):
    boxes = {f"score_{box}": str(score) for box, score in enumerate(scores, 1)}
    return page.press(button, table=str(table), **boxes, **more)


def test_a_card_is_saved_and_signed_off_once_however_often_it_is_sent(look, event):
    till = look(event, TILL)
    for _ in range(2):
        assert "Table 2 is saved" in type_card(till, 2, 0, 12, loners_2="1").text
    assert game(event, 2).game.totals == Totals({"NS": 0, "EW": 12}, {"E": 1})
    assert game(event, 2).ledger.confirmed
    assert len(game(event, 2).ledger.entries) == 1


def test_the_loner_boxes_come_in_the_order_of_the_printed_card(organizer, event):
    page = organizer.get(f"/desk/{event}{TILL}").text
    boxes = re.findall(r'>(\w+)</span><input name="loners_(\d)"', page)
    assert boxes == [("North", "1"), ("South", "3"), ("East", "2"), ("West", "4")]


def test_a_slip_gets_a_sentence_and_the_card_stays_as_typed(look, event):
    till = look(event, TILL)
    for box, slip, sentence in (
        ("table", "", "Type the table’s number"),
        ("table", "33", "Round 1 has no table 33"),
        ("score_2", "", "in digits, even 0"),
        ("score_1", "nine", "in digits"),
        ("score_1", "-3", "in digits"),
        ("score_1", "9" * 30, "in digits"),
        ("score_1", "99999", "from 0 to"),
        ("score_3", "4", "has only 2 scores"),
        ("loners_1", "x", "Type the loners for"),
    ):
        card = {"table": "1", "score_1": "9", "score_2": "5", box: slip}
        answer = till.press("Save", **card)
        assert (answer.status, sentence in answer.text) == (422, True), card
        assert card.items() <= answer.form_with("Save").fields.items()
    assert not game(event).begun


def test_impossible_totals_offer_the_likely_slip(look, event):
    answer = type_card(look(event, TILL), 1, 91, 5)
    assert "does not add up" in answer.text
    answer.press("Save 19–5")
    assert game(event).game.score == {"NS": 19, "EW": 5}


def test_impossible_totals_are_saved_only_with_a_reason(look, event):
    answer = type_card(look(event, TILL), 1, 3, 2).press("Save it anyway")
    assert "Type the reason first" in answer.text
    assert not game(event).begun
    answer.press("Save it anyway", why="Fire drill")
    assert game(event).game.score == {"NS": 3, "EW": 2}
    assert "Reason: Fire drill" in look(event, "/history?kind=corrections").text


def test_a_card_that_loses_the_race_shows_both_and_asks_each_time(look, event):
    till = look(event, TILL)
    from_table(event, 1, 1)
    answer = type_card(till, 1, 9, 5)
    assert (answer.status, "1 hand, from Table 1, and still playing" in answer.text) == (409, True)
    assert answer.press("Save").status == 409
    from_table(event, 1, 1)
    answer = answer.press("Use this card")
    assert "2 hands, from Table 1" in answer.text
    answer.press("Use this card")
    assert game(event).game.score == {"NS": 9, "EW": 5}


def test_a_card_can_both_replace_a_score_and_need_mending(look, event):
    from_table(event, 1, 1)
    type_card(look(event, TILL), 1, 91, 5).press("Use this card").press("Save 19–5")
    assert game(event).game.score == {"NS": 19, "EW": 5}


def test_a_card_for_the_wrong_table_is_moved_by_retyping_its_number(look, event):
    from_desk(event, 1, 1, Totals({"NS": 4, "EW": 8}))
    type_card(look(event, TILL), 1, 9, 5).press("Save", table="2")
    assert [game(event, table).game.score["NS"] for table in (1, 2)] == [4, 9]


def test_a_card_that_agrees_keeps_the_table_s_hands(look, event):
    for _ in range(8):
        from_table(event, 1, 1)
    assert "already had this score" in type_card(look(event, TILL), 1, 8, 0).text
    assert (len(game(event).ledger.hands), game(event).ledger.confirmed) == (8, True)


def test_a_form_used_again_for_other_totals_asks(look, event):
    till = look(event, TILL)
    type_card(till, 1, 9, 5)
    type_card(till, 1, 5, 9).press("Use this card")
    assert game(event).game.score == {"NS": 5, "EW": 9}


def test_a_tied_card_on_a_ladder_asks_who_moves_on(look):
    event = make_event(movement="ladder")
    start_round(event, 1, WHO)
    answer = type_card(look(event, TILL), 1, 6, 6)
    answer.press(event_view(event).side_names(game(event))["EW"])
    assert (game(event).game.winner, game(event).ledger.confirmed) == ("EW", True)


@pytest.mark.parametrize(
    ("players", "format_", "table", "scores"),
    [
        (7, Format(short_tables=True), 2, (6, 3, 2)),
        (4, Format(layout=TWO), 2, (6, 4)),
        (6, Format(layout=SIX), 1, (6, 4)),
        (4, Format(layout=BUCK_FOUR), 1, (20, 21, 22, 23)),
    ],
)
def test_the_till_has_a_box_for_each_side_of_any_table(look, players, format_, table, scores):
    event = make_event(players, 1, format_, ending=Ending(hands=8))
    start_round(event, 1, WHO)
    till = look(event, TILL)
    assert sum(name.startswith("score_") for name in till.form_with("Save").fields) == len(scores)
    type_card(till, table, *scores, why="Any will do")
    assert tuple(game(event, table).game.score.values()) == scores
    assert look(event, f"/rounds/1/tables/{table}").status == 200


def test_a_page_left_on_round_1_asks_before_it_takes_round_2s_card(look, event):
    till = look(event, TILL)
    start_round(event, 2, WHO)
    question = type_card(till, 1, 91, 5)
    assert (question.status, game(event).begun) == (409, False)
    question.press("Round 2").press("Save 19–5")
    assert event_view(event).game(2, 1).game.score == {"NS": 19, "EW": 5}
    assert not game(event).begun
    type_card(till, 1, 9, 5).press("Round 1")
    assert game(event).game.score == {"NS": 9, "EW": 5}


def test_an_earlier_rounds_pile_is_typed_unasked_until_the_page_is_left(look, event, monkeypatch):
    start_round(event, 2, WHO)
    till = type_card(look(event, TILL), 1, 9, 5)
    assert "Table 1 is saved" in till.text
    later = clock.now() + timedelta(minutes=20)
    monkeypatch.setattr(clock, "now", lambda: later)
    assert "Which round" in type_card(till, 2, 9, 5).text


@pytest.mark.parametrize(("ns", "loners"), [(9, {"N": 1}), (3, None)])
def test_a_card_with_no_loners_keeps_those_that_its_score_allows(look, event, ns, loners):
    from_desk(event, 1, 1, Totals({"NS": 8, "EW": 7}, {"N": 1}))
    type_card(look(event, TILL), 1, ns, 7).press("Use this card")
    assert game(event).game.totals == Totals({"NS": ns, "EW": 7}, loners)


def test_a_lost_card_that_turns_up_is_saved_without_a_question(look, event):
    from_desk(event, 1, 1, Settle("NS"), confirm=True)
    till = look(event, TILL)
    assert "2 tables to come" in till.text
    assert "1 table to come" in type_card(till, 1, 9, 5).text


def test_a_tables_whole_night_is_typed_with_no_round_started(look):
    event = make_event(scored_on="table_cards")
    sheet = look(event, "/sheets?table=2")
    assert "from 1 to 3" in sheet.press("Save", round="4", score_1="9", score_2="5").text
    for ns in (7, 8, 9):
        sheet = sheet.press("Save", score_1=str(ns), score_2="5")
    view = event_view(event)
    assert [view.game(number, 2).game.score["NS"] for number in (1, 2, 3)] == [7, 8, 9]
    assert ("Every round is in" in sheet.text, view.cards_final) == (True, True)


def test_a_sheet_opens_at_a_round_that_a_phone_left_unfinished(look):
    event = make_event(scored_on="table_cards")
    start_round(event, 1, WHO)
    from_table(event, 1, 1)
    assert look(event, "/sheets").form_with("Save").fields["round"] == "1"


def test_a_later_rounds_table_card_can_come_first(look):
    event = make_event(scored_on="table_cards")
    assert "Table 1 is saved" in type_card(look(event, "/rounds/3/totals"), 1, 9, 5).text
