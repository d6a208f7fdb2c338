from playwright.sync_api import expect

from engine.prizes import GroupPrize, PrizePlan
from tests.browser.helpers import assert_accessible
from tests.browser.signing_in import signed_in
from tests.evenings import WHO, finish_round, make_event
from tournament.services.ending import end_event

PLAN = PrizePlan(
    2500,
    places=(5000, 0),
    place_words=("", "a spiral-cut ham from the butcher"),
    prices={"Ahead": 2000},
    group_prizes=(GroupPrize("High lady", "Ladies", 1000),),
)


def test_an_organizer_closes_the_cash_box(site, phone, laptop, account):
    event = make_event(4, 1, prizes=PLAN)
    finish_round(event, 1)
    end_event(event, WHO)
    page, board = phone(base_url=site), laptop(base_url=site)
    board.goto(f"/e/{event}/board")
    signed_in(page, f"{site}/desk/{event}/money")

    def press(name, role="button"):
        with page.expect_navigation(wait_until="load"):
            page.get_by_role(role, name=name, exact=True).click()

    for name in ("Ahead $20: Player 01", "Paid $25: Player 02", "Paid $25: Player 03"):
        press(name)
    press("Add a line", "link")
    page.get_by_label("Name", exact=True).fill("50/50")
    page.get_by_label("Amount").fill("5")
    page.get_by_label("I will count them").check()
    page.get_by_label("Half goes").check()
    press("Save the line")
    press("One more: 50/50")
    press("Check who is in it: Ladies", "link")
    page.get_by_label("Player 02").check()
    press("Save the group")
    expect(page.get_by_text("Draw for the $2.50")).to_be_visible()
    assert_accessible(page)

    press("Draw a prize", "link")
    press("Half of 50/50", "link")
    page.get_by_label("First ticket").fill("7")
    page.get_by_label("Last ticket").fill("7")
    press("Draw")
    expect(board.locator(".drawn")).to_have_text("Ticket 7")
    assert_accessible(page)

    page.goto(f"/desk/{event}/money")
    page.get_by_label("Money in the box").fill("12.50")
    press("Save")
    expect(page.get_by_text("It was counted, and it does.")).to_be_visible()
