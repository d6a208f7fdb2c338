from io import BytesIO

import pytest

from engine.seating import Wishes
from tests.evenings import WHO, finish_round, make_event
from tests.web.setup.pages import Page
from tournament.queries.events import event_view
from tournament.services.events import change_details
from tournament.services.handouts import note_cards_printed
from tournament.services.roster import mark_player
from tournament.services.rounds import start_round
from tournament.services.sign_ups import fill_open_places, sign_up


@pytest.fixture
def event(account):
    return make_event(9, 4)


def change(organizer, event, number, **fields):
    return organizer.submit(f"/desk/{event}/players/{number}", fields, follow_redirects=True)


def test_late_arrivals_are_read_like_any_list_and_their_cards_are_named(organizer, event):
    finish_round(event, 1)
    fields = {"names": "Late One\nLate Two", "from_round": "3"}
    page = organizer.submit(f"/desk/{event}/players", fields, follow_redirects=True).text
    late = event_view(event).player(11)
    assert (late.name, late.absent) == ("Late Two", {1, 2})
    assert "Print the new cards" in page


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("choice", ["keep", "print"])
def test_while_table_sheets_are_still_out_a_late_arrival_needs_a_round(organizer, started, choice):
    event = make_event(13, 5, scored_on="table_cards")
    note_cards_printed(event, WHO)
    if started:
        start_round(event, 1, WHO)
    played = [round_.seating for round_ in event_view(event).rounds[:3]]
    door = f"/desk/{event}/players"
    assert Page(organizer.get(door)).fields("players")["from_round"] == ""
    fields = {"names": "Late One", "from_round": "4", "consequences_choice": choice}
    reply = organizer.submit(door, fields)
    if not started:
        organizer.post(door, data=Page(reply).fields("players") | fields)
    view = event_view(event)
    assert view.player(14).absent == {1, 2, 3}
    assert [round_.seating for round_ in view.rounds[:3]] == played


def test_a_file_is_shown_before_anyone_is_added(organizer, event):
    upload = {"names_file": (BytesIO(b"Name;Fee\r\nZo\xe9 Sample;5\r\n"), "list.csv")}
    page = organizer.submit(f"/desk/{event}/players", upload).text
    assert "Zoé Sample" in page
    assert len(event_view(event).players) == 9


def test_a_refused_addition_keeps_what_was_typed(organizer, event):
    start_round(event, 1, WHO)
    reply = organizer.submit(f"/desk/{event}/players", {"names": "Late One", "from_round": "1"})
    assert (reply.status_code, "Late One</textarea>" in reply.text) == (409, True)


def test_those_not_checked_in_can_be_left_out(organizer, event):
    for number in range(1, 8):
        organizer.submit(f"/desk/{event}/players/{number}/mark", {"checked_in": "yes"})
    assert "2 not here yet" in organizer.get(f"/desk/{event}/players").text
    mark_player(event, 8, WHO, checked_in=True)  # came in while the page was open
    organizer.submit(f"/desk/{event}/players/no-shows", {"numbers": "8,9"})
    assert list(event_view(event).players) == list(range(1, 9))
    assert "nobody was removed" in change(organizer, event, "no-shows", numbers="8").text


def test_the_list_is_searched_without_regard_to_case_or_accents(organizer):
    event = make_event(["Ada", "Bo", "Inés Sample", "Di"])
    page = organizer.get(f"/desk/{event}/players?find=INES").text
    assert ('id="player-3"' in page, 'id="player-4"' in page) == (True, False)


def test_leaving_skipping_and_substitutes(organizer, event):
    finish_round(event, 1)
    change(organizer, event, 1, do="leave", after_round="2")
    change(organizer, event, 2, do="skip", round="3", skip="yes")
    change(organizer, event, 3, do="substitute", substitute="New Face")
    players = event_view(event).players
    assert (players[1].left_after, players[2].absent, players[3].name) == (2, {3}, "New Face")
    change(organizer, event, 1, do="come_back")
    assert event_view(event).player(1).attends(4)


def test_wishes_are_saved_and_a_conflict_is_named(organizer, event):
    change(organizer, event, 1, do="wish", fixed_table="2", partner_first="2", never=["3", ""])
    assert event_view(event).wishes == Wishes({1: 2}, ((1, 2),), ((1, 3),))
    reply = change(organizer, event, 2, do="wish", fixed_table="1", partner_first="1")
    assert reply.status_code == 422
    assert "Player 01" in reply.text.split('role="alert"')[1][:600]
    assert '<option value="1" selected>Table 1' in reply.text


def test_sign_up_fills_to_the_cap_and_then_waits(client, organizer):
    event = make_event(3, signup_open=True, signup_cap=4)
    page = f"/e/{event}/sign-up"
    said = [client.submit(page, {"name": n}, follow_redirects=True).text for n in ("Ada", "Bo")]
    assert ("as number 4" in said[0], "number 1 on the waiting list" in said[1]) == (True, True)
    assert client.submit(page, {"name": " bo"}).status_code == 409
    client.submit(page, {"name": "Bo", "namesake": "yes"})
    first, second = event_view(event).waiting
    organizer.submit(f"/desk/{event}/waiting/{first}", {"let_in": "yes"})
    organizer.submit(f"/desk/{event}/waiting/{second}")
    view = event_view(event)
    assert (view.names[5], view.waiting, len(view.round(1).out)) == ("Bo", {}, 1)


def test_sign_up_closes_when_play_starts(client, account):
    event = make_event(signup_open=True)
    start_round(event, 1, WHO)
    assert client.submit(f"/e/{event}/sign-up", {"name": "Ada"}).status_code == 409


def test_someone_who_waits_sees_their_place_moves_up_and_withdraws(client, account):
    event = make_event(4, signup_open=True, signup_cap=4)
    page = f"/e/{event}/sign-up"
    sign_up(event, "Ada")
    own_link = client.submit(page, {"name": "Bo"}).location
    assert "number 2 on the waiting list" in client.get(page).text
    change_details(event, WHO, signup_cap=6)
    fill_open_places(event, WHO)
    assert "as number 6" in client.application.test_client().get(own_link).text
    client.submit(f"{page}/withdraw", {"mine": ""})
    assert len(event_view(event).players) == 6
    client.submit(f"{page}/withdraw", {"mine": own_link.split("mine=")[1]})
    assert list(event_view(event).names.values())[4:] == ["Ada"]


def test_heads_are_counted_and_numbers_named(organizer):
    event = make_event([], movement="free", scored_on="own_cards")
    page = organizer.submit(
        f"/desk/{event}/players/head-count", {"count": "9"}, follow_redirects=True
    )
    assert "Give names to 9" in page.text
    reply = organizer.submit(f"/desk/{event}/players/names", {"name_1": "Ada", "name_2": "B" * 101})
    assert (reply.status_code, 'value="Ada"' in reply.text) == (422, True)
    organizer.submit(f"/desk/{event}/players/names", {"name_1": "Ada", "name_2": " "})
    assert list(event_view(event).names.values())[:2] == ["Ada", "Player 2"]
