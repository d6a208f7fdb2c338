"""Cards in people's hands stay right, on a night with no printer and perhaps no round started."""

import pytest

from engine.rules import Rules
from engine.seating import Format, TableRange
from engine.totals.own_cards import Card
from tests.evenings import WHO, finish_round, make_event
from tournament.errors import ConflictError, NotFoundError
from tournament.queries.events import event_view
from tournament.queries.seating.cards import card_changes, cards_to_reprint, holders_of_wrong_cards
from tournament.queries.seating.signs import signs_to_reprint
from tournament.services import events, handouts, roster, rounds, stages
from tournament.services.asking import Answer, QuestionError, asking_first
from tournament.services.scoring.tallies import save_tally

pytestmark = pytest.mark.usefixtures("account")


def seats(event):
    return [round_.seating for round_ in event_view(event).rounds]


def tables(seating):
    return {player: table.number for table in seating.tables for player in table.players}


def most_moved(before, after, but):
    """In any one round, how many of the others are not at the table on their card."""
    counts = []
    for old, new in zip(map(tables, before), map(tables, after), strict=True):
        counts.append(sum(old.get(p) != new.get(p) for p in {*old, *new} - {*but}))
    return max(counts)


@pytest.mark.parametrize(
    ("scored_on", "final"), [("phones", False), ("table_cards", True), ("own_cards", True)]
)
def test_cards_for_a_paper_night_are_final_once_round_1_starts(scored_on, final):
    event = make_event(scored_on=scored_on)
    assert not event_view(event).cards_final
    rounds.start_round(event, 1, WHO)
    assert event_view(event).cards_final == final


def test_a_walk_in_gets_lines_to_read_out_and_nothing_is_reprinted():
    event = make_event(16, 4, scored_on="table_cards")
    finish_round(event, 1)
    before = seats(event)
    (late,) = roster.add_players(event, ["Late Comer"], WHO)
    view = event_view(event)
    changes = card_changes(view)
    assert most_moved(before, seats(event), [late]) == 1
    assert cards_to_reprint(view) == []
    assert [line[:8] for line in changes.lines] == ["Round 2:", "Round 3:", "Round 4:"]
    table = view.round(2).game_by_player[late].table
    assert changes.spare_cards[0][1].startswith(f"Round 2: table {table}, ")


def test_the_desk_says_from_which_round_and_the_earlier_ones_stay():
    event = make_event(13, 5, scored_on="own_cards")
    before = seats(event)
    roster.add_players(event, ["Ada", "Bo", "Cy"], WHO, from_round=3)
    assert seats(event)[:2] == before[:2]
    before = seats(event)
    roster.leave(event, 1, WHO, after_round=4)
    assert seats(event)[:4] == before[:4]


def test_rounds_on_a_typed_card_are_kept_by_any_redraw():
    event = make_event(12, 4, scored_on="own_cards")
    before = seats(event)
    save_tally(event, "a", 1, Card((6, 7)), WHO)
    handouts.set_cards_final(event, False, WHO)
    roster.leave(event, 1, WHO)
    assert (event_view(event).player(1).left_after, seats(event)[:2]) == (2, before[:2])
    for change in (
        lambda: roster.add_players(event, ["Ada"], WHO, from_round=2),
        lambda: roster.remove_players(event, [2], WHO),
        lambda: rounds.set_round_count(event, 1, WHO),
        lambda: stages.draw_afresh(event, WHO),
    ):
        with pytest.raises(ConflictError):
            change()


@pytest.mark.parametrize(("choice", "final"), [("keep", True), ("print", False)])
def test_before_the_start_the_desk_is_asked_whether_it_can_print(choice, final):
    event = make_event(16, 4, scored_on="own_cards")
    handouts.note_cards_printed(event, WHO)
    with pytest.raises(QuestionError) as asked, asking_first(Answer()):
        roster.add_players(event, ["Ada"], WHO)
    with asking_first(Answer(frozenset(asked.value.digests), choice)):
        roster.add_players(event, ["Ada"], WHO)
    view = event_view(event)
    assert (bool(card_changes(view).lines), bool(cards_to_reprint(view))) == (final, not final)


