import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.browser.signing_in import signed_in
from tests.evenings import make_event
from tournament.queries.events import event_view


def test_someone_signs_up_and_is_met_at_the_door(site, account, phone):
    event = make_event(8, signup_open=True)
    page = phone()
    page.goto(f"{site}/e/{event}/sign-up")
    assert_accessible(page)
    page.get_by_label("Your name").fill("Ada Sample")
    page.get_by_role("button", name="Count me in").click()
    expect(page.get_by_text("You are in, as number 9")).to_be_visible()

    signed_in(page, f"{site}/desk/{event}/players")
    page.get_by_role("button", name="Paid: Ada Sample").click()
    expect(page.get_by_role("button", name="Paid: Ada Sample", pressed=True)).to_be_focused()
    box = page.get_by_role("button", name="Here: Player 03")
    box.evaluate("(box) => box.scrollIntoView({block: 'end'})")
    before = box.bounding_box()["y"]
    with page.expect_navigation():
        box.click()
    assert box.bounding_box()["y"] == pytest.approx(before, abs=1)
    page.get_by_role("link", name="Ada Sample").click()
    page.get_by_label("Cannot move from").select_option("2")
    page.get_by_role("button", name="Save the wishes").click()
    expect(page.get_by_text("Stays at table 2")).to_be_visible()
    assert event_view(event).player(9).paid
