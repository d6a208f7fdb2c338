from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.browser.signing_in import signed_in
from tests.clients import PASSWORD
from tests.evenings import WHO, make_event
from tournament.services.deleting import bin_event


def choose_password(page, button):
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def test_from_the_first_password_to_a_helper_at_the_desk(site, laptop, phone):
    event_id = make_event()
    desk, helper = laptop(), phone()
    desk.goto(f"{site}/account")
    assert_accessible(desk)
    choose_password(desk, "Save and open the desk")
    desk.get_by_role("button", name="Make a token").click()
    expect(desk.get_by_label("Your new token")).to_be_visible()
    assert_accessible(desk)

    desk.goto(f"{site}/desk/{event_id}/team")
    desk.get_by_role("button", name="Invite a helper").click()
    assert_accessible(desk)
    helper.goto(desk.get_by_role("textbox", name="The link").input_value())
    assert_accessible(helper)
    helper.get_by_label("Your name").fill("Pat")
    choose_password(helper, "Accept")
    expect(helper).to_have_url(f"{site}/desk")
    desk.get_by_role("link", name="Done").click()
    desk.get_by_text("Remove Pat").click()
    expect(desk.get_by_role("button", name="Remove and change the codes")).to_be_visible()

    helper.goto(f"{site}/account")
    helper.get_by_role("button", name="Sign out").click()
    assert_accessible(helper)
    helper.get_by_label("Your name").fill("pat")
    helper.get_by_label("Password").fill(PASSWORD)
    helper.get_by_role("button", name="Sign in").click()
    expect(helper).to_have_url(f"{site}/desk")


def test_a_desk_that_is_signed_out_does_not_go_on_looking_live(site, laptop, account):
    desk = signed_in(laptop(), f"{site}/desk/{make_event()}")
    desk.context.clear_cookies()
    expect(desk.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_typist_is_told_why_a_card_is_refused_and_can_go_on(site, laptop, account):
    event_id = make_event(8, 1, scored_on="own_cards")
    page = signed_in(laptop(), f"{site}/desk/{event_id}/cards")
    expect(page.get_by_label("Card", exact=True)).to_be_focused()
    page.context.clear_cookies()
    page.wait_for_event("response", lambda reply: reply.status == 401)
    page.keyboard.type("1\n7\n7\n\n")
    expect(page.locator("#unsaved")).to_contain_text("Card 1 is not saved. You were signed out.")
    signed_in(page.context.new_page(), f"{site}/desk")
    page.locator("#unsaved button").click()
    page.get_by_role("button", name="Save the card").click()
    expect(page.locator("#card-receipts")).to_contain_text("Card 1, Player 01")
    bin_event(event_id, WHO)
    page.keyboard.type("2\n7\n7\n\n")
    expect(page.locator("#unsaved")).to_contain_text("Card 2 is not saved.")
    expect(page.locator("#unsaved")).not_to_contain_text("signed out")