def test_cards_printed_for_a_range_follow_the_head_count_and_then_stay():
    event = make_event([], 4, Format(table_range=TableRange(3, 5, 4)), scored_on="own_cards")
    assert list(event_view(event).codes) == [1, 2, 3, 4, 5]
    for count in (20, 14, 17):
        roster.set_head_count(event, count, WHO)
        view = event_view(event)
        assert list(view.players) == list(range(1, count + 1))
        assert (len(view.round(1).games), card_changes(view).lines) == (count // 4, ())
    before = seats(event)
    roster.set_head_count(event, 18, WHO, from_round=3)
    assert seats(event)[:2] == before[:2]
    assert most_moved(before, seats(event), [18]) <= 1
    assert card_changes(event_view(event)).lines[0].startswith("Round 3: ")


def test_a_room_that_seats_itself_starts_no_round_and_can_have_a_playoff():
    event = make_event(7, 3, "free", scored_on="own_cards")
    with pytest.raises(NotFoundError, match="seats itself"):
        rounds.start_round(event, 1, WHO)
    save_tally(event, "a", 1, Card(total=20), WHO)
    (late,) = roster.add_players(event, ["Ada"], WHO)
    assert event_view(event).player(late).attends(1)
    stages.add_playoff(event, stages.StagePlan(1, Format("knockout")), [[1, 2], [3, 4]], WHO)
    finish_round(event, 4)
    assert event_view(event).round(4).finished


def test_someone_who_leaves_later_is_on_the_reprint_list_until_then():
    event = make_event(12, 4)
    finish_round(event, 1)
    roster.leave(event, 1, WHO, after_round=3)
    roster.leave(event, 2, WHO)
    assert {1, 2} & set(cards_to_reprint(event_view(event))) == {1}


@pytest.mark.parametrize("movement", ["mixer", "ladder"])
def test_signs_go_wrong_with_the_room_and_with_the_rules(movement):
    event = make_event(12, 3, movement)
    handouts.note_signs_printed(event, WHO)
    finish_round(event, 1)
    roster.rename_player(event, 1, "Ada", WHO)
    assert signs_to_reprint(event_view(event)) == []
    roster.add_players(event, ["Bo", "Cy", "Di", "Ed"], WHO, from_round=2)
    assert {1, 4} <= set(signs_to_reprint(event_view(event)))
    handouts.note_signs_printed(event, WHO)
    events.change_rules(event, Rules(stick_the_dealer=not Rules().stick_the_dealer), WHO)
    assert signs_to_reprint(event_view(event)) == [1, 2, 3, 4]


def test_a_team_has_one_card_which_names_its_opponents():
    event = make_event(["Ada", "Bo", "Cy", "Di"], 1, "round_robin")
    handouts.note_cards_printed(event, WHO)
    roster.substitute(event, 1, "Ed", WHO)
    assert holders_of_wrong_cards(event_view(event)) == ["Ed & Bo", "Cy & Di"]


def test_printed_cards_are_still_asked_about_after_a_substitute():
    event = make_event(16, 4, scored_on="own_cards")
    handouts.note_cards_printed(event, WHO)
    roster.substitute(event, 1, "Sub Stitute", WHO)
    with pytest.raises(QuestionError), asking_first(Answer()):
        roster.add_players(event, ["Ada"], WHO)


def test_a_wish_made_in_the_evening_leaves_the_rounds_played(organizer):
    event = make_event(16, 5, scored_on="own_cards")
    handouts.set_cards_final(event, True, WHO)
    before, page = seats(event), f"/desk/{event}/players/5"
    assert 'id="wish_round"' in organizer.get(page).text
    organizer.submit(page, {"do": "wish", "fixed_table": 1, "from_round": 4})
    assert [tables(seating)[5] for seating in seats(event)[3:]] == [1, 1]
    rounds.set_round_count(event, 4, WHO)
    assert seats(event)[:3] == before[:3]


def test_after_a_mistyped_head_count_a_walk_in_has_the_next_card():
    event = make_event([], 4, "free", scored_on="own_cards")
    for count in (73, 37):
        roster.set_head_count(event, count, WHO)
    assert roster.add_players(event, ["Ada"], WHO, from_round=2) == [38]


def test_rounds_whose_table_cards_are_not_yet_typed_keep_their_seats():
    event = make_event(10, 8, scored_on="table_cards")
    finish_round(event, 1)
    roster.leave(event, 3, WHO, after_round=4)
    before = seats(event)
    roster.leave(event, 5, WHO, after_round=6)
    assert seats(event)[:6] == before[:6]
