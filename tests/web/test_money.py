from io import BytesIO

import pytest
from PIL import Image
from python_calamine import CalamineWorkbook

from engine.prizes import GroupPrize, Line, PrizePlan
from tests.evenings import WHO, finish_round, make_event, names
from tests.pdf_reading import pdf_text
from tests.web.setup.pages import Page
from tournament.queries.events import event_view
from tournament.reports.cash_box import cash_box
from tournament.services import roster
from tournament.services.ending import end_event
from tournament.services.money import cash, draws, fees
from tournament.services.money.groups import set_group

PLAN = PrizePlan(1000, places=(3000,), prices={"Ahead": 800})


@pytest.fixture
def event(account):
    return make_event(4, 1, prizes=PLAN)


@pytest.fixture
def send(organizer, event):
    def post(path, **fields):
        return Page(organizer.submit(f"/desk/{event}/money/{path}", fields, follow_redirects=True))

    return post


def taken(event):
    box = cash_box(event_view(event))
    return sum(item.cents for item in box.received), box.owed


def test_part_payments_gifts_and_the_doors_tick(event, send):
    assert "paid $4, owes $6" in send("players/1", price="10", paid="4")
    send("players/2", price="8", paid="20")
    send("players/3", price="0", paid="")
    assert taken(event) == (2400, 1600)
    for number, paid in ((1, True), (2, False), (4, True)):
        roster.mark_player(event, number, WHO, paid=paid)
    assert taken(event) == (2000, 800)


def test_what_does_not_add_up_says_what_to_do(event, send):
    finish_round(event, 1)
    page = send("players/1", price="10")
    assert "$20 more goes out than came in. You can collect the $30 that is owed." in page
    for number in (2, 3, 4):
        send(f"players/{number}", price="10")
    assert "The count of $9.50 is $0.50 short. Count again" in send("close", counted="9.50")
    assert "should hold $10. It was counted, and it does." in send("close", counted="10")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cents": "lots"}, "not an amount"),
        ({"name": " "}, "is blank"),
        ({"name": "FINES"}, "Two lines have that name"),
        ({"way": "out", "half_drawn": "y"}, "cannot be drawn"),
    ],
)
def test_a_bad_line_is_refused_with_what_was_typed(event, send, change, words):
    cash.save_line(event, Line("Fines"), WHO)
    typed = {"name": "Raffle", "cents": "12", "way": "in", "fund": "cause"} | change
    page = send("line", **typed)
    assert (page.status, words in page) == (422, True)
    assert page.fields().items() >= {key: typed[key] for key in ("name", "cents", "way")}.items()


def test_a_line_is_changed_as_it_stands_and_removed(event, send, organizer):
    line = Line("50/50 & <b>", 25, 3, fund="next_time", half_drawn=True, brought_in=100)
    cash.save_line(event, line, WHO)
    draws.record_winner(event, line.name, "Pat", WHO)
    path = "line?name=50/50 %26 <b>"
    fields = Page(organizer.get(f"/desk/{event}/money/{path}")).fields()
    send(path, **fields)
    assert event_view(event).cash_book.lines == (line,)
    send(path, **fields | {"name": "Raffle"})
    assert "2 at $0.25: $1.50 in" in send("line/count", name="Raffle", fewer="")
    assert event_view(event).cash_book.draws[0].prize == "Raffle"
    send("line/remove", name="Raffle")
    assert "renamed or removed" in send("line/count", name="Raffle")


def test_every_choice_of_prizes_survives_its_form(account, organizer):
    groups = (GroupPrize("Low man", "Men", 150, "a pie", lowest=True),)
    plan = PrizePlan(
        500, 10, (0, 50, 20), "percent", {"booby": 0}, "$", {"Under 12": 0, "Ahead": 450},
        ("a ham", "2 pies", ""), {"booby": "$5 gift card"}, groups, "not_first", True, 40, True,
    )  # fmt: skip
    path = f"/desk/{(event := make_event(prizes=plan))}/settings/prizes"
    fields = Page(organizer.get(path)).fields("prizes")
    assert organizer.post(path, data=fields).status_code == 303
    assert event_view(event).prizes == plan
    for change, words in (
        ({"places": "5\n10"}, "2nd place would win more than 1st"),
        ({"prices": "20"}, "needs a name and an amount"),
        ({"group_prizes-0-wins": "1.234"}, "not an amount"),
    ):
        page = Page(organizer.post(path, data=fields | change))
        assert (page.status, "".join(page.errors.values()).count(words)) == (422, 1)


