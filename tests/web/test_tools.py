import html
import random
import re
from dataclasses import replace

import pytest
from flask import Response

from engine.choices import choices
from engine.layout import BUCK_FOUR, LAYOUTS, SIX
from engine.presets import preset
from tests.statements import statements_run
from tournament.errors import RefusedError
from tournament.web.tools._saved_game import SavedGame, keep_game
from tournament.web.tools._variant import Variant

GAME = "/tools/scorekeeper"


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def score(response):
    return [int(points) for points in re.findall(r'"score-points">(\d+)', response.text)]


def start(client, layout="four", **form):
    return client.submit(f"{GAME}/new?layout={layout}", form, follow_redirects=True)


def tap(client, path="", **form):
    step = re.search(r'name="step" value="(\d+)"', client.get(GAME).text)[1]
    return client.submit(GAME + path, {"step": step, **form}, follow_redirects=True)


def test_a_game_from_the_first_hand_to_the_next_game(client):
    start(client, name_N="<b>& Ada", name_E=" Łukasz ", rule_game_to="5")
    page = tap(client, maker="N", alone="yes", result="march")
    assert score(page) == [4, 0]
    assert "<b>& Ada & South 4 In the barn Łukasz & West 0" in words(page)
    assert "<b>& Ada" not in page.text

    assert "& South win" in words(tap(client, maker="E", result="euchred"))
    assert "This game is over" in words(tap(client, maker="E", result="made"))
    assert score(tap(client, "/undo")) == [4, 0]
    assert "Finish this game first" in words(tap(client, "/again"))
    tap(client, maker="S", result="made")
    page = tap(client, "/again")
    assert score(page) == [0, 0]
    assert "South deals first" in words(page)
    assert "Games won <b>& Ada & South 1 Łukasz & West 0" in words(page)
    assert "no hand to undo" in words(tap(client, "/undo"))


@pytest.mark.parametrize(
    ("layout", "hand", "expected"),
    [
        ("two", {"maker": "S", "result": "march"}, [0, 2]),
        ("three", {"maker": "E", "result": "euchred"}, [2, 0, 2]),
        ("six", {"maker": "4", "alone": "yes", "result": "march"}, [0, 6]),
        (
            "buck_three",
            {"maker": "N", "result": "tricks", "tricks_N": 2, "tricks_S": 3},
            [30, 25, 22],
        ),
    ],
)
def test_every_form_of_the_game_is_scored(client, layout, hand, expected):
    start(client, layout)
    assert score(tap(client, **hand)) == expected


def test_a_level_game_takes_another_hand(client):
    start(client, "three", rule_game_to="2")
    assert "It is a tie" in words(tap(client, maker="E", result="euchred"))
    assert "South wins" in words(tap(client, maker="S", result="made"))


def test_a_repeated_form_counts_once(client):
    start(client)
    form = {"step": 0, "maker": "N", "result": "made"}
    client.submit(GAME, form)
    again = client.submit(GAME, form)
    assert (again.status_code, score(again)) == (409, [1, 0])


def test_a_refused_hand_gives_the_reason_and_keeps_the_tricks(client):
    start(client, "buck_four")
    page = tap(client, maker="E", result="tricks", tricks_N=0, tricks_E=4)
    assert (page.status_code, score(page)) == (422, [25] * 4)
    assert "must add up to 5" in words(page)
    assert '<option value="4" selected>' in page.text


def test_a_refused_start_keeps_what_was_typed(client):
    page = start(client, name_N="x" * 101, name_E="Bea", rule_game_to="lots")
    assert page.status_code == 422
    assert "Shorten it to 100" in words(page)
    assert 'value="Bea"' in page.text
    assert 'value="lots"' in page.text


def test_a_damaged_cookie_means_a_new_game(app, client):
    client.set_cookie(f"{app.config['SESSION_COOKIE_NAME']}_game", "junk", path=GAME)
    page = client.submit(GAME, {"maker": "N", "result": "made"}, follow_redirects=True)
    assert "no game to add to" in words(page)


