from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.browser.signing_in import signed_in
from tests.evenings import make_event
from tests.own_cards import filled_cards, total
from tournament.queries.events import event_view


def keys_for(number, rounds):
    """A known sit-out takes an Enter like any other round."""
    figures = [number, *("" if each is None else each for each in rounds), total(rounds), 1]
    return "".join(f"{figure}\n" for figure in figures)


def open_cards(page, site, event_id):
    signed_in(page, f"{site}/desk/{event_id}/cards")
    expect(page.get_by_label("Card", exact=True)).to_be_focused()
    return page


def test_two_typists_enter_a_rooms_cards_with_no_click(account, site, laptop):
    event_id = make_event(21, 12, "random", scored_on="own_cards")
    cards = filled_cards(event_id, lambda round_, table: (4 + table % 8, 4 + round_ % 3))
    typists = [open_cards(laptop(), site, event_id) for _ in range(2)]
    keys = [keys_for(*card) for card in cards.items()]
    for turn, card in enumerate(keys):
        typists[turn % 2].keyboard.type(card)
    expect(typists[0].locator("#wanted")).to_contain_text("Every card is in, and they agree.")
    assert {n: list(filter(None, c.rounds)) for n, c in event_view(event_id).tallies.items()} == {
        n: list(filter(None, rounds)) for n, rounds in cards.items()
    }
    assert sum(map(len, keys)) / len(keys) < 40


def test_no_card_is_lost_to_a_typo_or_a_dropped_connection(account, site, laptop):
    event_id = make_event(8, 3, scored_on="own_cards")
    page = open_cards(laptop(), site, event_id)
    page.keyboard.type("1\n7\nq\n5\n12\n\n")
    expect(page.locator("#unsaved")).to_contain_text("Card 1: round 2 has “q”")
    page.context.set_offline(True)
    page.keyboard.type("2\n\n19\n\n")
    expect(page.locator("#unsaved")).to_contain_text("Card 2 is waiting")
    page.context.set_offline(False)
    expect(page.locator("#card-receipts")).to_contain_text("Card 2, Player 02: total 19.")
    assert_accessible(page)
    page.get_by_role("button", name="Fix it").click()
    page.get_by_label("Round 2").fill("0")
    page.get_by_role("button", name="Save the card").click()
    expect(page.locator("#card-receipts")).to_contain_text("Card 1, Player 01: 7 0 5, total 12.")