def test_the_list_of_fees_can_be_searched_and_paged_after_a_refusal(organizer):
    money = f"/desk/{make_event(101, 1, 'free', prizes=PLAN)}/money"
    page = organizer.submit(f"{money}/close", {"counted": "lots"}).text
    assert f'action="{money}#fees"' in page
    assert f'href="{money}?page=2"' in page


def test_no_ticket_comes_up_twice_and_the_projector_cuts_to_the_draw(event, send, client):
    for _ in range(3):
        send("draw", prize="a pie", among="tickets", first="7", last="9")
    drawn = [draw.ticket for draw in event_view(event).cash_book.draws]
    assert sorted(drawn) == [7, 8, 9]
    assert "drawn already" in send("draw", prize="a pie", among="tickets", first="7", last="9")
    board = f"/e/{event}/board?slide=phones-1&drawn=draw-2"
    assert f"Ticket {drawn[-1]}" in client.get(board).text
    send("draw/unclaimed", draw="2")
    assert "Ticket" not in client.get(board).text


def test_a_door_prize_is_for_someone_who_came(event, send):
    roster.mark_player(event, 3, WHO, checked_in=True)
    assert "Player 03" in send("draw", prize="a pie", among="players")
    assert "Everyone who is here has been drawn" in send("draw", prize="a ham", among="players")


def test_the_next_evening_keeps_the_jars_the_costs_and_the_groups(account):
    plan = PrizePlan(1000, group_prizes=(GroupPrize("High lady", "Ladies"),))
    first = make_event(4, 1, prizes=plan)
    for line in (Line("Fines", 25, 4), Line("Hall", 2000, spent=True), Line("Raffle", 900)):
        cash.save_line(first, line, WHO)
    set_group(first, "Ladies", [1, 2], WHO)
    cash.close_box(first, WHO, counted=None, carries_pot=True)
    second = make_event(names(5)[:0:-1], 1, prizes=plan)
    cash.follow_on(second, first, WHO)
    cash.bring_over(second, first, WHO)
    book = event_view(second).cash_book
    assert book.groups == {"Ladies": (4,)}
    assert [line.total for line in book.lines] == [0, 2000, 0, 4000 + 100 - 2000 + 900]


def test_someone_on_one_list_only_still_owes_at_the_second_event(event, organizer):
    second = make_event(5, 1, prizes=PLAN)
    fees.share_fee(event, second, None, WHO)
    assert taken(second) == (2000, 1000)
    assert "Not on its list: Player 05." in Page(organizer.get(f"/desk/{second}/money"))
    organizer.submit(f"/desk/{second}/money/part")
    assert (event_view(event).cash_book.shared_fee, taken(second)) == (None, (5000, 0))


def test_removing_someone_who_has_paid_keeps_their_fee_on_the_books(account):
    event = make_event(5, 1, prizes=PLAN)
    for number in range(1, 6):
        fees.record_payment(event, number, WHO, price=800)
    roster.remove_players(event, [5], WHO, no_shows=True)
    assert taken(event) == (4000, 0)


def test_the_files(event, api, organizer):
    cash.save_line(event, Line("=1+1", 1205, fund="cause"), WHO)
    finish_round(event, 1)
    end_event(event, WHO)

    def get(name):
        return api.get(f"/api/v1/events/{event}/files/{name}").data

    assert b"in,'=1+1,to the cause,12.05\r\n" in get("treasurer.csv")
    rows = CalamineWorkbook.from_filelike(BytesIO(get("treasurer.xlsx"))).get_sheet_by_index(0)
    assert ["out", "Raised", "for the cause or the club", 22.05] in rows.to_python()
    assert Image.open(BytesIO(get("results.png"))).format == "PNG"
    printed = pdf_text(organizer.get(f"/desk/{event}/print/treasurer.pdf").data)
    assert (printed.count("$52.05"), printed.count("$15.00"), "Signature" in printed) == (
        2,
        2,
        True,
    )
    share = organizer.get(f"/desk/{event}/share").text
    assert "open only in the hall" in share
    assert "Copy the link" not in share