@pytest.mark.parametrize("layout", [SIX, BUCK_FOUR], ids=lambda layout: layout.name)
def test_a_hundred_hands_fit_beside_the_longest_names(app, layout):
    dice, rules = random.Random(1), preset("big_sweep")
    names = {
        s: "".join(chr(dice.randrange(0x4E00, 0x9FFF)) for _ in range(100)) for s in layout.seats
    }
    hands = [choice.hand for choice in dice.choices(choices(rules, layout, layout.seats[0]), k=900)]
    saved = SavedGame(Variant(rules, layout), names, layout.seats[0], 0, tuple(hands[:100]))
    with app.test_request_context():
        assert len(keep_game(saved, Response()).headers["Set-Cookie"]) < 4096
        with pytest.raises(RefusedError, match="more than this browser can keep"):
            keep_game(replace(saved, hands=tuple(hands)), Response())


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("trump=H&card=AD&card=JD&card=AH&card=9D", "The 2nd player takes it"),
        ("trump=S&card=AD&card=JD", "The leader is ahead"),
        ("trump=S&preset=british&card=JS&card=JK", "The Benny is the best so far"),
        ("trump=S&card=AD&card=JD&card=9S", "Someone went alone: that was the whole trick"),
        ("trump=S&playing=3&card=AD&card=JD&card=9S", "The 3rd player takes it"),
        ("trump=S&playing=3&card=AD&card=JD&card=9S", "The 9 of spades takes the trick"),
        ("trump=S&playing=1&card=AD", "The leader is ahead"),
        ("trump=low&rule_low=yes&rule_benny=yes&card=AD&card=9D", "9 of diamonds is the best"),
        ("trump=H&layout=six&rule_six_handed_pack=double&card=JH&card=JH", "first played"),
        ("trump=H&ask=renege&card=AH&card=9C&card=JD", "That is a renege"),
        ("trump=H&ask=renege&card=AD&card=9C&card=JD", "That is not a renege"),
    ],
)
def test_the_referee_rules(client, query, answer):
    assert answer in words(client.get(f"/tools/referee?{query}"))


def test_the_referee_shows_the_order_of_trumps(client):
    page = client.get("/tools/referee?trump=C&preset=british").text
    shown = re.findall(r'role="img" aria-label="([^"]+)"|<small>(\w+ bower)', page)
    assert ["".join(each) for each in shown[:6]] == [
        "Benny",
        "jack of clubs",
        "Right bower",
        "jack of spades",
        "Left bower",
        "ace of clubs",
    ]


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("referee?trump=low", "cannot be trump"),
        ("referee?trump=H&card=ZZ", "is not a card"),
        ("referee?trump=H&card=7H", "not in the deck"),
        ("referee?trump=H&card=AH&card=AH", "appears 2 times"),
        ("referee?trump=H" + "&card=AH" * 5, "more than 4 cards"),
        ("rules?layout=nine", "no table called"),
        ("rules?rule_made=-1", "Made it: Type a whole number"),
        ("rules/choose?chosen=yes&layout=six&rule_farmers_hand=swap", "too few hidden cards"),
    ],
)
def test_a_bad_link_gets_the_reason(client, address, reason):
    page = client.get(f"/tools/{address}")
    assert page.status_code == 422
    assert reason in words(page)


def test_the_rules_page_follows_the_choice(client):
    assert "Benny" not in words(client.get("/tools/rules"))
    page = client.get(
        "/tools/rules/choose?chosen=yes&preset=british&rule_game_to=7&rule_deck=",
        follow_redirects=True,
    )
    assert page.request.query_string == b"layout=four&preset=british&rule_game_to=7"
    assert "Benny" in words(page)
    assert "reach 7" in words(page)


def test_every_page_opens_for_every_table_without_the_database(client):
    tools = ("", "rules", "referee", "score-card", "score-card/choose", "scorekeeper/new")
    with statements_run() as queries:
        for layout in LAYOUTS:
            for tool in tools:
                assert client.get(f"/tools/{tool}?layout={layout}&trump=D").status_code == 200
    assert queries == []
